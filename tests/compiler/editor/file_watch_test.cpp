#include "compiler/editor/file_watch.h"

#include <gtest/gtest.h>

#include "tests/support/places.h"

namespace troupe::editor {
namespace {

class Waiting : public ::testing::Test {
 protected:
  /// Takes one step in each pause, and counts the pauses.
  std::size_t pauses_with(const std::vector<std::function<void()>>& steps) {
    std::size_t pauses = 0;
    watch.wait([&] {
      if (pauses > steps.size()) throw std::runtime_error("no change was seen");
      if (++pauses <= steps.size()) steps[pauses - 1]();
    });
    return pauses;
  }

  std::function<void()> saving(const Path& name, const std::string& text) {
    return [this, name, text] { folder.write(name, text); };
  }

  testing::ScratchFolder folder;
  FileWatch watch;
};

TEST_F(Waiting, ABurstOfWritesEndsOneWait) {
  watch.add(folder.write("a", "1"));
  EXPECT_EQ(pauses_with({[] {}, saving("a", ""), saving("a", "12"), saving("a", "123")}), 5U);
}

TEST_F(Waiting, AChangeBeforeTheWaitIsNotLost) {
  watch.add(folder.write("a", "1"));
  std::filesystem::rename(folder.write("a.new", "1"), folder / "a");
  watch.add(folder / "a");
  EXPECT_EQ(pauses_with({}), 1U);
}

TEST_F(Waiting, AFileSoughtInVainCountsInAnyCaseAndItsNeighboursDoNot) {
  const Path script =
      folder.write("a.abml", R"(<ABML><BodyAnimationTrack><GestureAction><Name>lib/mine.gesture</Name>
    </GestureAction></BodyAnimationTrack></ABML>)");
  std::filesystem::last_write_time(folder.write("lib/other", "").parent_path(), {});
  watch.add_script(script, {.stdlib = testing::source_folder() / "stdlib"}, Disk());
  EXPECT_EQ(pauses_with({saving("out.csv", ""), saving("lib/Mine.gesture", "")}), 3U);
}

}  // namespace
}  // namespace troupe::editor

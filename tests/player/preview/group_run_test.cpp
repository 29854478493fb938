#include "player/preview/group_run.h"

#include <gmock/gmock.h>

#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::preview {
namespace {

using namespace std::chrono_literals;

class WatchedGroup : public ::testing::Test {
 protected:
  void load(std::string_view second) {
    stage.with("pair.siml", "<SIML><SocialAgent><Name>Ana</Name></SocialAgent><SocialAgent><Name>" +
                                std::string(second) + "</Name></SocialAgent></SIML>");
    ASSERT_TRUE(run.follow(*stage.compile_file("pair.siml").program));
  }

  testing::Stage stage;
  testing::MetronomeVoices voices;
  Compiler compiler{stage.options, stage.files(), voices};
  Options options;
  GroupRun run{compiler, options};
};

TEST_F(WatchedGroup, AnEditKeepsTheMomentAndTheSpeed) {
  load("Ben");
  ASSERT_TRUE(run.obey(group_command::SetSpeed{100}));
  ASSERT_TRUE(run.obey(group_command::SetMode{social::Mode::control}));
  run.after(2s);
  load("Bo");
  const std::shared_ptr<const GroupSnapshot> group = run.after(0s);
  EXPECT_EQ(group->members[1].person.name, "Bo");
  EXPECT_EQ(group->time, 200s);
  EXPECT_EQ(group->speed, 100);
  EXPECT_EQ(group->mode, social::Mode::evolution);
}

TEST_F(WatchedGroup, ReplacesOnlyWhatItHasSaved) {
  load("Ben");
  const testing::ScratchFolder folder;
  EXPECT_FALSE(run.save(folder.write("other.siml", "precious")));
  EXPECT_EQ(testing::read_file(folder / "other.siml"), "precious");
  EXPECT_TRUE(run.save(folder / "new.siml"));
  EXPECT_TRUE(run.save(folder / "new.siml"));
  EXPECT_THAT(testing::read_file(folder / "new.siml"), ::testing::HasSubstr("<Name>Ben</Name>"));
}

}  // namespace
}  // namespace troupe::preview

#include <gtest/gtest.h>

#include "runtime/base/output_file.h"
#include "tests/support/places.h"

namespace troupe {
namespace {

using testing::read_file;
using testing::ScratchFolder;

TEST(OutputFiles, TheEarlierFileStaysUntilTheCommit) {
  const ScratchFolder scratch;
  const Path path = scratch.write("out.bap", "earlier");
  {
    const auto abandoned = OutputFile::create(path);
    (*abandoned)->write(std::string(1 << 20, 'x'));
  }
  EXPECT_EQ(read_file(path), "earlier");
  EXPECT_EQ(Disk().list(scratch.path()), std::vector<std::string>{"out.bap"});
  ASSERT_TRUE(write_file(path, "later"));
  EXPECT_EQ(read_file(path), "later");
}

TEST(OutputFiles, ALinkIsWrittenThrough) {
  const ScratchFolder scratch;
  std::filesystem::create_symlink("real.bap", scratch / "link.bap");
  ASSERT_TRUE(write_file(scratch / "link.bap", "data"));
  EXPECT_TRUE(std::filesystem::is_symlink(scratch / "link.bap"));
  EXPECT_EQ(read_file(scratch / "real.bap"), "data");
}

TEST(Disks, ARootConfinesThroughDotsAndLinks) {
  const ScratchFolder scratch;
  scratch.write("in/a.txt", "a");
  scratch.write("inner.txt", "b");
  std::filesystem::create_symlink("../inner.txt", scratch / "in/link.txt");
  std::filesystem::create_symlink("../absent.txt", scratch / "in/dangling.txt");
  const Disk disk({scratch / "in"});
  EXPECT_TRUE(disk.read(scratch / "in/../in/a.txt", 10));
  for (const char* outside : {"inner.txt", "in/../inner.txt", "in/link.txt", "in/dangling.txt"})
    EXPECT_FALSE(disk.permits(scratch / outside)) << outside;
}

TEST(Disks, AFilePastItsLimitIsRefused) {
  const ScratchFolder scratch;
  const Path path = scratch.write("a", "12345");
  EXPECT_TRUE(Disk().read(path, 5));
  EXPECT_FALSE(Disk().read(path, 4));
}

}  // namespace
}  // namespace troupe

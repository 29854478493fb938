#include <gmock/gmock.h>
#include <sys/stat.h>
#include <fstream>
#include <thread>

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
  EXPECT_THAT(Disk().read("/dev/zero", 1 << 20).error().message, ::testing::HasSubstr("limit of 1 MiB"));
}

TEST(Disks, APipeIsReadOnlyIfSomethingWritesToIt) {
  const ScratchFolder scratch;
  const Path path = scratch / "pipe";
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  EXPECT_THAT(Disk().read(path, 10).error().message, ::testing::HasSubstr("nothing writes to"));
  // Opened both ways, it has its writer before the read begins.
  std::fstream writer(path);
  const std::jthread slow([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(1200));
    writer << "late";
    writer.close();
  });
  const Result<std::string> bytes = Disk().read(path, 10);
  ASSERT_TRUE(bytes);
  EXPECT_EQ(*bytes, "late");
}

}  // namespace
}  // namespace troupe

#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::testing {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs the built programs as a user would, in a folder of the test's own.
class Shell : public ::testing::Test {
 protected:
  /// `$S` is the checkout, and `$CORPUS` the public files.
  Outcome run(const std::string& commands) const {
    const Path script = private_.write(
        "run.sh", fmt::format("cd '{}'\nexport PATH='{}':$PATH TROUPE_VOICES=basic TROUPE_CACHE_DIR='{}' "
                              "S='{}' CORPUS='{}'\n{}\n",
                              work.path().string(), program_folder().string(), (private_ / "cache").string(),
                              source_folder().string(), corpus_folder().string(), commands));
    const int status =
        std::system(fmt::format("bash '{0}' >'{0}.out' 2>'{0}.err' </dev/null", script.string()).c_str());
    return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
            read_file(script.string() + ".out"), read_file(script.string() + ".err")};
  }

  /// Runs commands that must all succeed, and gives their output.
  std::string succeed(const std::string& commands) const {
    const Outcome outcome = run("set -e\n" + commands);
    EXPECT_EQ(outcome.status, 0) << commands << "\n" << outcome.out << outcome.err;
    return outcome.out;
  }

  std::string bytes_of(const Path& name) const { return read_file(work / name); }

  ScratchFolder work;

 private:
  ScratchFolder private_;
};

/// For tests that draw.
class Drawing : public Shell {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(program_folder() / "troupe-player"))
      GTEST_SKIP() << "built without the player";
  }
};

}  // namespace troupe::testing

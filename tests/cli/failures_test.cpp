#include "tests/cli/shell.h"

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;

class Failures : public Drawing {
 protected:
  Failures() {
    work.write("long.aml", aml(body(track(wait("5h")))));
    for (const char* name : {"out.bap", "out.mp4", "out.wav"}) work.write(name, "earlier");
  }

  /// One message, that status, every earlier output as it was, and nothing left behind.
  void expect_failure(const std::string& commands, int status, const std::string& words) const {
    SCOPED_TRACE(commands);
    const std::vector<std::string> before = Disk().list(work.path());
    const Outcome outcome = run(commands);
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(outcome.err, HasSubstr(words));
    EXPECT_THAT(
        outcome.err,
        ::testing::Not(::testing::ContainsRegex("(error|interrupted).*\n(.*\n)*.*(error:|interrupted)")));
    EXPECT_EQ(Disk().list(work.path()), before);
    for (const char* name : {"out.bap", "out.mp4", "out.wav"}) EXPECT_EQ(bytes_of(name), "earlier");
  }
};

TEST_F(Failures, BadInputIsStatusOne) {
  work.write("missing.aml", aml(body(track(clip("gone.bap")))));
  work.write("malformed.aml", aml(body(track(clip("cut.bap")))));
  work.write("cut.bap", constant_bap({Bap::l_elbow_flexion}, {10}).substr(0, 500));
  work.write("cycle.aml",
             aml(body(track(wait("1", "<StartTime>b.end</StartTime>") + wait("1", "", R"(id="b")")))));
  work.write("empty.aml", "<AML/>");
  expect_failure("troupe render absent.aml -o out.mp4", 1, "cannot read 'absent.aml'");
  expect_failure("troupe render missing.aml -o out.mp4", 1,
                 "missing.aml:1:67: error: the file 'gone.bap' is not found");
  expect_failure("troupe render malformed.aml -o out.bap", 1, "cut.bap:4:1: error:");
  expect_failure("troupe render cycle.aml -o out.bap", 1, "[timing-cycle]");
  expect_failure("troupe render empty.aml -o out.bap", 1, "nothing to perform");
  succeed("truncate -s 65M huge.aml");
  expect_failure("troupe compile huge.aml", 1, "limit of 64 MiB [unreadable-file]");
}

TEST_F(Failures, AWrongCommandLineIsStatusTwo) {
  expect_failure("troupe", 2, "begin with a command");
  expect_failure("troupe rendr long.aml", 2, "did you mean 'render'?");
  expect_failure("troupe render long.aml", 2, "required");
  expect_failure("troupe render long.aml -o out.avi", 2, "must end in .mp4");
  expect_failure("troupe render long.aml -o out.mp4 --size 641x360", 2, "must be even");
  expect_failure("troupe render long.aml -o out.mp4 --size 9000x360", 2, "limit of 8192");
  expect_failure("troupe render long.aml -o out.bap --fps 0", 2, "from 1 to 240");
  expect_failure("troupe render long.aml -o x.png --at 6h", 2, "outside the performance");
  expect_failure("troupe render long.aml -o out.bap --actor bob", 2, "no actor 'bob'");
  expect_failure("troupe render long.aml -o out.bap -o nowhere/a.bap", 2, "folder does not exist");
  work.write("clip.bap", constant_bap({Bap::l_elbow_flexion}, {10}));
  work.write("uses.aml", aml(body(track(clip("clip.bap")))));
  expect_failure("troupe render uses.aml -o ./clip.bap", 2, "also an input");
}

TEST_F(Failures, AFullDiskIsStatusThree) {
  // A limit on file size fails a write as a full disk does.
  for (const char* name : {"out.bap", "out.wav", "out.mp4"}) {
    expect_failure(fmt::format("ulimit -f 8; troupe render long.aml --size 320x180 -o {}", name), 3,
                   fmt::format("cannot write '{}'", name));
  }
  succeed("ln -s /dev/full full.bvh");
  expect_failure("troupe render long.aml --to 1 -o out.bap -o full.bvh", 3, "no space left on device");
  expect_failure("troupe compile long.aml >/dev/full", 3, "standard output");
}

TEST_F(Failures, AnInterruptEndsTheProcessByItsSignal) {
  for (const auto& [name, signal, status] :
       {std::tuple("out.bap", "INT", 130), {"out.mp4", "INT", 130}, {"out.mp4", "TERM", 143}}) {
    expect_failure(fmt::format("troupe render long.aml --size 320x180 -o {} &\n"
                               "until [ -n \"$(find . -name '*.part' -size +0 2>/dev/null)\" ] || ! kill -0 "
                               "$!; do sleep 0.02; done\n"
                               "kill -{} $!; wait $!",
                               name, signal),
                   status, "troupe: interrupted");
  }
}

TEST_F(Failures, NoOpenGlIsStatusThree) {
  expect_failure("__EGL_VENDOR_LIBRARY_FILENAMES=absent.json troupe render long.aml -o out.mp4", 3, "OpenGL");
}

TEST_F(Failures, ARootKeepsAScriptIn) {
  work.write("secret.bap", constant_bap({Bap::l_elbow_flexion}, {10}));
  work.write("jail/read.aml", aml(body(track(clip("../secret.bap")))));
  work.write("jail/write.aml", aml(R"(<FA><TTS output_wav="../out.wav"><Text>Hello</Text></TTS></FA>)"));
  expect_failure("troupe render jail/read.aml --root jail -o out.bap", 1, "[outside-root]");
  expect_failure("troupe render jail/write.aml --root jail -o out.bap", 1, "[outside-root]");
}

}  // namespace
}  // namespace troupe::testing

#include "tests/cli/shell.h"

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;

using Editing = Shell;

TEST_F(Editing, NeovimsClientGetsDiagnosticsFixesCompletionHoverAndDefinitions) {
  const Outcome session =
      run("HOME=$PWD XDG_CACHE_HOME=$PWD nvim --headless --clean -n -c \"luafile "
          "$S/tests/cli/neovim_session.lua\"");
  EXPECT_EQ(session.out, "passed\n") << session.err;
}

TEST_F(Editing, TheServerFailsUnlessItWasShutDown) {
  EXPECT_EQ(run("troupe lsp --stdio <$S/tests/fuzz/seeds/session.lsp").status, 0);
  EXPECT_EQ(run("troupe lsp").status, 1);
}

/// `round` prints how the next render went.
constexpr std::string_view watching = R"sh(
  script() { echo "<ABML><BodyAnimationTrack>$1</BodyAnimationTrack></ABML>" >saved && mv saved a.abml; }
  pause() { script "<WaitingAction><Duration>$1</Duration></WaitingAction>"; }
  start() { coproc exec troupe render a.abml --watch "$@"; trap "kill $COPROC_PID" EXIT; }
  round() { read -r -t 120 line <&"${COPROC[0]}"; echo "${line%% a.abml*}"; }
)sh";

TEST_F(Editing, WatchRendersEachSaveAndKeepsTheOutputOverABrokenOne) {
  const Outcome watched = run(std::string(watching) + R"sh(
    pause 1; start -o a.bvh; round; grep Frames: a.bvh
    pause 2; round; grep Frames: a.bvh
    script '<GestureAction><Name>mine</Name></GestureAction>'; round; grep Frames: a.bvh
    cp $S/stdlib/gestures/nod.gesture saved && mv saved mine.gesture; round)sh");
  EXPECT_EQ(watched.out, "Rendered\nFrames: 25\nRendered\nFrames: 50\nNot rendered:\nFrames: 50\nRendered\n");
  EXPECT_THAT(watched.err, HasSubstr("[unknown-gesture]"));
}

TEST_F(Editing, WatchFollowsTheTableOfEach) {
  const Outcome watched = run(std::string(watching) + R"sh(
    pause '${length}'; printf 'length\n1\n' >t.csv; start --each t.csv -o '{length}.bvh'; round
    printf 'length\n3\n' >saved && mv saved t.csv; round; grep Frames: 3.bvh)sh");
  EXPECT_EQ(watched.out, "Rendered\nRendered\nFrames: 75\n") << watched.err;
}

TEST_F(Editing, WatchRefusesWhatCannotBeSavedAgain) {
  EXPECT_EQ(run("troupe render - --watch -o a.bvh").status, 2);
  EXPECT_EQ(run("troupe render <(echo '<AML/>') --watch -o a.bvh").status, 2);
}

}  // namespace
}  // namespace troupe::testing

#include "tests/cli/shell.h"

namespace troupe::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using Starting = Shell;

TEST_F(Starting, EachStarterPassesAStrictCheck) {
  succeed(
      "for kind in screenplay lesson group; do troupe new $kind; done\n"
      "troupe check --strict screenplay.fountain lesson.scene group.siml");
}

TEST_F(Starting, TheCommandThatIsPrintedCanBePastedWhateverTheName) {
  succeed(R"(troupe new lesson "Jo's \$plan.v2" | tail -n 1 | sed 's/\.mp4/.srt/' > next.sh
bash next.sh
grep -q 'two habits' "Jo's \$plan.v2.srt")");
}

TEST_F(Starting, NoFileIsReplaced) {
  work.write("mine.fountain", "my own words");
  const Outcome outcome = run("troupe new screenplay mine");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("'mine.fountain' is there already"));
  EXPECT_EQ(read_file(work.path() / "mine.fountain"), "my own words");
}

TEST_F(Starting, TheDoctorTellsWhatWorksAndHowToGetTheRest) {
  const std::string told =
      succeed("mkdir none; TMPDIR=$PWD/none TROUPE_MODELS=$PWD/none troupe doctor; rmdir none");
  EXPECT_THAT(told, ContainsRegex("ok +checker"));
  EXPECT_THAT(told, ContainsRegex("ok +basic voices"));
  EXPECT_THAT(told, ContainsRegex("missing +natural voices +run 'troupe voices install'"));
}

TEST_F(Starting, TheDoctorFindsAProgramThatFails) {
  const Outcome outcome = run(
      R"sh(mkdir bin; from=$(dirname "$(command -v troupe)"); cp "$from/troupe" bin; ln -s "$from/../share" .
cp /bin/false bin/troupe-voice; TROUPE_MODELS=$PWD bin/troupe doctor)sh");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.out, ContainsRegex("broken +basic voices"));
  EXPECT_THAT(outcome.out, ContainsRegex("missing +pictures"));
}

}  // namespace
}  // namespace troupe::testing

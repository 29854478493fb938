#include "tests/cli/shell.h"

namespace troupe::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Simulate : public Shell {
 protected:
  void SetUp() override { succeed("cp $S/samples/groups/committee.siml ."); }
};

TEST_F(Simulate, WritesTheFilesOfTheContract) {
  EXPECT_THAT(succeed("troupe simulate committee.siml --duration 3h -o out/deep"),
              StartsWith("Library committee: 6 members for 3 h in evolution mode\n"));
  const std::string acts = bytes_of("out/deep/interactions.csv");
  EXPECT_THAT(acts, StartsWith("time,initiator,receiver,category,success,initiator_name,receiver_name\n"));
  EXPECT_THAT(acts, HasSubstr("\n7200,1,6,ShowSolidarity,1.0000,Marta,Tom\n"));
  EXPECT_THAT(acts, ContainsRegex("\n[0-9]+,1,0,Give"));
  EXPECT_THAT(
      bytes_of("out/deep/relationships.csv"),
      StartsWith("time,from,to,liking,familiarity,trust,commitment,stage,from_name,to_name\n0,1,2,0.0"));
  // Five members for 120 minutes, then six for 61.
  EXPECT_EQ(
      succeed("tail -n +2 out/deep/relationships.csv | wc -l; tail -n +2 out/deep/indicators.csv | wc -l"),
      "4230\n181\n");
  EXPECT_THAT(bytes_of("out/deep/report.html"), Not(ContainsRegex("https?:|src=|href=")));
  succeed(
      "xmllint --noout --schema $S/schemas/siml.xsd out/deep/final.siml "
      "$S/samples/groups/{committee,friends}.siml $S/stdlib/{groups,roles}/*.siml");
}

TEST_F(Simulate, ACompiledProgramRunsAsItsSourceDid) {
  succeed(
      R"(troupe simulate committee.siml --duration 7h --seed 4 --preset even --theory congruity -o from_source
    troupe compile committee.siml --seed 4 --preset even -o committee.json
    rm committee.siml
    troupe simulate committee.json --duration 7h --theory congruity -o from_program
    diff -r from_source from_program)");
}

TEST_F(Simulate, ALaterRunStartsWhereTheSavedOneEnded) {
  succeed(
      R"(troupe simulate committee.siml --duration 3h -o first && troupe simulate first/final.siml --duration 4h -o second
    diff <(grep ^10800, first/relationships.csv | cut -d, -f2-) <(grep ^0, second/relationships.csv | cut -d, -f2-)
    grep -q '^10740,4,0,ShowAntagonism' second/interactions.csv)");
  const Outcome outcome = run("troupe simulate first/final.siml --duration 1h -o first");
  EXPECT_NE(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("final.siml"));
}

TEST_F(Simulate, RunsAreThoseOfTheirSeedsHoweverManyAtOnce) {
  succeed(R"(troupe simulate committee.siml --duration 1h --runs 5 --seed 10 --jobs 1 -o one
    troupe simulate committee.siml --duration 1h --runs 5 --seed 10 --jobs 4 -o many --format json > said.json
    diff -r one many
    troupe simulate committee.siml --duration 1h --seed 13 -o alone
    diff <(grep ^4,13, many/runs.csv | cut -d, -f2-) <(tail -n 1 alone/runs.csv | cut -d, -f2-))");
  // Student's t for five values is 2.776.
  EXPECT_EQ(
      succeed(
          R"(awk -F, 'NR > 1 { s += $3; q += $3 * $3 } END { printf "%.0f\n", s / 5 + 2.776 * sqrt((q - s * s / 5) / 20) }' many/runs.csv)"),
      succeed("jq '.measures.acts.high | round' said.json"));
}

TEST_F(Simulate, MergesFilesAndAsksWhichGroup) {
  work.write("more.siml",
             "<SIML><SocialAgent><Name>Zoe</Name><Group Id='1'/><Group "
             "Id='2'><GroupName>Choir</GroupName></Group></SocialAgent></SIML>");
  const Outcome outcome = run("troupe simulate committee.siml more.siml --duration 1min -o out");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("--group takes 1 (Library committee) or 2 (Choir)"));
  EXPECT_FALSE(std::filesystem::exists(work / "out"));
  EXPECT_THAT(succeed("troupe simulate committee.siml - --duration 1min -o out --group 1 < more.siml"),
              HasSubstr("7 members"));
  EXPECT_THAT(succeed("troupe simulate out/final.siml --duration 1min -o choir --group Choir"),
              HasSubstr("Choir: 1 member "));
}

TEST_F(Simulate, RefusesWhatItCannotRun) {
  work.write("empty.siml", "<SIML/>");
  for (const auto& [arguments, status, said] : std::vector<std::tuple<std::string, int, std::string>>{
           {"committee.siml -o out", 2, "--duration"},
           {"committee.siml --duration 0 -o out", 2, "more than 0"},
           {"committee.siml --duration 1h -o committee.siml", 2, "is a file"},
           {"committee.siml --duration 1h -o out --mode evolve", 2, "evolution"},
           {"committee.siml --duration 1h -o out --runs 0", 2, "--runs"},
           {"committee.siml --duration 1h -o out --preset none", 1,
            "--preset takes default, even, meeting or thesis"},
           {"empty.siml --duration 1h -o out", 1, "no group to run"},
           {"$S/samples/welcome.aml --duration 1h -o out", 1, "must be SIML"}}) {
    const Outcome outcome = run("troupe simulate " + arguments);
    EXPECT_EQ(outcome.status, status) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(said));
    EXPECT_FALSE(std::filesystem::exists(work / "out"));
  }
}

class ActedOut : public Drawing {};

TEST_F(ActedOut, AGroupRendersWithNoSceneAndAgainWithoutItsSources) {
  succeed(R"(cp $S/samples/groups/regulars.siml .
    troupe render regulars.siml -D duration=20s --fps 5 -o source.csv
    troupe render regulars.siml -D duration=20s --at 12 --size 320x180 -o plain.png
    troupe compile regulars.siml -D duration=20s -o unbaked.json && troupe compile regulars.siml -D duration=20s --bake -o baked.json
    rm regulars.siml
    for program in baked unbaked; do
      troupe render $program.json --fps 5 -o $program.csv && cmp source.csv $program.csv
      troupe render $program.json --at 12 --size 320x180 --overlay -o $program.png
    done
    cmp baked.png unbaked.png
    xmllint --noout --schema $S/schemas/sedml.xsd $S/stdlib/displays/library.sedml $S/samples/assets/manners.sedml
    xmllint --noout --schema $S/schemas/siml.xsd $S/stdlib/{profiles,phrases}/*.siml)");
  EXPECT_NE(bytes_of("plain.png"), bytes_of("baked.png"));
  EXPECT_THAT(bytes_of("source.csv"), ContainsRegex(",1,[a-z]*,[0-9.]*,(Show|Give)[A-Za-z]+,[a-z]+,"));
}

// The thesis: reactions strengthen the positive acts and hold back the negative ones, and evolution raises
// all rates; liking is highest in a positive group, and lowest in a negative one.
TEST_F(Simulate, TheSamplesMakeTheComparisonsOfFigures56And60) {
  succeed(R"(python3 $S/samples/groups/figures.py figures && xmllint --noout figures/*.svg
    awk -F, 'NR >= 2 && NR <= 4 { a += $2; b += $3 } NR >= 11 { c += $2; d += $3 } NR > 1 { s += $3; e += $4 }
      END { exit !(b > a && d < c && e > 1.2 * s) }' figures/figure56.csv
    tail -n 1 figures/figure60.csv | awk -F, '{ exit !($2 > $3 && $3 > $4 && $4 > $5) }')");
}

}  // namespace
}  // namespace troupe::testing

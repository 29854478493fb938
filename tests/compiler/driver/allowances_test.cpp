#include "compiler/source/printing.h"
#include "tests/staging/staging.h"

namespace troupe::testing {
namespace {

const std::string comma = wait("1,5");
const std::string allow = "<!-- troupe allow decimal-comma -->";

/// Each diagnostic as `code:line`.
std::string said_of(const Compilation& compilation) {
  std::string text;
  for (const Diagnostic& found : compilation.diagnostics)
    text += std::string(info_of(found.code).name) + ":" + std::to_string(found.location.begin.line) + " ";
  return text;
}

std::string said_of_track(const std::string& actions, bool reports_unused = true) {
  Stage stage;
  stage.options.reports_unused = reports_unused;
  return said_of(stage.compile(aml(body(track(actions)))));
}

TEST(Allowances, CoverTheNextElementWithAllThatItHolds) {
  EXPECT_EQ(said_of_track(comma + "\n" + allow + "\n" + wait("\n1,5") + "\n" + comma),
            "decimal-comma:1 decimal-comma:5 ");
  EXPECT_EQ(said_of_track(comma + allow + comma + comma), "decimal-comma:1 decimal-comma:1 ");
}

TEST(Allowances, CoverTheElementWhoseLineTheyEnd) {
  EXPECT_EQ(said_of_track("\n" + comma + "\n" + comma + " " + allow + "\n" + comma),
            "decimal-comma:2 decimal-comma:4 ");
  EXPECT_EQ(
      said_of_track("\n<WaitingAction>" + allow + "\n<Duration>1,5</Duration></WaitingAction>\n" + comma),
      "decimal-comma:4 ");
  EXPECT_EQ(said_of_track("\n" + wait("1,5\n") + allow + "\r\n" + comma), "decimal-comma:4 ");
}

TEST(Allowances, CoverAWholeFileAndNoOther) {
  Stage stage;
  stage.with("b.abml", tag("ABML", "\n\n" + track(comma)));
  EXPECT_EQ(said_of(stage.compile("```\n" + aml(body(track(comma)) + "<BA input_file='b.abml'/>") +
                                  "<!--Troupe Allow-File CODE-FENCE,decimal-comma: it is old-->\n```")),
            "decimal-comma:3 ");
}

TEST(Allowances, LeaveRoomForTheWarningsAfterThem) {
  std::string many;
  for (int i = 0; i < 1200; ++i) many += comma;
  EXPECT_EQ(said_of(Stage().compile(aml(body(allow + track(many) + "\n" + track(comma))))),
            "decimal-comma:2 ");
}

TEST(Allowances, ReachAClipFromItsUseOrFromItsOwnComment) {
  const std::string good = constant_bap({Bap::l_elbow_flexion}, {10});
  const std::string miscounted = "3.1 test 1 5" + good.substr(good.find('\n'));
  const auto said = [](const std::string& file, const std::string& comment) {
    return said_of(Stage().with("a.bap", file).compile(aml(body(track(comment + clip("a.bap"))))));
  };
  EXPECT_EQ(said(miscounted, ""), "clip-frame-count:1 ");
  EXPECT_EQ(said(miscounted, "<!-- troupe allow clip-frame-count -->"), "");
  EXPECT_EQ(said("# troupe allow clip-frame-count\n\n" + miscounted, ""), "");
  EXPECT_EQ(said(miscounted + "# troupe allow clip-frame-count\n", ""), "clip-frame-count:1 ");
  EXPECT_EQ(said(miscounted + "# troupe allow-file clip-frame-count\n", ""), "");
}

TEST(Allowances, NeverSilenceAnError) {
  EXPECT_EQ(said_of_track("<!-- troupe allow bad-time -->" + wait("soon")), "bad-allowance:1 bad-time:1 ");
  const MetronomeVoices voices;
  Stage stage;
  stage.with("main.aml", aml(body(track(comma + wait("soon")))));
  const Compiler compiler(stage.options, stage.files(), voices, {Code::bad_time, Code::decimal_comma});
  EXPECT_EQ(codes_of(compiler.compile("main.aml")), "bad-time");
}

TEST(Allowances, AMisspeltCodeGetsTheNearestName) {
  const Compilation compilation = Stage().compile("<!-- troupe allow-file hiden-cue --><AML/>");
  ASSERT_EQ(codes_of(compilation), "bad-allowance");
  EXPECT_EQ(compilation.diagnostics[0].message,
            "no diagnostic has the code 'hiden-cue'; did you mean 'hidden-cue'?");
  EXPECT_EQ(compilation.diagnostics[0].location.marked, "hiden-cue");
  EXPECT_EQ(said_of_track("<!-- troupe allow -->"), "bad-allowance:1 ");
  EXPECT_EQ(said_of_track("<!-- troupe allows all this --><!---->"), "");
}

TEST(Allowances, OneThatSilencesNothingIsReportedOnlyAfterAFullCheck) {
  EXPECT_EQ(said_of_track(allow + wait("1")), "bad-allowance:1 ");
  EXPECT_EQ(said_of_track(allow + wait("1"), false), "");
  EXPECT_EQ(said_of_track(allow + wait("soon")), "bad-time:1 ");
  Stage quick;
  quick.options.reports_unused = quick.options.estimated_speech = true;
  EXPECT_EQ(said_of(quick.compile(allow + "<AML/>")), "");
}

}  // namespace
}  // namespace troupe::testing

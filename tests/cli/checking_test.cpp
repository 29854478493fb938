#include <nlohmann/json.hpp>

#include "tests/cli/shell.h"

namespace troupe::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Checking : public Shell {
 protected:
  /// Each diagnostic as `file:line`.
  std::string places(const std::string& command) const {
    std::string text;
    const json report = json::parse(run(command + " --format json").out);
    for (const json& found : report.at("diagnostics"))
      text += fmt::format("{}:{} ", found["file"].get<std::string>(), found["line"].get<int>());
    return text;
  }
};

TEST_F(Checking, SarifHasRulesPlacesRelatedPlacesAndFixes) {
  work.write("my scripts/é#1.aml", "<AML name='😀' Body_id='a'>\n<Figure/>\n<Figure/></AML>");
  const Outcome outcome = run("troupe check \"$PWD/my scripts\" --format sarif");
  EXPECT_EQ(outcome.status, 1);
  const json log = json::parse(outcome.out);
  EXPECT_EQ(log.at("version"), "2.1.0");
  const json& sole = log.at("runs").at(0);
  EXPECT_EQ(sole.at("columnKind"), "unicodeCodePoints");
  ASSERT_EQ(sole.at("results").size(), 2U);
  const json& first = sole["results"][0];
  EXPECT_EQ(first.at("ruleId"), "unknown-attribute");
  EXPECT_EQ(sole.at("tool").at("driver").at("rules").at(first.at("ruleIndex").get<std::size_t>()).at("id"),
            "unknown-attribute");
  const json place = json::parse(R"({"artifactLocation": {"uri": "my%20scripts/%C3%A9%231.aml"},
      "region": {"startLine": 1, "startColumn": 15, "endLine": 1, "endColumn": 22}})");
  EXPECT_EQ(first.at("locations").at(0).at("physicalLocation"), place);
  const json& replacement = first.at("fixes").at(0).at("artifactChanges").at(0).at("replacements").at(0);
  EXPECT_EQ(replacement.at("deletedRegion"), place["region"]);
  EXPECT_EQ(replacement.at("insertedContent").at("text"), "body_id");
  EXPECT_EQ(
      sole["results"][1].at(json::json_pointer("/relatedLocations/0/physicalLocation/region/startLine")), 2);
  EXPECT_EQ(json::parse(succeed("echo '<AML/>' | troupe check - --format sarif"))["runs"][0]["results"],
            json::array());
}

TEST_F(Checking, GithubCommandsKeepUsersTextAsText) {
  work.write("a,b:c\n::error::.aml", "<AML>\n<Figure/>\n<Figure/>100%0A</AML>");
  EXPECT_EQ(run("troupe check . --format github").out,
            "::error file=a%2Cb%3Ac%0A%3A%3Aerror%3A%3A.aml,line=3,endLine=3,col=2,endColumn=8,"
            "title=duplicate-element::<AML> takes only one <Figure>%0Aa,b:c%0A::error::.aml:2: note: the "
            "first is here\n"
            "::error file=a%2Cb%3Ac%0A%3A%3Aerror%3A%3A.aml,line=3,endLine=3,col=10,endColumn=16,"
            "title=unexpected-text::<AML> takes no text, but '100%250A' stands in it\n");
}

TEST_F(Checking, ASharedFilesDiagnosticIsSaidOnceInAStableOrder) {
  work.write("parts/p.abml", tag("ABML", track(wait("1,5"))));
  for (const std::string name : {"a", "b", "c", "d"})
    work.write(name + "/s.aml", "<AML>\n<BA start_time='0,5' input_file='../parts/p.abml'/></AML>");
  for (const char* jobs : {"1", "4"}) {
    EXPECT_EQ(places(std::string("troupe check a b c d parts --jobs ") + jobs),
              "a/s.aml:2 a/../parts/p.abml:1 b/s.aml:2 c/s.aml:2 d/s.aml:2 ");
  }
}

TEST_F(Checking, AnAllowanceThatOnlyAnotherScriptNeedsIsNotIdle) {
  work.write("p.abml", tag("ABML", "<Param name='t' default='1'/><!-- troupe allow decimal-comma -->" +
                                       track(wait("${t}"))));
  work.write("s.aml", "<AML><Param name='t' default='1,5'/><BA input_file='p.abml'/></AML>");
  EXPECT_THAT(run("troupe check p.abml").out, HasSubstr("[bad-allowance]"));
  EXPECT_EQ(succeed("troupe check . --strict --allow unused-parameter"), "");
}

TEST_F(Checking, AllowSilencesWarningsOfEveryCommand) {
  work.write("a.aml", aml(body(track(wait("0,5")))));
  const std::string good = constant_bap({Bap::l_elbow_flexion}, {10});
  work.write("a.bap", "3.1 test 1 5" + good.substr(good.find('\n')));
  for (const std::string command :
       {"check a.aml -D x=1", "compile a.aml", "render a.aml -o a.csv", "convert a.bap -o b.bap"}) {
    EXPECT_EQ(run("troupe " + command + " --strict").status, 1) << command;
    const Outcome allowed =
        run("troupe " + command + " --strict --allow decimal-comma,unused-define --allow clip-frame-count");
    EXPECT_EQ(allowed.status, 0) << command;
    EXPECT_EQ(allowed.err, "");
  }
  EXPECT_EQ(run("troupe check a.aml --allow bad-time").status, 2);
}

TEST_F(Checking, TheDepfileIsAStampThatOnlyAPassingCheckWrites) {
  work.write("s/a b.aml", "<AML><BA input_file='p.xml'/></AML>");
  work.write("s/p.xml", "<ABML/>");
  succeed("troupe check s --depfile ok.d");
  const std::string rule = "ok.d: \\\n  s/a\\ b.aml \\\n  s/p.xml\ns/a\\ b.aml:\ns/p.xml:\n";
  EXPECT_EQ(bytes_of("ok.d"), rule);
  EXPECT_EQ(run("troupe check s --depfile s/p.xml").status, 2);
  work.write("s/bad.aml", "<AML>");
  EXPECT_EQ(run("troupe check s --depfile ok.d").status, 1);
  EXPECT_EQ(bytes_of("ok.d"), rule);
}

TEST_F(Checking, ExcludeTakesPatternsAsGitDoes) {
  for (const char* name : {"s/a.aml", "s/old/b.aml", "s/old/c.abml", "s/x/old/d.aml"}) work.write(name, "?");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"old", "s/a.aml:1 "},
      {"'*.aml'", "s/old/c.abml:1 "},
      {"s/old/", "s/a.aml:1 s/x/old/d.aml:1 "},
      {"./old", "s/a.aml:1 s/x/old/d.aml:1 "},
      {"\"$PWD/s/old\"", "s/a.aml:1 s/x/old/d.aml:1 "},
      {"'**/old/[bd].*'", "s/a.aml:1 s/old/c.abml:1 "},
      {"'s/*.aml'", "s/old/b.aml:1 s/old/c.abml:1 s/x/old/d.aml:1 "},
      {"'*.aml' --exclude '!s/old/b.aml'", "s/old/b.aml:1 s/old/c.abml:1 "},
      {"a.aml/ --exclude 'x/**'", "s/a.aml:1 s/old/b.aml:1 s/old/c.abml:1 "}};
  for (const auto& [pattern, left] : cases)
    EXPECT_EQ(places("troupe check s --exclude " + pattern), left) << pattern;
  EXPECT_EQ(succeed("troupe check s/old/b.aml --exclude old"), "");
  EXPECT_THAT(run("troupe check s --exclude '*'").err, HasSubstr("no script"));
}

TEST_F(Checking, ABaselineSurvivesMovedLinesAndAnotherFolderAndCounts) {
  const std::string old = "<BA bad='1'/>\n";
  work.write("s/a.aml", "<AML>\n" + old + old + "</AML>");
  EXPECT_EQ(succeed("troupe check s --write-baseline known.json"), "");
  EXPECT_EQ(bytes_of("known.json"), R"({
  "format": "troupe-baseline",
  "version": 1,
  "entries": [
    {"file": "s/a.aml", "code": "unknown-attribute", "text": "bad", "line": "<BA bad='1'/>", "count": 2}
  ]
}
)");
  work.write("s/a.aml", "<AML>\n\n  " + old + "<FA/>\n<BA bad='1' start_time='1'/></AML>");
  EXPECT_EQ(succeed("cd s; troupe check . --strict --baseline ../known.json"), "");
  work.write("s/a.aml", "<AML>\n<FA bad='2'/>\n" + old + old + old + "</AML>");
  work.write("s/b.aml", aml(old));
  EXPECT_EQ(places("troupe check s --baseline known.json"), "s/a.aml:2 s/a.aml:5 s/b.aml:1 ");
}

TEST_F(Checking, ABadBaselineIsAnErrorAtItsLine) {
  work.write("a.aml", "<AML/>");
  const std::string opening = "{\"format\": \"troupe-baseline\",\n\"version\": 1,\n\"entries\": [\n";
  const std::vector<std::pair<std::string, int>> cases = {
      {"", 1},
      {"[]", 1},
      {opening + "<<<<<<< HEAD\n]}", 4},
      {opening + "\n{\"file\": 1}]}", 5},
      {opening + "7]}", 3},
      {"{\"format\": \"troupe-baseline\",\n\"version\": 2}", 2}};
  for (const auto& [text, line] : cases) {
    work.write("b.json", text);
    const Outcome outcome = run("troupe check a.aml --baseline b.json");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, StartsWith(fmt::format("b.json:{}:1: error:", line))) << text;
  }
  EXPECT_THAT(run("troupe check a.aml --baseline none.json").out, HasSubstr("[missing-file]"));
}

TEST_F(Checking, FixKeepsModesAndLinksAndReportsWhatRemains) {
  work.write("real/a.aml", "<AML Name=“a”>\r\n<BA bad='1'/><\\AML>\r\n");
  work.write("locked.aml", "<aml/>");
  const Outcome outcome =
      run("chmod 640 real/a.aml; chmod 444 locked.aml; ln -s real/a.aml link.aml; troupe check . --fix");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("has no attribute 'bad'"));
  EXPECT_THAT(outcome.out, ::testing::Not(HasSubstr("curly")));
  EXPECT_EQ(bytes_of("real/a.aml"), "<AML name=\"a\">\r\n<BA bad='1'/></AML>\r\n");
  EXPECT_EQ(bytes_of("locked.aml"), "<aml/>");
  EXPECT_EQ(succeed("stat -c %a real/a.aml; readlink link.aml; ls -A real"), "640\nreal/a.aml\na.aml\n");
}

TEST_F(Checking, FixWritesAllOrNothing) {
  work.write("a.aml", "<aml/>");
  work.write("b.aml", "<aml/>" + std::string(5000, '\n'));
  EXPECT_EQ(run("ulimit -f 2; troupe check . --fix").status, 3);
  EXPECT_EQ(succeed("cat a.aml; ls -A"), "<aml/>a.aml\nb.aml\n");
}

TEST_F(Checking, FixWritesNothingOutsideTheRootOrInTheLibraryOrExcluded) {
  const std::string typed = "<abml/>";
  for (const char* name : {"out.abml", "in/old.abml", "in/p.abml", "share/troupe/stdlib/l.abml"})
    work.write(name, typed);
  work.write("in/a.aml",
             "<AML><BA input_file='l.abml'/><BA input_file='old.abml'/><BA input_file='p.abml'/></AML>");
  // A copy of the program takes the library beside it for its own.
  EXPECT_EQ(run("mkdir bin; cp \"$(command -v troupe)\" bin; ln -s ../out.abml in/link.abml\n"
                "bin/troupe check in/a.aml in/link.abml out.abml --root in --exclude old.abml --fix\n"
                "bin/troupe check share --fix")
                .status,
            1);
  EXPECT_EQ(bytes_of("in/p.abml"), "<ABML/>");
  for (const char* name : {"out.abml", "in/old.abml", "share/troupe/stdlib/l.abml"})
    EXPECT_EQ(bytes_of(name), typed) << name;
}

TEST_F(Checking, TheDiffChangesNothingAndPatchMakesTheSameFilesAsFix) {
  for (const Path folder : {"fixed", "patched", "applied"}) {
    work.write(folder / "a b.aml", "```\r\n<AML name=“a”>\r\n<BA>\r\n<ABML/>\r\n</AML>\r\n```");
    work.write(folder / "sub/\"q\".aml", "<AML>\n<FA/>\n<\\AML>");
    work.write(folder / "wide.aml", std::string("\xFF\xFE<\0a\0m\0l\0/\0>\0\n\0", 16));
  }
  EXPECT_EQ(run("cd patched; troupe check . --diff >../d.patch").status, 1);
  succeed("diff -r fixed patched; troupe check fixed --fix");
  succeed("(cd patched; patch -p1 <../d.patch); diff -r fixed patched");
  succeed("(cd applied; git apply ../d.patch); diff -r fixed applied");
  EXPECT_EQ(succeed("troupe check fixed --diff"), "");
}

TEST_F(Checking, FixPrintsTheRepairedTextOfStandardInput) {
  const Outcome outcome = run("printf '<AML name=“a” bad=\"1\"/>' | troupe check - --fix --format json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "<AML name=\"a\" bad=\"1\"/>");
  EXPECT_EQ(json::parse(outcome.err).at("diagnostics").size(), 1U);
  EXPECT_EQ(succeed("printf '<AML/>' | troupe check - --fix; ls -A"), "<AML/>");
}

}  // namespace
}  // namespace troupe::testing

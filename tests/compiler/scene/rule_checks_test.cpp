#include <fmt/core.h>

#include "compiler/source/printing.h"
#include "runtime/base/text.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

/// Each as `code@line:column`.
std::string faults_in(const Path& name, std::string text) {
  std::string found;
  for (const Diagnostic& each : Stage().with(name, std::move(text)).compile_file(name).diagnostics)
    found += fmt::format("{}{}@{}:{}", found.empty() ? "" : " ", info_of(each.code).name,
                         each.location.begin.line, each.location.begin.column);
  return found;
}

TEST(RuleChecks, RolesAreCheckedWithoutAScene) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"role a is a b\nrole b is an a", "rule-cycle@2:14"},
      {"role a is a nobody", "unknown-role@1:13"},
      {"role a\nrole a", "duplicate-id@2:6"},
      {"sequence s\ndo s\nrole a\nbehaviour b\ndo s", "rule-cycle@2:4"},
      {"role a\nbehaviour b\ndo dance", "unknown-name@3:4"},
      {"role a\nbehaviour b\ngesture wvae", "unknown-gesture@3:9"},
      {"role a\nbehaviour b\nwhen X is a ghost\ngesture nod", "unknown-name@3:13"},
      {"role a\nbehaviour b\nunless I see X\nlook at X", "unbound-variable@4:9"},
      {"role a\nbehaviour b\nwhen I see X\nsay \"Hi {Y}\"", "unbound-variable@4:10"},
      {"role a\nbehaviour b\nwhen I see X\nunless I see X\ngesture nod", "never-fires@4:8"},
      {"role a\nbehaviour b\nwhen it is after 10:00 and it is before 9:00\ngesture nod", "never-fires@3:6"},
      {"role a\nbehaviour b\nwhen X tells me go\ngesture nod", "never-fires@3:6"},
      {"role a\nbehaviour b\ngesture nod\nnorm n\nnever b", "never-fires@2:11"},
      {"role a\nbehaviour b\ngesture nod\nnorm n\nmust b\nnorm m\nnever b", "norm-conflict@7:7"},
      {"role a\nknows I am busy\nrule r\nforget I am bussy", "never-fires@4:8"},
      {"role a\ntype t\nwhen Someone's height is above 170", "bad-value@3:32"},
      {"role a\nbehaviour b", "rule-syntax@2:11"},
      {"say \"Hi\"", "rule-syntax@1:1"},
      {"role a\nvalues x 2", "bad-value@2:10"},
      {"role a\nstronger from 9 to 17:00", "bad-time@2:15"},
      {"import \"none.roles\"\nrole a is a b", "missing-file@1:9"},
      {"role a\nbehaviour b\nsay \"Hi\ngestrue nod\nwalk to",
       "rule-syntax@3:5 rule-syntax@4:1 rule-syntax@5:6"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(faults_in("a.roles", text), expected) << text;
}

TEST(RuleChecks, NetworksAreTypeChecked) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"term a = b\nterm b = a", "rule-cycle@2:10"},
      {"term a = 1 + talking", "type-mismatch@1:14"},
      {"term a = apart and talking", "type-mismatch@1:10"},
      {"switch a on apart: yes gives 1, no gives 0", "type-mismatch@1:13"},
      {"switch a on talking: yes gives 1", "missing-element@1:8"},
      {"switch a on talking: yes gives 1, no gives talking", "type-mismatch@1:44"},
      {"share talking among a, b", "type-mismatch@1:7"},
      {"gaze = talking", "type-mismatch@1:8"},
      {"parameter p = 1\nterm a = their p", "unknown-name@2:16"},
      {"parameter p = 2 from 0 to 1", "bad-value@1:15"},
      {"parameter p = 1\nterm a = p\nprofile x\nset a to 1", "type-mismatch@4:5"},
      {"parameter p = yes\ncommand \":-)\"\nraise p by 1", "type-mismatch@3:7"},
      {"parameter p = 1\nprofile x\nis bold", "unknown-name@3:4"},
      {"command \"bow\"\ngesture bow", "bad-value@1:9"},
      {"term a =\nterm b = 1 +\nposture nothing = 1", "rule-syntax@1:8 rule-syntax@2:12 unknown-gesture@3:9"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(faults_in("a.demeanour", text), expected) << text;
}

TEST(RuleChecks, ASceneIsPlayedToFindWhatNeverEnds) {
  const auto codes_for = [](std::string rules, std::string_view attributes = "") {
    return codes_of(
        Stage()
            .with("a.roles", std::move(rules))
            .compile(tag("Scene", "<Import file='a.roles'/><Actor id='ana' roles='a'/>", attributes)));
  };
  EXPECT_EQ(
      codes_for("role a\nrule on\nunless lamp on\nremember lamp on\nrule off\nwhen lamp on\nforget lamp on"),
      "rule-loop");
  EXPECT_EQ(codes_for("role a\nbehaviour b, every 3 s\nwait 1 s"), "rule-loop");
  EXPECT_EQ(codes_for("role a\nbehaviour b, every 3 s\nwait 1 s", "duration='20s'"), "");
  EXPECT_EQ(codes_for("role a\nbehaviour b, every 50 s\nwait 1 s"), "rule-loop");
  EXPECT_EQ(codes_for("role a\nbehaviour b\nwhen I have waited 20 s\nwait 1 s"), "rule-loop");
  EXPECT_EQ(codes_for("role a\nbehaviour b\nsay \"one\"\nmeanwhile say \"two\""), "failed-action");
  EXPECT_EQ(codes_for("role a\nbehaviour b\nwalk to door"), "unknown-target");
  // Ten facts in each of seven places make ten million ways.
  std::string rules = "role a\n";
  for (int i = 0; i < 10; ++i) rules += fmt::format("knows n{} counts\n", i);
  rules += "rule r\nremember done\n";
  for (const char variable : std::string_view("ABCDEFG")) rules += fmt::format("when {} counts\n", variable);
  EXPECT_EQ(codes_for(rules), "rule-loop");
}

TEST(RuleChecks, EverydayWordingIsToldHowToPutIt) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"if I see Other", "begins with 'when'"}, {"go to ben", "walk to"},
      {"walk to the door", "without 'the'"},    {"when I see ben or I see cy", "the same name"},
      {"when it is after 5 pm", "24:00"},       {"when ben says hello", "double quotes"},
      {"when I do not see ben", "'unless'"},    {"when Other is a child", "age is child"}};
  for (const auto& [line, advice] : cases) {
    const std::string said =
        diagnostics_text(Stage()
                             .with("a.roles", "role a\nbehaviour b\ngesture nod\n" + line)
                             .compile_file("a.roles")
                             .diagnostics);
    EXPECT_NE(said.find(advice), std::string::npos) << said;
  }
}

TEST(RuleChecks, AMisspeltKeywordGivesOneMessageOnItsLine) {
  for (const char* name :
       {"samples/roles/shop.roles", "samples/roles/courtesy.roles", "stdlib/demeanour/attitudes.demeanour"}) {
    const std::string sample = read_file(source_folder() / name);
    ASSERT_EQ(faults_in(source_folder() / name, sample), "");
    DataLines lines(sample);
    while (const std::optional<TextLine> line = lines.next()) {
      const std::string_view text = trim(line->text);
      if (text.empty() || text.starts_with('#')) continue;
      const auto at = static_cast<std::size_t>(text.data() - sample.data());
      EXPECT_EQ(faults_in(source_folder() / name, std::string(sample).insert(at + 2, "q")),
                fmt::format("rule-syntax@{}:{}", line->number, at - sample.rfind('\n', at)))
          << text;
    }
  }
}

}  // namespace
}  // namespace troupe::testing

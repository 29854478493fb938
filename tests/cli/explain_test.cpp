#include <fstream>
#include <nlohmann/json.hpp>

#include "compiler/source/explanations.h"
#include "tests/cli/shell.h"

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;

class Examples : public Shell {
 protected:
  /// Each has a folder and a speech cache of its own, so that none is helped by another.
  Outcome run_example(const Example& example) {
    const Path folder = std::to_string(++runs_);
    for (const ExampleFile& file : example.files) work.write(folder / file.name, file.text);
    std::string script =
        fmt::format("set -e; mkdir -p {0}; cd {0}; cp -r $S/samples .; export TROUPE_CACHE_DIR=$PWD/cache",
                    folder.string());
    for (const std::string& command : example.commands) script += "\n" + command;
    return run(script + " --strict --format json");
  }

 private:
  int runs_ = 0;
};

std::string codes_printed(const Outcome& outcome) {
  const nlohmann::json printed = nlohmann::json::parse(outcome.out, nullptr, false);
  if (printed.is_discarded()) return "no JSON";
  std::string codes;
  for (const nlohmann::json& diagnostic : printed.at("diagnostics"))
    codes += (codes.empty() ? "" : " ") + diagnostic.at("code").get<std::string>();
  return codes;
}

TEST_F(Examples, TheWrongFormGivesItsCodeAloneAndTheMendedFormNothing) {
  for (const Code code : all_codes) {
    const std::string name(info_of(code).name);
    const Explanation explanation = explanation_of(code);
    EXPECT_FALSE(explanation.text.empty() || explanation.parts.empty())
        << name << " is not in explanations.txt";
    if (explanation.parts.empty()) continue;
    const Outcome wrong = run_example(wrong_example(explanation));
    if (code == Code::speech_failed) {
      EXPECT_EQ(wrong.status, 3);
      EXPECT_THAT(wrong.err, HasSubstr("troupe-voice"));
    } else {
      EXPECT_EQ(codes_printed(wrong), name) << wrong.out << wrong.err;
      EXPECT_EQ(wrong.status, 1) << name;
    }
    const Outcome mended = run_example(mended_example(explanation));
    EXPECT_EQ(codes_printed(mended), "") << name << "\n" << mended.out << mended.err;
    EXPECT_EQ(mended.status, 0) << name;
  }
}

TEST_F(Examples, ExplainShowsBothForms) {
  EXPECT_EQ(
      succeed("troupe explain Decimal-Comma"),
      "decimal-comma (warning): A number is written with a decimal comma.\n\n"
      "The comma is read as a decimal point, never as a mark of thousands. Other XML tools refuse it.\n\n"
      "Wrong:\n  a.scene:\n    <Scene><Actor id=\"ana\" height=\"1,68\"/></Scene>\n  $ troupe check "
      "a.scene\n\n"
      "Mended:\n  a.scene:\n    <Scene><Actor id=\"ana\" height=\"1.68\"/></Scene>\n  $ troupe check "
      "a.scene\n");
  const nlohmann::json one = nlohmann::json::parse(succeed("troupe explain unused-define --format json"));
  EXPECT_EQ(one["severity"], "warning");
  EXPECT_EQ(one["wrong"]["commands"][0], "troupe check a.aml -D titel=Welcome");
  EXPECT_EQ(one["mended"]["files"][0]["name"], "a.aml");
  EXPECT_EQ(nlohmann::json::parse(succeed("troupe explain --format json"))["codes"].size(), code_count);
  EXPECT_EQ(succeed("troupe explain | wc -l"), std::to_string(code_count) + "\n");
  EXPECT_EQ(run("troupe explain unknown-gestrue").status, 2);
}

std::string example_markdown(const Explanation& explanation) {
  std::string text;
  for (const ExamplePart& part : explanation.parts) {
    if (!part.name.empty()) text += fmt::format("@@ {} @@\n", part.name);
    if (part.name.empty() && explanation.parts.size() > 1) text += "@@ shell @@\n";
    for (const std::string& line : part.lines)
      text += line.substr(0, 2) + (part.name.empty() ? "$ " : "") + line.substr(2) + "\n";
  }
  return fmt::format("{0}diff\n{1}{0}\n", text.find("```") == std::string::npos ? "```" : "````", text);
}

std::string codes_page() {
  std::string table;
  std::string entries;
  for (const Code code : all_codes) {
    const CodeInfo& info = info_of(code);
    const Explanation explanation = explanation_of(code);
    table += fmt::format("| [`{0}`](#{0}) | {1} | {2} |\n", info.name, severity_names[info.severity],
                         info.meaning);
    entries += fmt::format("\n## {}\n\n{}\n{}\n\n{}", info.name, info.meaning, explanation.text,
                           example_markdown(explanation));
  }
  return "# Codes\n\n"
         "Every code of a [diagnostic](diagnostics.md), as `troupe explain CODE` tells it. In an example, "
         "the lines\n"
         "marked `-` give the code, and those marked `+` mend it. Unless commands are shown, `troupe check` "
         "is run on\n"
         "the first file, in a folder that has `samples/`.\n\n"
         "This page is made from `compiler/source/catalogue.cpp` and `explanations.txt` by\n"
         "`TROUPE_REFRESH=1 scripts/test -R CodesPage`.\n\n"
         "| Code | Severity | Meaning |\n| --- | --- | --- |\n" +
         table + entries;
}

TEST(CodesPage, IsMadeFromTheCatalogue) {
  const Path page = source_folder() / "docs/codes.md";
  if (std::getenv("TROUPE_REFRESH") != nullptr) std::ofstream(page, std::ios::binary) << codes_page();
  EXPECT_TRUE(read_file(page) == codes_page()) << "run TROUPE_REFRESH=1 scripts/test -R CodesPage";
}

}  // namespace
}  // namespace troupe::testing

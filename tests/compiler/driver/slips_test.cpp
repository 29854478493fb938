#include <gmock/gmock.h>

#include "tests/staging/staging.h"

namespace troupe::testing {
namespace {

/// The code of a script's only diagnostic, and the text of its fix.
std::string advice_on(std::string script) {
  const Compilation compilation = Stage().compile(std::move(script));
  const bool has_fix = compilation.diagnostics.size() == 1 && !compilation.diagnostics[0].fixes.empty();
  return codes_of(compilation) + (has_fix ? ": " + compilation.diagnostics[0].fixes[0].edits[0].text : "");
}

std::string scene_with(std::string_view content) {
  return tag("Scene", R"(<Actor id="ana"/>)" + std::string(content));
}

TEST(Slips, AWordOfTheSameMeaningIsOffered) {
  EXPECT_EQ(advice_on(scene_with(R"(<Dialogue><Line speaker="ana">Hi.</Line></Dialogue>)")),
            "unknown-attribute: by");
  EXPECT_EQ(advice_on(scene_with(R"(<Actor id="ben"/><AML actor="ben"/>)")), "unknown-attribute: body_id");
  EXPECT_EQ(advice_on(scene_with(R"(<Shot kind="close-up"/>)")), "bad-value: close");
  EXPECT_THAT(advice_on(scene_with(R"(<Actor id="ben" gender="man"/>)")),
              ::testing::StrCaseEq("bad-value: male"));
}

TEST(Slips, AnotherUnitIsOffered) {
  EXPECT_EQ(advice_on(scene_with(R"(<Actor id="ben" height="175"/>)")), "bad-value: 1.75");
  EXPECT_EQ(
      advice_on(aml(body(track(wait("1", "", R"(id="w")") + wait("1", tag("StartTime", "w.end + 500")))))),
      "unlikely-value: 500ms");
}

TEST(Slips, ASpeakersLabelIsNotSpokenInSilence) {
  EXPECT_EQ(advice_on(scene_with(R"(<Dialogue><Line by="ana">Ana: Hello.</Line></Dialogue>)")),
            "stage-direction: ");
  EXPECT_EQ(advice_on(scene_with(R"(<Dialogue><Line by="ana">Listen: hello.</Line></Dialogue>)")), "");
}

TEST(Slips, AnIdThatIsGivenTwiceIsOneMistake) {
  EXPECT_EQ(advice_on(scene_with(R"(<Actor id="ana"/><Dialogue><Line by="ben">Hi.</Line></Dialogue>)")),
            "duplicate-id");
}

TEST(Slips, AChatsReplyIsReadButItsWordsAreNotDeletedUnasked) {
  const Compilation compilation =
      Stage().compile("Here is the scene:\n```xml\n" + scene_with("") + "\n```\nHope this helps!\n");
  ASSERT_EQ(codes_of(compilation), "code-fence");
  EXPECT_TRUE(compilation.program);
  EXPECT_FALSE(compilation.diagnostics[0].fixes.at(0).certain);
}

TEST(Slips, AnAllowanceInOtherWordsWorksOrIsNamed) {
  const auto with = [](const std::string& comment) {
    return codes_of(Stage().compile(aml(body(track(comment + wait("1,5"))))));
  };
  EXPECT_EQ(with("<!-- troupe: allow decimal-comma -->"), "");
  EXPECT_EQ(with("<!-- troupe ignore decimal-comma -->"), "bad-allowance decimal-comma");
}

}  // namespace
}  // namespace troupe::testing

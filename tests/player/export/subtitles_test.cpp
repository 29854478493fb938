#include "player/export/subtitles.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <random>

#include "player/export/subtitle_export.h"
#include "player/export/subtitle_words.h"
#include "runtime/base/text.h"
#include "tests/player/export/one_scene.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;

/// Each word takes half a second.
std::vector<Subtitle> subtitles_for(std::string_view text, Time from = 0s, Time to = 1h) {
  return subtitles_of(Stage().program(aml(tag("FA", tag("TTS", tag("Text", text))))), from, to);
}

std::vector<std::string> subtitle_texts(std::string_view text) {
  std::vector<std::string> texts;
  for (const Subtitle& subtitle : subtitles_for(text)) texts.push_back(subtitle.text);
  return texts;
}

TEST(Subtitles, FollowTheSentencesAndLingerWhereThereIsRoom) {
  EXPECT_THAT(subtitles_for(R"(Ask Dr. Li first. Then come back. <break time="2s"/>Now.)"),
              ElementsAre(Subtitle{0s, 2s, "Ask Dr. Li first."}, Subtitle{2s, 3900ms, "Then come back."},
                          Subtitle{5500ms, 6500ms, "Now."}));
}

TEST(Subtitles, TextAndNamesStayTextInBothFormats) {
  Program program =
      Stage().program(aml(tag("FA", tag("TTS", tag("Text", R"(a\Nb {y:i}c &amp;lt; R&amp;D)")))));
  program.actors[0].name = "<i>\n\nA";
  const Performance performance(std::move(program));
  const auto written = [&](auto write) {
    const ScratchFolder scratch;
    Result<std::unique_ptr<OutputFile>> file = OutputFile::create(scratch / "a");
    EXPECT_TRUE(write(OneScene{{performance, RenderRequest(), FrameRate(), 0, 100}}, **file));
    EXPECT_TRUE((*file)->commit());
    return read_file(scratch / "a");
  };
  EXPECT_THAT(written(write_vtt), ::testing::HasSubstr("\n<v &lt;i&gt;  A>a\\Nb {y:i}c &amp;lt; R&amp;D\n"));
  EXPECT_THAT(written(write_srt),
              ::testing::HasSubstr("\n<\u2060i>  A: a\\\u2060Nb {\u2060y:i}c &\u2060lt; R&D\n"));
}

TEST(Subtitles, ASentenceThatWouldOnlyFlashJoinsTheNext) {
  EXPECT_THAT(subtitle_texts("Oh! There you are."), ElementsAre("Oh! There you are."));
}

TEST(Subtitles, LinesAndLongSentencesBreakAtClauses) {
  EXPECT_THAT(subtitle_texts("When the ferry has left the harbour, we can eat something."),
              ElementsAre("When the ferry has left the harbour,\nwe can eat something."));
  EXPECT_THAT(subtitle_texts("Although nobody expected anything from the little orchestra, their performance "
                             "astonished everybody present."),
              ElementsAre("Although nobody expected anything\nfrom the little orchestra,",
                          "their performance astonished\neverybody present."));
}

TEST(Subtitles, ShowWhatIsWrittenForAsLongAsItsAliasIsSpoken) {
  EXPECT_THAT(
      subtitles_for(
          R"(The (<sub alias="you ess ay">USA</sub>), <sub alias="one">1 000</sub><sub alias="x"/>.)"),
      ElementsAre(Subtitle{0s, 2900ms, "The (USA), 1 000."}));
}

TEST(Subtitles, AreCutToTheTakeAndCountFromItsStart) {
  EXPECT_THAT(subtitles_for("One two three. Four five six. Seven eight nine. Ten then.", 2s, 3500ms),
              ElementsAre(Subtitle{0s, 1s, "Four five six."}, Subtitle{1s, 1500ms, "Seven eight nine."}));
}

TEST(Subtitles, AScriptWithoutSpacesIsDividedAtItsPunctuation) {
  std::string sentence;
  for (int i = 0; i < 15; ++i) sentence += "あ";
  EXPECT_THAT(subtitle_texts(sentence + "、" + sentence + "。"),
              ElementsAre(sentence + "、\n" + sentence + "。"));
}

TEST(Subtitles, AnyTextKeepsItsLettersInTwoShortLines) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 20; ++trial) {
    std::string text;
    for (int word = 0; word < 60; ++word) {
      text += std::string(1 + random() % (word % 20 == 0 ? 120 : 12), static_cast<char>('A' + random() % 26));
      text += std::array{" ", " ", " ", ", ", ". ", " - "}.at(random() % 6);
    }
    std::string shown;
    Time reached{};
    for (const Subtitle& subtitle : subtitles_for(text)) {
      EXPECT_GE(subtitle.start, std::exchange(reached, subtitle.end));
      const std::string first = subtitle.text.substr(0, subtitle.text.find('\n'));
      EXPECT_LE(shown_width(first), 42U);
      EXPECT_LE(shown_width(subtitle.text.substr(first.size())), 43U);
      EXPECT_LE(std::ranges::count(subtitle.text, '\n'), 1);
      shown += subtitle.text;
    }
    std::erase_if(text, is_space);
    std::erase_if(shown, is_space);
    EXPECT_EQ(shown, text);
  }
}

TEST(Subtitles, TwoSpeakersShareTheScreen) {
  EXPECT_THAT(without_overlaps({{0s, 2s, "a"}, {1s, 3s, "b"}, {4s, 5s, "c"}}),
              ElementsAre(Subtitle{0s, 1s, "a"}, Subtitle{1s, 2s, "a\nb"}, Subtitle{2s, 3s, "b"},
                          Subtitle{4s, 5s, "c"}));
}

}  // namespace
}  // namespace troupe::testing

#include "runtime/formats/viseme_file.h"

#include <gmock/gmock.h>

#include "tests/support/places.h"

namespace troupe {
namespace {

Result<SpeechTiming> visemes_in(std::string_view text) {
  TypedNumbers numbers;
  return read_visemes(text, numbers);
}

using namespace std::chrono_literals;

TEST(VisemeFile, ReadsNamesNumbersUnitsAndComments) {
  const auto timing =
      visemes_in("\xEF\xBB\xBF# hello\r\n0 0.1 PP # shut\r\n\r\n100ms\t00:00:250 10\r0.5 1s sil");
  ASSERT_TRUE(timing) << timing.error().message;
  const SpeechTiming expected{1s, {{Viseme::pp, 0ms, 100ms}, {Viseme::aa, 100ms, 250ms}}};
  EXPECT_EQ(*timing, expected);
}

TEST(VisemeFile, NamesTheLineAndTheFault) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"1 2", "a start, an end and a viseme"},
      {"1 2 aa oh", "a start, an end and a viseme"},
      {"1 soon aa", "'soon' is not a time"},
      {"-1 2 aa", "negative"},
      {"1 2 ohh", "did you mean 'oh'"},
      {"1 2 15", "0 to 14"},
      {"1 2 1.5", "0 to 14"},
      {"2 2 aa", "not after its start"},
      {"0.5 2 aa", "before the one above it"},
      {"1 25h aa", "24 hours"}};
  for (const auto& [line, message] : cases) {
    const auto timing = visemes_in("# a comment\n0 1 pp\n" + line);
    ASSERT_FALSE(timing) << line;
    EXPECT_EQ(timing.error().line, 3);
    EXPECT_THAT(timing.error().message, ::testing::HasSubstr(message));
  }
}

TEST(VisemeFile, RefusesAFileWithNoVisemes) { EXPECT_FALSE(visemes_in("# only this\n")); }

TEST(VisemeFile, ReadsTheSample) {
  const auto timing = visemes_in(testing::read_file(testing::source_folder() / "samples/assets/hello.vis"));
  ASSERT_TRUE(timing);
  EXPECT_EQ(timing->length, 1200ms);
  EXPECT_EQ(timing->visemes.size(), 7U);
}

}  // namespace
}  // namespace troupe

#include "runtime/speech/word_matching.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "runtime/base/text.h"
#include "runtime/speech/synthesis.h"
#include "runtime/speech/voice_process.h"
#include "tests/support/places.h"

namespace troupe {
namespace {

using namespace std::chrono_literals;

/// Each label lasts a second. Gives each word's seconds, and a question mark if the two disagree.
std::string matched(std::string_view text, std::string_view labelled) {
  std::vector<Label> labels;
  for (const std::string_view name : split_words(labelled))
    labels.push_back({std::string(name), 1s * std::ssize(labels), 1s * (std::ssize(labels) + 1)});
  const MatchedWords found = match_words(text, words_of_text(text), labels);
  std::string shown;
  for (const TimedWord& word : found.words)
    shown += fmt::format("{:g}-{:g} ", to_seconds(word.start), to_seconds(word.end));
  return found.agree ? shown : shown + "?";
}

TEST(WordMatching, IgnoresCaseAndPunctuation) {
  EXPECT_EQ(matched("“Über, — don’t!” Это", "über DON'T это"), "0-1 1-2 2-3 ");
}

TEST(WordMatching, AWordTakesAllTheLabelsThatSayItAnotherWay) {
  EXPECT_EQ(matched("pay $3.50 the well-known way", "pay three dollars fifty the well known way"),
            "0-1 1-4 4-5 5-7 7-8 ");
  EXPECT_EQ(matched("今日は晴れ。", "今日 は 晴れ"), "0-3 ");
}

TEST(WordMatching, WordsShareALabelByTheirLetters) {
  EXPECT_EQ(matched("a bit more", "abit more"), "0-0.25 0.25-1 1-2 ");
}

TEST(WordMatching, AWordThatOneSideLacksMovesNoOther) {
  EXPECT_EQ(matched("so we go", "so um we go"), "0-1 2-3 3-4 ");
  EXPECT_EQ(matched("so now we go home", "so we go"), "0-1 1-1 1-2 2-3 3-3 ");
}

TEST(WordMatching, AnotherTextIsNoticed) {
  EXPECT_EQ(matched("one two three", "red two blue"), "0-1 1-2 2-3 ?");
}

TEST(PhoneLabels, EveryPhoneOfTheAmericanBritishFrenchAndGermanVoicesIsKnown) {
  const std::string english =
      "The beige hue on the waters of the loch impressed all, including the French queen, before she heard "
      "that "
      "joyous symphony again, just as young Arthur wanted. ";
  for (const auto& [voice, text] : std::vector<std::pair<std::string, std::string>>{
           {"slt", english},
           {"en-us", english},
           {"en-gb", english},
           {"fr", "Huit oiseaux bruns chantent un peu dans le jardin, et leur voix gagne mon coeur."},
           {"de", "Zwölf junge Köche pflücken heute auch schöne Pilze im Wald."}}) {
    const Result<Prompt> prompt = make_prompt({.text = text, .voice = voice});
    const std::string question = encode_question({prompt->voice, prompt->tokens});
    const auto answer =
        (*VoiceProcess::start(testing::program_folder() / "troupe-voice", ""))->ask(question, true, {});
    const std::optional<Synthesis> synthesis = decode_synthesis(*answer, question);
    std::vector<Label> phones;
    for (const EnginePhone& phone : synthesis.value().phones)
      phones.push_back({phone.name, Time(phone.start), Time(phone.end)});
    for (const Label& phone : lips_of_labels(phones).unknown)
      ADD_FAILURE() << phone.name << " in " << question;
  }
}

}  // namespace
}  // namespace troupe

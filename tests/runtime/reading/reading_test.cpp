#include "tests/runtime/reading/said.h"

namespace troupe {
namespace {

/// The words with their boundaries, and a caret before each spelt letter.
std::string marked(std::string_view text, std::string_view tag = "en",
                   const std::vector<Pronunciation>& pronunciations = {}) {
  std::string marks;
  for (const SpokenWord& word : reading_of(text, tag, pronunciations).words) {
    marks += (marks.empty() ? "" : " ") + std::string(word.is_letter ? "^" : "") + word.text;
    if (word.boundary != Boundary::none) marks += " ,;.!?"[static_cast<int>(word.boundary)];
  }
  return marks;
}

/// The run that each word reads.
std::string runs_read(std::string_view text, std::string_view tag = "en") {
  std::string runs;
  for (const SpokenWord& word : reading_of(text, tag).words)
    runs += std::string(text.substr(word.written.offset, word.written.length)) + "|";
  return runs;
}

std::string refusal(std::string_view text, std::string_view tag = "en") {
  return read_aloud(text, *find_language(tag)).error().message;
}

TEST(Reading, WordsKeepTheirCaseAndAccents) {
  EXPECT_EQ(marked("“Café”—it’s\u00A0naïve… Straße, Nguyễn, cafe\u0301"),
            "Café, it's naïve; Straße, Nguyễn, café");
  EXPECT_EQ(marked("ﬁne Ｗide hy\u00ADphen zero\u200Dwidth Acme™ Ltd"),
            "fine Wide hyphen zerowidth Acme Limited");
  EXPECT_EQ(marked("می\u200Cروم", "fa"), "می\u200Cروم");
}

TEST(Reading, PunctuationIsTheBoundaryOfTheWordBefore) {
  EXPECT_EQ(marked("Did you buy it?"), "Did you buy it?");
  EXPECT_EQ(marked("Did you buy it."), "Did you buy it.");
  EXPECT_EQ(marked("So: one (two) - three... what?!"), "So; one, two, three; what?");
  EXPECT_EQ(marked("... Oui – et toi ?", "fr"), "Oui, et toi?");
}

TEST(Reading, AnAbbreviationEndsASentenceOnlyWhereOneEnds) {
  EXPECT_EQ(marked("Mr. Lee has figs, etc. Bob has none."), "Mister Lee has figs, et cetera. Bob has none.");
  EXPECT_EQ(marked("The U.S. Army left the U.S. It was late"), "The ^U ^S Army left the ^U ^S. It was late");
  EXPECT_EQ(marked("J. K. Rowling came at 5 p.m."), "^J ^K Rowling came at five ^P ^M.");
}

TEST(Reading, TellsLettersFromWords) {
  EXPECT_EQ(marked("A cat got an A in AI"), "A cat got an ^A in ^A ^I");
  EXPECT_EQ(marked("A → B"), "^A to ^B");
  EXPECT_EQ(marked("IT IS A TRAP"), "it is a trap");
}

TEST(Reading, EachRunWithSomethingToSayGetsAWord) {
  EXPECT_EQ(runs_read("400 mg"), "400|400|mg|");
  EXPECT_EQ(runs_read("£2 million."), "£2|million.|million.|");
  EXPECT_EQ(runs_read("well-known – 🎉 (yes)"), "well-known|well-known|(yes)|");
  EXPECT_EQ(runs_read("z. B. 3,50 €", "de"), "z.|B.|3,50|€|€|");
}

TEST(Reading, FacesAreActedAndOtherEmojiDropped) {
  const Reading reading = reading_of("Hi 😀😀 :-( ;) 👍🏽 👨‍👩‍👧 🇫🇷 <3");
  EXPECT_EQ(reading.spoken(), "hi");
  EXPECT_TRUE(reading.left_out.empty());
  ASSERT_EQ(reading.faces.size(), 3U);
  EXPECT_EQ(reading.faces[0].written, (TextRange{3, 8}));
  EXPECT_EQ(reading.faces[0].expression, "happy");
  EXPECT_EQ(reading.faces[1].expression, "sad");
  EXPECT_EQ(reading.faces[2].expression, "wink");
  EXPECT_TRUE(reading_of("10:30 (see 8) Note:Dogs http://a.org").faces.empty());
  EXPECT_EQ(marked("x<3"), "^x less than three");
  EXPECT_EQ(marked("Well done 🎉 See you"), "Well done. See you");
}

TEST(Reading, ReportsASignWithNoReading) {
  EXPECT_EQ(reading_of("Press ⌘K").left_out, (std::vector<TextRange>{{6, 3}}));
}

TEST(Reading, FollowsPronunciations) {
  const std::vector<Pronunciation> terms = {
      {"SQL", "sequel"}, {"SQL Server", "S Q L server 2"}, {"nginx", "engine X"}, {"C++", "see plus"}};
  EXPECT_EQ(marked("SQL's, sql, MySQL", "en", terms), "sequel's, sql, My ^S ^Q ^L");
  EXPECT_EQ(marked("SQL Server.", "en", terms), "^S ^Q ^L server two.");
  EXPECT_EQ(marked("NGINX or nginxes in C++", "en", terms), "engine ^X or nginxes in see plus");
  EXPECT_EQ(marked("東京です", "ja", {{"東京", "とうきょう"}}), "とうきょう です");
}

TEST(Reading, NamesWhatAVoiceCannotSpeak) {
  EXPECT_EQ(refusal("Ja 字", "de"),
            "a voice for German cannot speak '字' (U+5B57); choose the text's language, such as lang=\"zh\" "
            "for Mandarin Chinese");
  EXPECT_EQ(refusal("漢字", "ja"),
            "a voice for Japanese cannot speak '漢' (U+6F22); with lang=\"ja\", write kanji in kana");
  EXPECT_TRUE(refusal("λόγος").ends_with("lang=\"el\" for Greek"));
  EXPECT_TRUE(refusal("a\x01 b").starts_with(
      "a voice for American English cannot speak the control character U+0001;"));
  EXPECT_EQ(refusal("caf\xE9"), "the text to speak is not valid UTF-8");
}

}  // namespace
}  // namespace troupe

#include "runtime/formats/timing_file.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/places.h"

namespace troupe {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

std::int64_t whole_milliseconds(Time time) {
  return std::chrono::round<std::chrono::milliseconds>(time).count();
}

/// Visemes, then words, then the length, with times in milliseconds; or the line and the fault.
std::string timings_in(const Path& name, std::string_view text) {
  const Result<TimingReading> reading = read_timings(name, text);
  if (!reading) return fmt::format("{}: {}", reading.error().line, reading.error().message);
  std::string shown;
  for (const TimedViseme& timed : reading->labels.visemes) {
    shown += fmt::format("{} {}-{} ", viseme_names[timed.viseme], whole_milliseconds(timed.start),
                         whole_milliseconds(timed.end));
  }
  for (const Label& word : reading->labels.words)
    shown +=
        fmt::format("'{}' {}-{} ", word.name, whole_milliseconds(word.start), whole_milliseconds(word.end));
  for (const Error& phone : reading->unknown_phones)
    shown += fmt::format("[{}: {}] ", phone.line, phone.message);
  return shown + fmt::format("/ {}", whole_milliseconds(reading->labels.length));
}

std::string short_grid(int tiers, std::string_view body) {
  return fmt::format("File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n\n0\n0.5\n<exists>\n{}\n{}",
                     tiers, body);
}

constexpr std::string_view phone_tier =
    "\"IntervalTier\"\n\"phones\"\n0\n0.5\n4\n"
    "0 0.1 \"\"\n0.1 0.2 \"m\"\n0.2 0.4 \"ɑː\"\n0.4 0.5 \"sil\"\n";

TEST(TimingFiles, EveryFormOfOneSyllableReadsAlike) {
  const std::vector<std::pair<Path, std::string>> forms = {
      {"a.vis", "0.1 0.2 pp\n0.2 0.4 aa\n0.4 0.5 sil"},
      {"a.pho", "; comment\n_ 100\nm\t100 ; hum\nA: 200 (0, 120) (100, 90)\n#\n_ 100"},
      {"a.pho", "_ 100\n;; T = 2\nm 50\nA 100 50 120\n;;T=1\n_ 100"},
      {"a.PHO", "pau 0.1000\r\nm 0.1000\r\naa 0.2000\r\npau 0.1000\r\n"},
      {"a.lab", "      0 1000000 pau\n1000000 2000000 m -71.5\n2000000 4000000 aa\n4000000 5000000 pau"},
      {"a.lab",
       "#!MLF!#\n\"*/a.lab\"\n1000000 2000000 m+aa\n2000000 4000000 m-aa+sil\n4000000 5000000 sil\n."},
      {"a.lab",
       "1000000 2000000 x^sil-m+aa=sil@1_2/A:0_0_0/B:1-1-2/C:1+1+4[2]\n"
       "2000000 3000000 sil^m-aa+sil=x@2_1/A:0[2]\n3000000 4000000 sil^m-aa+sil=x@2_1/A:0[3]\n"
       "4000000 5000000 m^aa-sil+x=x@x_x[2]"},
      {"a.lab", "separator ;\nnfields 1\n#\n0.1 125 pau\n0.2 125 m\n0.4 125 aa\n0.5 125 pau"},
      {"a.lab", "0.1 0.2004 M_B\n0.2 0.4 AA1_E\n0.4 0.4 sp\n0.4 0.5"},
      {"a.txt", "0,1\t0,2\tm\n0,2\t0,4\ta\n0,4\t0,5\tsil"},
      {"a.TextGrid", short_grid(1, phone_tier)},
      {"a.txt",
       short_grid(2, "\"TextTier\" \"pitch\" 0 0.5 1 0.3 \"120\" ! 1 point\n" + std::string(phone_tier))},
      {"a.TextGrid", short_grid(1, R"("IntervalTier" "Mary" 0 0.5 3 0.1 0.2 "m" 2e-1 0.4 " a " 0.4 0.5 "")")},
      {"a.tsv", "0.00\tX\n\"0.10\"\t\"A\"\n0.20\tD\n0.40\tX\n0.50\tX\n"},
      {"a.json", R"({"mouthCues": [{"start": 0.1, "end": "0.2", "value": "A"},
                     {"start": "0.2", "end": 0.4, "value": "D"}, {"start": 0.4, "end": 0.5, "value": "X"}]})"}};
  for (const auto& [name, text] : forms)
    EXPECT_EQ(timings_in(name, text), "pp 100-200 aa 200-400 / 500") << text;
}

TEST(TimingFiles, ADecimalCommaGivesTheSameWithAWarning) {
  for (const auto& [name, text] :
       {std::pair("a.vis", "# a\n0 0,5 aa"),
        {"a.lab", "# a\n0 0,5 aa"},
        {"a.pho", "; 1,5\naa 0,5"},
        {"a.tsv", "0 D\n0,5 X"},
        {"a.json", "{\"mouthCues\":\n[{\"start\":0,\"end\":\"0,5\",\"value\":\"D\"}]}"}}) {
    EXPECT_EQ(timings_in(name, text), "aa 0-500 / 500") << name;
    EXPECT_EQ(read_timings(name, text)->decimal_comma.value_or(Error()).line, 2) << name;
  }
  EXPECT_FALSE(read_timings("a.lab", "0 0.5 3,5")->decimal_comma);
}

TEST(TimingFiles, WordsAreToldFromPhones) {
  EXPECT_EQ(timings_in("a.txt", "0\t1.5\tgood morning"), "'good morning' 0-1500 / 1500");
  EXPECT_EQ(timings_in("a.lab", "0 1.5 hello\n1.5 2 a\n2 3 world"),
            "'hello' 0-1500 'a' 1500-2000 'world' 2000-3000 / 3000");
  EXPECT_EQ(timings_in("a.TextGrid",
                       short_grid(2,
                                  "\"IntervalTier\" \"Ana - words\" 0 0.5 1 0.1 0.4 \"\"\"M\xE4\"\"\"\n"
                                  "\"IntervalTier\" \"Ana - phones\" 0 0.5 1 0.1 0.4 \"m\"")),
            "pp 100-400 '\"Mä\"' 100-400 / 400");
}

TEST(TimingFiles, EachAlphabetIsToldByItsOwnPhones) {
  EXPECT_EQ(timings_in("a.pho", "S 10\ny 10\n9~ 10"), "ch 0-10 ou 10-20 oh 20-30 / 30");
  EXPECT_EQ(timings_in("a.pho", "S 10\nY 10\nUW1 10"), "ss 0-10 ih 10-20 ou 20-30 / 30");
  EXPECT_EQ(timings_in("a.pho", "t͡ʃʰ 10\ny 10\nɔ̃ 10"), "ch 0-10 ou 10-20 oh 20-30 / 30");
}

TEST(TimingFiles, AnUnknownPhoneIsNamedOnceAndStillMovesTheLips) {
  EXPECT_EQ(timings_in("a.pho", "b 10\nspn 10\naa 10\nspn 10"),
            "pp 0-10 aa 10-40 [2: the phone 'spn' has no viseme in ARPAbet] / 40");
  std::string many;
  for (int i = 0; i < 50; ++i) many += fmt::format("*{} 10\n", i);
  EXPECT_THAT(timings_in("a.pho", many),
              ::testing::EndsWith("'*19' has no viseme in ARPAbet, nor have 30 more] / 500"));
}

TEST(TimingFiles, NameTheLineAndTheFault) {
  const std::string tier = "\"IntervalTier\"\n\"phones\"\n0\n0.5\n";
  const std::vector<std::tuple<Path, std::string, std::string>> cases = {
      {"a.pho", "a 100\nb", "2: 'b' is not a phone and its length"},
      {"a.pho", "a 100 b 50", "1: 'a 100 b 50' is not"},
      {"a.pho", ";; T = fast\na 100", "1: T takes a number above 0"},
      {"a.lab", "0 0.1 a\n\"x\" 0.2 \"b\"", "2: '\"x\" 0.2 \"b\"' is not"},
      {"a.json", "{\r\"mouthCues\": [\r}", "3: this is not valid JSON"},
      {"a.json", std::string(65, '['), "1: the JSON is past the limit of nesting 64 deep"},
      {"a.pho", "a -5", "1: 'a -5' is not"},
      {"a.pho", "a nan", "1: 'a nan' is not"},
      {"a.pho", "a 100\nb 1e300", "2: 'b' ends past the limit of 24 hours"},
      {"a.pho", "_ 100", "0: the file has no phones"},
      {"a.lab", "Hello there", "1: 'Hello there' is not a start, an end and a label"},
      {"a.lab", "0 120 a\n120 250 b", "1: a usual label here lasts 130, which is neither seconds nor HTK's"},
      {"a.lab", "0 0.5 a\n0.4 0.6 b", "2: 'b' starts at 0.4s, before the one above it ends at 0.5s"},
      {"a.lab", "0 0.1 a\n0.5 0.4 b", "2: 'b' ends at 0.4s, before its start at 0.5s"},
      {"a.lab", "-1 0.1 a", "1: 'a' starts at -1s, before zero"},
      {"a.lab", "", "0: the file has no phones or words"},
      {"a.TextGrid", "", "1: a TextGrid begins with"},
      {"a.TextGrid", "ooBinaryFile\x08TextGrid", "0: this TextGrid is in Praat's binary form"},
      {"a.TextGrid", short_grid(1, tier + "999999999\n0 1 \"a\""),
       "13: the file ends where the start of an interval"},
      {"a.TextGrid", short_grid(1, tier + "1\n0 1 \"a\"\n1 2 \"b\""),
       "14: there is more here than the sizes"},
      {"a.TextGrid", short_grid(1, tier + "1\n0 1 \"a"), "13: this text has no closing quotation mark"},
      {"a.TextGrid", short_grid(1, tier + "1\n0 \"a\""),
       "13: \"a\" stands where the end of an interval should be"},
      {"a.TextGrid", short_grid(1, tier + "1.5"), "12: 1.5 stands where the size of the tier should be"},
      {"a.TextGrid", short_grid(1, tier + "1\n0 80 \"a\""), "13: a usual phone here lasts 80s"},
      {"a.TextGrid", short_grid(1, tier + "1\n0 1 \"\""), "0: the TextGrid has no labelled intervals"},
      {"a.TextGrid", short_grid(1, "\"PitchTier\""), "8: a tier is an IntervalTier or a TextTier"},
      {"a.tsv", "0 X\n0.1 Q\n0.2 X", "2: there is no mouth shape 'Q'"},
      {"a.tsv", "0.2 A\n0.1 B\n0.3 X", "2: 'B' starts at 0.1s, before"},
      {"a.tsv", "time shape", "1: 'time shape' is not a time and a mouth shape"},
      {"a.json", "{\n\"mouthCues\": [\n}", "3: this is not valid JSON"},
      {"a.json", "{\"mouthCues\": [\n{\"start\": 0, \"end\": 1, \"value\": \"A\"},\n{\"start\": 1}]}",
       "3: a mouth cue needs"},
      {"a.json", "{\"mouthCues\": [1e999]}", "0: the JSON holds a number that is too large"},
      {"a.json", std::string(100'000, '[') + std::string(100'000, ']'),
       "1: the JSON is past the limit of nesting 64 deep"},
      {"a.json", "[[]]", "0: this JSON holds no timings that Troupe knows"},
      {"a.wav", "RIFF", "0: this is not a timing file"}};
  for (const auto& [name, text, fault] : cases)
    EXPECT_THAT(timings_in(name, text), ::testing::StartsWith(fault));
}

TEST(TimingFiles, PraatsTrigraphsAreTheirCharacters) {
  const auto grid = [](std::string_view tier, std::initializer_list<std::string_view> labels) {
    std::string rows = fmt::format(R"("IntervalTier" "{}" 0 1 {})", tier, labels.size());
    for (int i = 0; const std::string_view label : labels) {
      rows += fmt::format(R"( 0.{} 0.{} "{}")", i, i + 1, label);
      ++i;
    }
    return timings_in("a.TextGrid", short_grid(1, rows));
  };
  EXPECT_EQ(grid("phones", {"\\sh", "\\ef", "d", "\\ct\\:f", "l", "\\vt", "k", "\\'1\\sw\\~^"}),
            "ch 0-100 e 100-200 dd 200-300 oh 300-400 nn 400-500 aa 500-600 kk 600-700 e 700-800 / 800");
  EXPECT_EQ(grid("words", {"caf\\e'", "\\O\"\"l"}), "'café' 0-100 'Öl' 100-200 / 200");
  EXPECT_EQ(grid("phones", {"r\\", "{"}), "rr 0-100 aa 100-200 / 200") << "X-SAMPA keeps its backslash";
}

TEST(TimingFiles, ToolsThatTimeWordsAgree) {
  const std::vector<std::pair<Path, std::string>> cases = {
      // Whisper, with its punctuation only in the segment; its API; faster-whisper; Transformers.
      {"a.json", R"({"segments": [{"start": 0, "end": 2, "text": " Hi, Bo.", "words": [
         {"word": " Hi", "start": 0.1, "end": 0.4, "score": NaN}, {"word": " Bo", "start": 0.5, "end": 0.9}]}]})"},
      {"a.json", R"({"text": "Hi, Bo.", "segments": [{"start": 0, "end": 2, "text": "Hi, Bo."}],
         "words": [{"word": "Hi", "start": 0.1, "end": 0.4}, {"word": "Bo", "start": 0.5, "end": 0.9}]})"},
      {"a.jsonl", R"({"start": 0.1, "end": 0.4, "text": " Hi,", "words": null}
         {"start": 0.5, "end": 0.9, "text": " Bo.", "words": null})"},
      {"a.json",
       R"({"chunks": [{"text": " Hi,", "timestamp": [0.1, 0.4]}, {"text": " Bo.", "timestamp": [0.5, 0.9]}]})"},
      // whisper.cpp, with a segment for each token, and half of a character among the tokens.
      {"a.json",
       "{\"transcription\": [{\"text\": \"\", \"offsets\": {\"from\": 0, \"to\": 100}, "
       "\"tokens\": [{\"text\": \"\xE4\xBD\"}]},"
       R"({"text": " Hi,", "offsets": {"from": 100, "to": 400}},
         {"text": " B", "offsets": {"from": 500, "to": 600}}, {"text": "o.", "offsets": {"from": 600, "to": 900}},
         {"text": " [BLANK_AUDIO]", "offsets": {"from": 900, "to": 2000}}]})"},
      {"a.tsv", "start\tend\ttext\n100\t400\tHi,\n500\t900\tBo.\n"},
      {"a.txt", "[00:00.100 --> 00:00.400]  Hi,\n[00:00.500 --> 00:00.900]  Bo."},
      // ElevenLabs: speech to text, characters, and two pieces of a WebSocket's stream.
      {"a.json", R"j({"words": [{"text": "Hi,", "start": 0.1, "end": 0.4, "type": "word"},
         {"text": " ", "start": 0.4, "end": 0.5, "type": "spacing"}, {"text": "Bo.", "start": 0.5, "end": 0.9},
         {"text": "(laughs)", "start": 1, "end": 2, "type": "audio_event"}]})j"},
      {"a.json", R"({"alignment": {"characters": ["[", "x", "]", "H", "i", ",", " ", "B", "o", "."],
         "character_start_times_seconds": [0, 0, 0, 0.1, 0.2, 0.4, 0.45, 0.5, 0.6, 0.9],
         "character_end_times_seconds": [0, 0, 0.1, 0.2, 0.4, 0.45, 0.5, 0.6, 0.9, 1.2]}})"},
      {"a.jsonl", R"({"alignment": {"chars": ["H", "i", ",", " "], "charStartTimesMs": [100, 200, 400, 450],
         "charDurationsMs": [100, 200, 50, 50]}} {"alignment": null}
         {"alignment": {"chars": ["B", "o", "."], "charStartTimesMs": [0, 100, 400], "charDurationsMs": [100, 300, 9]}})"},
      // Azure: batch synthesis in milliseconds, and the JavaScript library's events in ticks.
      {"a.json",
       R"([{"Text": "Hi", "AudioOffset": 100, "Duration": 300}, {"Text": ",", "AudioOffset": 400, "Duration": 90},
         {"Text": "Bo", "AudioOffset": 500, "Duration": 400}, {"Text": ".", "AudioOffset": 900, "Duration": 99}])"},
      {"a.json", R"({"events": [
         {"privText": "Hi, Bo.", "privAudioOffset": 1000000, "privDuration": 9000000, "privBoundaryType": "SentenceBoundary"},
         {"privText": "Hi", "privAudioOffset": 1000000, "privDuration": 3000000, "privBoundaryType": "WordBoundary"},
         {"privText": "Bo", "privAudioOffset": 5000000, "privDuration": 4000000, "privBoundaryType": "WordBoundary"}]})"},
      {"a.srt",
       "1\r\n00:00:00,100 --> 00:00:00,400\r\n{\\an8}- <i>Hi,</i>\r\n\r\n2\r\n0:00:00.5-->00:00:00,900 "
       "X1:4\r\n"
       "ANA: (softly) Bo.\r\n[door slams]\r\n\r\n3\r\n00:00:01,000 --> 00:00:09,000\r\n♪ ♪\r\n"},
      {"a.vtt",
       "WEBVTT\n\nSTYLE\n::cue { color: red }\n\none\n00:00.100 --> 00:00.400 line:0\n<v Ana>Hi,\n\n"
       "NOTE so\n\n00:00.500 --> 00:00.900\n&gt;&gt; Bo."}};
  for (const auto& [name, text] : cases) {
    EXPECT_EQ(timings_in(name, text), "'Hi,' 100-400 'Bo.' 500-900 / 900") << text;
    for (std::size_t length = 0; length < text.size(); ++length)
      EXPECT_NE(timings_in(name, text.substr(0, length)), "");
  }
}

TEST(TimingFiles, NoWordOfATranscriptIsLost) {
  // WhisperX cannot time a number, and Whisper gives some words no length.
  EXPECT_EQ(timings_in("a.json", R"({"segments": [{"start": 0, "end": 2, "words": [
              {"word": "Pau", "start": 0.1, "end": 0.4}, {"word": "1984"}, {"word": "is", "start": 1, "end": 1},
              {"word": "here", "start": 1, "end": 1.6}, {"word": "now", "start": 1.5, "end": 2}]}]})"),
            "'Pau' 100-400 '1984' 400-1000 'is here' 1000-1500 'now' 1500-2000 / 2000");
  EXPECT_EQ(timings_in(
                "a.srt",
                "00:00:01,000 --> 00:00:02,000\n#1 is < 5 > 4 &amp;\n7\n\n00:00:02,000 --> 00:00:03,000\n42"),
            "'#1 is < 5 > 4 & 7' 1000-2000 '42' 2000-3000 / 3000");
}

TEST(TimingFiles, CaptionsThatRepeatThemselvesAreSaidOnce) {
  EXPECT_EQ(timings_in("a.vtt",
                       "WEBVTT\n\n00:00.000 --> 00:01.000\n \nso<00:00.500><c> now</c>\n\n00:01.000 --> "
                       "00:01.010\nso now\n \n\n"
                       "00:01.010 --> 00:02.000\nso now\nwe go"),
            "'so' 0-500 'now' 500-1000 'we go' 1010-2000 / 2000");
  EXPECT_EQ(timings_in("a.srt",
                       "1\n00:00:00,000 --> 00:00:01,000\n<u>No</u> way\n\n2\n00:00:01,000 --> "
                       "00:00:02,000\nNo <u>way</u>\n\n"
                       "3\n00:00:02,000 --> 00:00:03,000\nGo\n\n4\n00:00:03,000 --> 00:00:04,000\nGo"),
            "'No way' 0-2000 'Go' 2000-3000 'Go' 3000-4000 / 4000");
}

TEST(TimingFiles, SynthesisersVisemesMoveTheLips) {
  const std::string words = R"({"time": 0, "type": "sentence", "value": "\"Ma, she\""}
                               {"time": 100, "type": "word", "value": "Ma"} {"time": 600, "type": "word", "value": "she"})";
  EXPECT_EQ(timings_in("a.marks", words), "'\"Ma,' 100-600 'she\"' 600-600 / 605")
      << "the last word has no end";
  std::string visemes;
  for (const auto& [time, value] :
       {std::pair(100, "p"), {200, "a"}, {400, "sil"}, {600, "S"}, {700, "i"}, {900, "sil"}})
    visemes += fmt::format(R"({{"time": {}, "type": "viseme", "value": "{}"}})", time, value);
  const std::string lips = "pp 100-200 aa 200-400 ch 600-700 ih 700-900 ";
  EXPECT_EQ(timings_in("a.marks", words + visemes), lips + "'\"Ma,' 100-400 'she\"' 600-900 / 900");
  std::string events;
  for (const auto& [time, id] : {std::pair(0, 0), {1, 21}, {2, 2}, {4, 0}, {6, 16}, {7, 6}, {9, 0}})
    events += fmt::format("{{\"audio_offset\": {}, \"viseme_id\": {}}}\n", time * 1'000'000, id);
  EXPECT_EQ(timings_in("a.jsonl", events), lips + "/ 900");
}

TEST(TimingFiles, TranscriptsNameTheLineAndTheFault) {
  const std::vector<std::tuple<Path, std::string, std::string>> cases = {
      {"a.srt", "1\n00:00:01,000 -> 00:00:02,000\nHi",
       "2: '00:00:01,000 -> 00:00:02,000' is not the times of a cue"},
      {"a.srt", "1\n00:00:01,000 --> 00:00:61,000\nHi",
       "2: '00:00:01,000 --> 00:00:61,000' is not the times"},
      {"a.srt", "1\n00:00:03,000 --> 00:00:02,000\nHi", "2: 'Hi' ends at 2s, before its start at 3s"},
      {"a.srt", "00:05,000 --> 00:06,000\nA\n\n00:01,000 --> 00:02,000\nB",
       "4: 'B' starts at 1s, before the one above"},
      {"a.srt", "25:00:00,000 --> 25:00:01,000\nHi", "1: 'Hi' ends past the limit of 24 hours"},
      {"a.vtt", "WEBVTT\n", "0: the file has no cues"},
      {"a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n[music]", "0: the file has no words that are said"},
      {"a.json", R"({"text": "Hi"})", "0: this JSON holds no timings that Troupe knows"},
      {"a.json", "{\"segments\": [\n{\"text\": \"Hi\"}]}", "2: a segment needs a 'start' and an 'end'"},
      {"a.json", "{\"words\": [\n{\"word\": \"Hi\", \"start\": \"soon\"}]}",
       "2: at 'words/0/start', a time in seconds"},
      {"a.json", "{\n\"alignment\": {\"characters\": [\"a\"], \"character_start_times_seconds\": []}}",
       "2: at 'alignment/characters', there are 1 characters, with 0 starts"},
      {"a.marks", "{\"time\": 0, \"type\": \"word\", \"value\": \"a\"}\n{\"time\": 9,}",
       "2: this is not valid JSON"},
      {"a.marks", "{\"time\": 0, \"type\": \"word\", \"value\": \"a\"}\n{\"time\": 9}",
       "2: a speech mark needs"},
      {"a.json", "[\n{\"visemeId\": 22, \"audioOffset\": 0}]",
       "2: at 'visemeid', a whole number from 0 to 21"},
      {"a.tsv", "start\tend\ttext\nHi", "2: 'Hi' is not a start and an end in whole milliseconds"},
      {"a.json", "[{\"Text\": \"a\", \"AudioOffset\": 5},\n{\"Text\": \"b\", \"Duration\": 5}]",
       "2: an event needs"}};
  for (const auto& [name, text, fault] : cases)
    EXPECT_THAT(timings_in(name, text), ::testing::StartsWith(fault));
}

TEST(TimingFiles, HaveALimit) {
  std::string text;
  for (int i = 0; i <= 1'000'000; ++i) text += "a 9\n";
  EXPECT_THAT(timings_in("a.pho", text),
              HasSubstr("1000001: the file is past the limit of 1,000,000 labels"));
}

TEST(TimingFiles, TheSamplesAgreeAndNoPartOfOneCrashes) {
  const auto sample = [](const std::string& extension) {
    return testing::read_file(testing::source_folder() / "samples/assets" / ("morning" + extension));
  };
  const std::string lips =
      "kk 270-320 ou 320-390 dd 390-440 pp 440-530 oh 530-640 rr 640-670 nn 670-710 ih 710-830 "
      "kk 830-910 pp 1040-1080 aa 1080-1260 pp 1260-1320 ";
  EXPECT_EQ(timings_in("a.lab", sample(".lab")), lips + "/ 1410");
  EXPECT_EQ(timings_in("a.pho", sample(".pho")), lips + "/ 1410");
  EXPECT_EQ(timings_in("a.TextGrid", sample(".TextGrid")),
            lips + "'good' 270-440 'morning' 440-910 'Bob' 1040-1320 / 1410");
  EXPECT_EQ(timings_in("a.json", sample(".json")), timings_in("a.tsv", sample(".tsv")));
  for (const std::string extension : {".lab", ".pho", ".TextGrid", ".tsv", ".json"}) {
    const std::string text = sample(extension);
    for (std::size_t length = 0; length < text.size(); ++length)
      EXPECT_NE(timings_in("a" + extension, text.substr(0, length)), "");
  }
}

TEST(TimingFiles, ReadWhatOtherToolsWrote) {
  const Path folder = testing::corpus_folder() / "speech";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no corpus";
  // The first shapes and the end of each, read off the files by hand.
  const std::vector<std::tuple<Path, std::string, std::string>> cases = {
      {"arctic_a0009_phone.lab", "ih 130-270 dd 270-375 rr 375-490", "nn 2775-2925 / 3075"},
      {"p225_001.lab", "pp 285-360 nn 360-390 ih 390-600", "e 1605-1760 / 2040"},
      {"greta_seconds.pho", "kk 200-256 ou 256-327 dd 327-367", "/ 5888"},
      {"mbrola_hello.pho", "e 0-167 nn 167-270 e 270-497 ou 497-648 /", "/ 1367"},
      {"mary.TextGrid", "pp 315-385 e 385-491 rr 491-569", "'barrel' 1064-1518 / 1870"},
      {"bobby_words.TextGrid", "'BOBBY' 65-412 'RIPPED' 412-658", "'LEDGER' 741-1117 / 1190"},
      {"bobby_phones.TextGrid", "pp 65-84 aa 84-233", "the phone 'PT' has no viseme in ARPAbet] / 1195"},
      {"rhubarb_A.tsv", "ss 150-310 e 310-450 nn 450-590", "ss 16240-16520 / 16950"},
      {"rhubarb_strings.json", "ss 100-150 nn 150-190", "ss 610-960 / 1060"}};
  for (const auto& [name, beginning, ending] : cases) {
    const std::string read = timings_in(name, testing::read_file(folder / name));
    EXPECT_THAT(read, ::testing::AllOf(::testing::StartsWith(beginning), ::testing::EndsWith(ending)));
    EXPECT_EQ(std::ranges::count(read, '['), name == "bobby_phones.TextGrid" ? 1 : 0) << read;
  }
}

}  // namespace
}  // namespace troupe

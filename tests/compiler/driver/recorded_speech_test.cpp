#include <fmt/core.h>
#include <gmock/gmock.h>

#include "compiler/source/printing.h"
#include "runtime/base/text.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"
#include "tests/support/tone_file.h"

namespace troupe::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Recorded : public ::testing::Test {
 protected:
  Recorded() {
    stage.with("a.wav", tone_file(2, 0.5, 1.5))
        .with("both.TextGrid", std::string(grid_opening) + "2 " + word_tier + phone_tier)
        .with("words.TextGrid", std::string(grid_opening) + "1 " + word_tier);
  }

  static std::string tts(std::string_view text, std::string_view attributes) {
    return tag("FA", tag("TTS", tag("Text", text), fmt::format(R"(id="s" {})", attributes)));
  }

  static std::string speech_track(std::string_view file, std::string_view more = "") {
    return aml(face(tag("SpeechTrack", tag("FileName", file) + std::string(more), R"(id="s")")));
  }

  SpeechAction speech_in(const std::string& script) {
    const Compilation compilation = stage.compile(script);
    EXPECT_EQ(diagnostics_text(compilation.diagnostics), "");
    return std::get<SpeechAction>(cue_named(compilation.program.value(), "s").action);
  }

  std::string said_of(const std::string& script) {
    return diagnostics_text(stage.compile(script).diagnostics);
  }

  static constexpr std::string_view grid_opening = R"("ooTextFile" "TextGrid" 0 2 <exists> )";
  std::string word_tier = R"("IntervalTier" "words" 0 2 2  0.5 0.75 "ma"  1 1.5 "fee" )";
  std::string phone_tier =
      R"("IntervalTier" "phones" 0 2 4  0.5 0.6 "m"  0.6 0.75 "aa"  1 1.1 "f"  1.1 1.5 "iy")";
  Stage stage;
};

TEST_F(Recorded, MarksWordsAndTagsFollowTheTimings) {
  const Program program = stage.program(
      aml(tts(R"(Ma<mark name="rest"/><break time="9s"/>, <mark name="m"/><gesture name="nod"/>fee!)",
              R"(start_time="2s" audio="a.wav" timings="both.TextGrid")") +
          body(track(wait("1", "<StartTime>s.word(2)</StartTime>", R"(id="w")")))));
  const Cue& cue = cue_named(program, "s");
  const auto& speech = std::get<SpeechAction>(cue.action);
  EXPECT_EQ(cue.end, 4s) << "a break cannot lengthen a recording";
  EXPECT_TRUE(speech.recording);
  EXPECT_EQ(speech.marks.at(0).time, 750ms);
  EXPECT_EQ(speech.marks.at(1).time, 1s);
  EXPECT_EQ(cue_named(program, "w").start, 3s);
  const auto nod = std::ranges::find(program.actors[0].cues, "speech tags", &Cue::track);
  EXPECT_EQ(time_of(*nod, Point::stroke), 3s);
  EXPECT_THAT(speech.timing.visemes,
              ElementsAre(TimedViseme{Viseme::pp, 500ms, 600ms}, TimedViseme{Viseme::aa, 600ms, 750ms},
                          TimedViseme{Viseme::ff, 1s, 1100ms}, TimedViseme{Viseme::ih, 1100ms, 1500ms}));
}

TEST_F(Recorded, WithWordsAndPhonesNoVoiceIsAsked) {
  // The test's voice fails on this word.
  stage.with("crash.TextGrid",
             std::string(grid_opening) + R"(2 "IntervalTier" "words" 0 2 1 0.5 1.5 "crash" )" + phone_tier);
  EXPECT_EQ(speech_in(aml(tts("crash", R"(audio="a.wav" timings="crash.TextGrid")"))).timing.words.at(0).end,
            1500ms);
}

TEST_F(Recorded, WordsAloneTakeTheirShapesFromAVoice) {
  const auto fitted = ElementsAre(TimedViseme{Viseme::aa, 500ms, 750ms}, TimedViseme{Viseme::aa, 1s, 1500ms});
  EXPECT_THAT(speech_in(aml(tts("Ma fee", R"(audio="a.wav" timings="words.TextGrid")"))).timing.visemes,
              fitted);
  const SpeechAction silent = speech_in(speech_track("words.TextGrid"));
  EXPECT_THAT(silent.timing.visemes, fitted);
  EXPECT_FALSE(silent.request) << "or it would be synthesised";
  EXPECT_EQ(speech_in(speech_track("words.TextGrid", "<AudioFile>a.wav</AudioFile>")).request->text,
            "ma fee");
}

TEST_F(Recorded, PhonesAloneGiveTheWordsTheirEdges) {
  stage.with("a.lab", "0.503 0.807 aa\n1.004 1.499 aa");
  const std::vector<TimedWord> words =
      speech_in(aml(tts("ah ah", R"(audio="a.wav" timings="a.lab")"))).timing.words;
  EXPECT_THAT(words, ElementsAre(TimedWord{0, 2, 503ms, 807ms}, TimedWord{3, 2, 1004ms, 1499ms}));
}

TEST_F(Recorded, AnEstimateSpreadsTheWordsOverWhatIsHeard) {
  const SpeechTiming timing = speech_in(aml(tts("one two", R"(audio="a.wav")"))).timing;
  EXPECT_THAT(timing.words, ElementsAre(TimedWord{0, 3, 500ms, 1s}, TimedWord{4, 3, 1s, 1500ms}));
  EXPECT_EQ(timing.length, 2s);
}

TEST_F(Recorded, TimingsInTheWrongUnitGetAMessage) {
  stage.with("short.lab", "0.05 0.06 m\n0.06 0.15 aa").with("long.vis", "5 15 aa");
  EXPECT_THAT(
      said_of(aml(tts("ma", R"(audio="a.wav" timings="short.lab")"))),
      HasSubstr("the lips stop at 0.15s, but the recording is heard until 1.5s [recording-mismatch]"));
  EXPECT_THAT(said_of(speech_track("long.vis", "<AudioFile>a.wav</AudioFile>")),
              HasSubstr("the lips move until 15s, but the recording lasts 2s [recording-mismatch]"));
}

TEST_F(Recorded, SaysWhatElseIsWrong) {
  stage.with("silent.wav", tone_file(1, 0, 0)).with("text.wav", "hello");
  EXPECT_THAT(said_of(aml(tts("other words", R"(audio="a.wav" timings="both.TextGrid")"))),
              HasSubstr("most words of the text are not those of the timings [recording-mismatch]"));
  EXPECT_THAT(said_of(aml(tts("ma", R"(audio="silent.wav")"))), HasSubstr("the recording is silent"));
  EXPECT_EQ(codes_of(stage.compile(aml(tts("ma", R"(timings="both.TextGrid")")))), "missing-attribute");
  EXPECT_EQ(codes_of(stage.compile(aml(tts("ma", R"(audio="text.wav")")))), "malformed-file");
  EXPECT_EQ(codes_of(stage.compile(aml(tts("ma", R"(audio="no.wav" timings="no.lab")")))),
            "missing-file missing-file");
  EXPECT_EQ(codes_of(stage.compile(aml("<FA><TTS/></FA>"))), "missing-element");
  EXPECT_EQ(codes_of(stage.compile(speech_track("a.wav"))), "malformed-file");
}

TEST_F(Recorded, TheWordsOfTheTimingsServeAsTheText) {
  stage.with("a.srt", "1\n00:00:00,500 --> 00:00:03,000\nMa, fee!")
      .with("zh.json", R"([{"word": "你", "start": 0.5, "end": 1}, {"word": "好", "start": 1, "end": 1.5}])")
      .with("a.lab", "0.5 1.5 aa");
  const std::string files = R"(id="s" audio="a.wav" timings="a.srt")";
  for (const std::string& script :
       {aml("<FA><TTS " + files + "/></FA>"), aml(tag("FA", tag("TTS", "<Text> </Text>", files))),
        tag("Scene", R"(<Actor id="a"/><Dialogue><Line by="a" )" + files + "/></Dialogue>")}) {
    const SpeechAction speech = speech_in(script);
    EXPECT_EQ(trim(speech.request.value().text), "Ma, fee!");
    EXPECT_EQ(speech.timing.words.at(0).start, 500ms);
    EXPECT_EQ(speech.timing.length, 2s) << "a subtitle that lingers does not lengthen the speech";
  }
  EXPECT_EQ(speech_in(aml(tts("", R"(audio="a.wav" timings="zh.json")"))).request.value().text, "你好");
  EXPECT_THAT(speech_in(aml(tts("", R"(audio="a.wav" timings="a.lab")"))).timing.visemes,
              ElementsAre(TimedViseme{Viseme::aa, 500ms, 1500ms}));
}

TEST_F(Recorded, AMismatchPointsIntoTheTimings) {
  stage.with("late.srt", "1\n00:00:00,500 --> 00:00:01,500\nMa\n\n2\n00:00:08,000 --> 00:00:09,000\nfee");
  EXPECT_THAT(said_of(aml(tts("", R"(audio="a.wav" timings="late.srt")"))),
              ::testing::AllOf(HasSubstr("the lips move until 9s, but the recording lasts 2s"),
                               HasSubstr("late.srt:6:1")));
}

TEST_F(Recorded, ATimingFilePlaysAloneInAnyEncoding) {
  std::string wide = "\xFE\xFF";
  for (const char c : read_file(source_folder() / "samples/assets/morning.TextGrid")) wide += {'\0', c};
  stage.with("wide.textgrid", wide);
  const Path samples = source_folder() / "samples/assets";
  for (const Path& path : {Path("wide.textgrid"), samples / "morning.lab", samples / "morning.pho"}) {
    const Program program = stage.compile_file(path).program.value();
    EXPECT_NEAR(to_seconds(program.duration), 1.41, 1e-6) << path;
    EXPECT_EQ(std::get<SpeechAction>(program.actors[0].cues.at(0).action).timing.visemes.size(), 12U) << path;
  }
}

}  // namespace
}  // namespace troupe::testing

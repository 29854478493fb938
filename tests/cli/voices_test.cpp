#include <nlohmann/json.hpp>

#include "tests/cli/shell.h"
#include "tests/support/ffmpeg_tools.h"

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;

class OwnVoices : public Shell {
 protected:
  void write_speech(std::string_view text, std::string_view attributes, std::string_view more = "") const {
    work.write("a.aml", aml(tag("FA", tag("TTS", tag("Text", text), attributes)) + std::string(more)));
  }

  nlohmann::json cues() const {
    return nlohmann::json::parse(
        succeed("troupe compile a.aml -I $S/samples/assets --format json"))["actors"][0]["cues"];
  }

  std::vector<double> word_starts() const {
    std::vector<double> starts;
    const nlohmann::json words = cues()[0]["action"]["words"];
    for (const nlohmann::json& word : words) starts.push_back(word["start"].get<double>());
    return starts;
  }

  static ::testing::Matcher<std::vector<double>> near(const std::vector<double>& starts, double within) {
    return ::testing::Pointwise(::testing::DoubleNear(within), starts);
  }

  const std::vector<double> sample_starts = {0.27, 0.44, 1.04};
};

TEST_F(OwnVoices, EveryKindOfRecordingGivesTheSameWordTimes) {
  write_speech("Good morning, Bob.", R"(audio="morning.ogg")");
  const std::vector<double> original = word_starts();
  EXPECT_THAT(original, near(sample_starts, 0.1));
  write_speech("Good morning, Bob.", R"(audio="a.wav")");
  for (const char* format :
       {"-ar 8000", "-c:a pcm_s24le -ar 44100", "-c:a pcm_f32le", "-ac 2", "-f mp3", "-f flac -ar 96000"}) {
    SCOPED_TRACE(format);
    ffmpeg(source_folder() / "samples/assets/morning.ogg",
           fmt::format("-y {} '{}'", format, (work / "a.wav").string()));
    EXPECT_THAT(word_starts(), near(original, 0.021));
  }
}

TEST_F(OwnVoices, EveryKindOfTimingsGivesTheSameWordTimes) {
  for (const std::string extension : {"TextGrid", "lab", "pho", "tsv", "json"}) {
    SCOPED_TRACE(extension);
    write_speech("Good morning, Bob.", fmt::format(R"(audio="morning.ogg" timings="morning.{}")", extension));
    // Rhubarb's shapes are too coarse to tell words by, so those are found in the sound.
    EXPECT_THAT(word_starts(), near(sample_starts, extension == "tsv" || extension == "json" ? 0.1 : 1e-6));
  }
}

TEST_F(OwnVoices, OtherToolsTimingsServeWithTheTextOrWithout) {
  work.write("whisper.json", R"({"text": "Good morning, Bob.", "segments": [{"start": 0.27, "end": 1.3,
    "text": "Good morning, Bob.", "words": [{"word": " Good", "start": 0.27, "end": 0.45},
    {"word": " morning", "start": 0.45, "end": 0.95}, {"word": " Bob", "start": 1.0, "end": 1.3}]}]})");
  work.write("polly.json", R"({"time": 270, "type": "word", "value": "Good"}
    {"time": 450, "type": "word", "value": "morning"}
    {"time": 1000, "type": "word", "value": "Bob"})");
  work.write("lines.srt", "1\n00:00:00,270 --> 00:00:01,300\nGood morning, Bob.\n");
  for (const std::string name : {"whisper.json", "polly.json", "morning.elevenlabs.json", "lines.srt"}) {
    for (const char* text : {"Good morning, Bob.", ""}) {
      SCOPED_TRACE(name + text);
      write_speech(text, fmt::format(R"(audio="morning.ogg" timings="{}")", name));
      // A subtitle leaves its later words to be found in the sound.
      EXPECT_THAT(word_starts(), name == "lines.srt"           ? near(sample_starts, 0.1)
                                 : name.starts_with("morning") ? near(sample_starts, 1e-6)
                                                               : near({0.27, 0.45, 1}, 1e-6));
    }
  }
  EXPECT_THAT(succeed(R"(cp $S/samples/assets/morning.ogg .
    echo '{"type": "say", "audio": "morning.ogg", "timings": "lines.srt"}' | troupe serve --clock manual)"),
              ::testing::HasSubstr(R"("summary":"\"Good morning, Bob.\"")"));
}

TEST_F(OwnVoices, TheRecordingIsWhatIsHeardAlsoFromACompiledProgram) {
  write_speech("Good morning, Bob.", R"(audio="morning.ogg" start_time="1s")");
  succeed(
      "cp $S/samples/assets/morning.ogg .; troupe render a.aml -o a.wav -o a.vtt\n"
      "troupe compile a.aml -o p.json; troupe render p.json -o p.wav -o p.vtt; cmp a.wav p.wav; cmp a.vtt "
      "p.vtt");
  const std::vector<float> heard = decoded_samples(work / "a.wav");
  ffmpeg(work / "morning.ogg", fmt::format("-ar 48000 '{}'", (work / "own.wav").string()));
  const std::vector<float> own = decoded_samples(work / "own.wav");
  const Eigen::Map<const Eigen::VectorXf> a(&heard.at(48'000), 60'000);
  const Eigen::Map<const Eigen::VectorXf> b(own.data(), 60'000);
  EXPECT_GT(a.normalized().dot(b.normalized()), 0.98F);
}

TEST_F(OwnVoices, AQuickCheckSynthesisesNothing) {
  EXPECT_EQ(
      succeed("troupe check --quick --strict $S/samples/recorded.aml; test ! -e $TROUPE_CACHE_DIR/speech\n"
              "troupe check --strict $S/samples/recorded.aml; test -e $TROUPE_CACHE_DIR/speech"),
      "");
}

TEST_F(OwnVoices, ATextFarTooLongForItsRecordingGetsAWarning) {
  write_speech("Good morning, Bob, and welcome to the annual meeting of the society of amateur beekeepers.",
               R"(audio="morning.ogg")");
  EXPECT_THAT(succeed("troupe check a.aml -I $S/samples/assets"),
              HasSubstr("far less speech [recording-mismatch]"));
}

TEST_F(OwnVoices, ANodBetweenSentencesFallsBetweenThemAndChangesNoSound) {
  for (const char* voice : {R"(id="s" voice="slt")", R"(id="s" lang="en-GB")"}) {
    write_speech("It is late. We should go.", voice);
    succeed("troupe render a.aml --to 1.5 -o plain.wav");
    write_speech(
        R"(It is late.<mark name="m"/> We should go.)", voice,
        body(track(
            R"(<GestureAction><Name>nod</Name><StartTime at="stroke">s.m</StartTime></GestureAction>)")));
    succeed("troupe render a.aml --to 1.5 -o marked.wav; cmp plain.wav marked.wav");
    const nlohmann::json both = cues();
    const double stroke = both[1]["points"]["stroke"].get<double>();
    EXPECT_GE(stroke + 1e-6, both[0]["action"]["words"][2]["end"].get<double>());
    EXPECT_LE(stroke - 1e-6, both[0]["action"]["words"][3]["start"].get<double>());
  }
}

TEST_F(OwnVoices, SubtitlesAreEscapedAndReadBack) {
  write_speech(R"(<sub alias="Good morning">&lt;b&gt; &amp; --&gt;</sub>, Bob.)",
               R"(audio="morning.ogg" timings="morning.TextGrid" start_time="61:01")");
  succeed("troupe render a.aml -I $S/samples/assets -o a.vtt -o a.srt");
  EXPECT_EQ(bytes_of("a.vtt"), "WEBVTT\n\n01:01:01.270 --> 01:01:02.440\n&lt;b&gt; &amp; --&gt;, Bob.\n\n");
  EXPECT_EQ(bytes_of("a.srt"), "1\n01:01:01,270 --> 01:01:02,440\n<\u2060b> & -\u2060->, Bob.\n\n");
  EXPECT_THAT(ffmpeg(work / "a.vtt", "-f ass -"),
              HasSubstr("1:01:01.27,1:01:02.44,Default,,0,0,0,,<b> & -->, Bob."));
}

class Subtitled : public Drawing {
 protected:
  void SetUp() override {
    Drawing::SetUp();
    work.write("a.aml", aml(R"(<FA><TTS audio="morning.ogg" timings="morning.TextGrid" start_time="1s">)"
                            R"(<Text>Good morning &amp; Bob.</Text></TTS></FA>)"));
  }

  void render(std::string_view flags) const {
    succeed(fmt::format("troupe render a.aml -I $S/samples/assets --size 192x108 --fps 10 {}", flags));
  }
};

TEST_F(Subtitled, ATrackIsInBothKindsOfVideo) {
  render("--from 0.5 --subtitles track -o a.mp4 -o a.webm");
  for (const char* name : {"a.mp4", "a.webm"}) {
    EXPECT_THAT(ffmpeg(work / name, "-copyts -map 0:s -f srt -"),
                ::testing::ContainsRegex("00:00:00,770 --> 00:00:02,000\n.*Good morning & Bob"));
  }
}

TEST_F(Subtitled, BurntWordsShowOnlyWhileTheyAreSaid) {
  render("-o plain.gif --to 1.5");
  render("-o burnt.gif --to 1.5 --subtitles burn");
  const auto foot = [&](const char* name) {
    return ffmpeg(work / name,
                  "-vf fps=10,crop=100:14:46:85,scale=1:1:flags=area -pix_fmt gray -f rawvideo -");
  };
  const std::string plain = foot("plain.gif");
  const std::string burnt = foot("burnt.gif");
  ASSERT_EQ(burnt.size(), 15U);
  for (std::size_t frame = 0; frame < burnt.size(); ++frame) {
    const int change = static_cast<std::uint8_t>(plain.at(frame)) - static_cast<std::uint8_t>(burnt[frame]);
    EXPECT_EQ(std::abs(change) > 10, frame >= 13) << frame;
  }
}

TEST_F(Subtitled, ACharacterThatNoFontHasIsRefused) {
  // Unicode will never give U+FDD0 a letter.
  work.write("a.aml", aml("<FA><TTS><Text><sub alias='hello'>\uFDD0</sub></Text></TTS></FA>"));
  const Outcome outcome = run("troupe render a.aml --subtitles burn -o a.mp4");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("(U+FDD0), since no installed font has it"));
}

}  // namespace
}  // namespace troupe::testing

#include "runtime/sound/alignment.h"

#include <gmock/gmock.h>
#include <algorithm>
#include <random>
#include <ranges>

#include "runtime/formats/timing_file.h"
#include "runtime/sound/recorded_speech.h"
#include "runtime/sound/sound_file.h"
#include "runtime/sound/word_labels.h"
#include "runtime/speech/synthesiser.h"
#include "tests/support/ffmpeg_tools.h"
#include "tests/support/places.h"

namespace troupe {
namespace {

using namespace std::chrono_literals;

class Aligning : public ::testing::Test {
 protected:
  Utterance said(const std::string& voice, const std::string& text, std::vector<Pause> pauses = {}) const {
    return *voices.speak({text, std::move(pauses), voice});
  }

  /// Through FFmpeg's filters.
  Sound filtered(const Sound& sound, const std::string& filters) const {
    const Path raw =
        scratch.write("raw", {reinterpret_cast<const char*>(sound.samples.data()), 4 * sound.samples.size()});
    return *read_sound(
        testing::output_of_tool(fmt::format("ffmpeg -nostdin -v error -f f32le -ar {} -i '{}' -af {} -f au -",
                                            sound.rate, raw.string(), filters)));
  }

  /// Prints the figures that the manual quotes. `starts` are in seconds, and the limits in milliseconds.
  static void expect_starts(const std::string& what, const Utterance& model, const Sound& recording,
                            const std::vector<double>& starts, double median, double worst) {
    SCOPED_TRACE(what);
    const Alignment aligned = align_to_sound(model, recording)->value();
    EXPECT_TRUE(aligned.sounds_alike);
    ASSERT_EQ(aligned.timing.words.size(), starts.size());
    std::vector<double> errors;
    errors.reserve(starts.size());
    for (const TimedWord& word : aligned.timing.words)
      errors.push_back(1000 * std::abs(to_seconds(word.start) - starts[errors.size()]));
    std::ranges::sort(errors);
    const double middle = (errors[errors.size() / 2] + errors[(errors.size() - 1) / 2]) / 2;
    fmt::print("{}: {} words, median {:.0f} ms, worst {:.0f} ms\n", what, errors.size(), middle,
               errors.back());
    EXPECT_LE(middle, median);
    EXPECT_LE(errors.back(), worst);
    Time reached{};
    for (const TimedViseme& timed : aligned.timing.visemes) {
      EXPECT_GE(timed.start, std::exchange(reached, timed.end));
      EXPECT_GT(timed.end, timed.start);
    }
    EXPECT_GE(aligned.timing.visemes.size(), model.timing.visemes.size() * 9 / 10);
  }

  static std::vector<double> starts_of(const Utterance& utterance, double speed = 1, double delay = 0) {
    std::vector<double> starts;
    starts.reserve(utterance.timing.words.size());
    for (const TimedWord& word : utterance.timing.words)
      starts.push_back(to_seconds(word.start) / speed + delay);
    return starts;
  }

  /// As the compiler times a recording whose text is that of its labels.
  RecordedTiming timed_by(std::vector<Label> words, const Sound& recording) const {
    SpeechLabels labels{.words = std::move(words)};
    end_with_recording(labels, extent_of(recording));
    return *time_recorded_speech({SpeechRequest{.text = text_of_labels(labels.words), .voice = "slt"}, labels,
                                  extent_of(recording), [&] { return Result(recording); }},
                                 voices);
  }

  std::vector<Label> labels_of(const Utterance& real, Time delay = {}) const {
    std::vector<Label> labels;
    labels.reserve(real.timing.words.size());
    for (const TimedWord& word : real.timing.words) {
      labels.push_back({english.substr(word.offset, word.length), word.start + delay, word.end + delay,
                        static_cast<int>(labels.size()) + 1});
    }
    return labels;
  }

  /// The share of the time of the true shapes in which the lips have that shape, in per cent.
  static int share_right(std::span<const TimedViseme> lips, std::span<const TimedViseme> truth) {
    Time right{};
    Time all{};
    for (const TimedViseme& one : truth) {
      all += one.end - one.start;
      for (const TimedViseme& other : lips) {
        if (one.viseme == other.viseme)
          right += std::max(std::min(one.end, other.end) - std::max(one.start, other.start), Time());
      }
    }
    return static_cast<int>(100 * right / all);
  }

  const std::string english =
      "Before the market opened, a young baker carried twelve warm loaves across the bridge to his uncle.";
  testing::ScratchFolder scratch;
  SynthesisedVoices voices{testing::program_folder() / "troupe-voice", CacheSettings{scratch / "cache"}};
};

TEST_F(Aligning, FindsThePublishedWordStartsOfRealSpeakers) {
  const Path folder = testing::corpus_folder() / "speech";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no corpus";
  // From arctic_a0009_phone.lab and bobby_words.TextGrid.
  const std::map<std::string, std::vector<double>> labelled = {
      {"arctic_a0009", {0.13, 0.27, 0.595, 1.14, 1.28, 1.575, 1.995, 2.34, 2.485}},
      {"bobby", {0.0647, 0.4116, 0.6577, 0.7408}}};
  for (const auto& [name, starts] : labelled) {
    for (const std::string voice : {"slt", "rms", "en-gb+woman", "en-gb+man"}) {
      expect_starts(fmt::format("{} by {}", name, voice),
                    said(voice, testing::read_file(folder / (name + ".txt"))),
                    *read_sound(testing::read_file(folder / (name + ".wav"))), starts, 50, 120);
    }
  }
}

TEST_F(Aligning, FollowsOtherVoicesAtOtherSpeedsThroughPausesThatTheTextLacks) {
  const std::string german =
      "Im Herbst fliegen die meisten Vögel nach Süden, aber die Amsel bleibt bei uns im Garten.";
  const std::string french =
      "Nous avons marché pendant deux heures, puis la pluie est tombée sur le petit village.";
  const std::string russian = "Вчера мы долго гуляли по городу, а потом пили чай у моего старого друга.";
  const std::vector<std::tuple<std::string, std::string, std::string, double>> cases = {
      {english, "awb", "slt", 1},          {english, "kal16", "slt", 1.5},
      {english, "slt+child", "rms", 0.6},  {english, "rms", "en-gb+woman", 1},
      {german, "de+child", "de+man", 1.3}, {french, "fr+man", "fr+woman", 0.75},
      {russian, "ru+woman", "ru+man", 1.2}};
  for (const auto& [text, speaker, voice, speed] : cases) {
    const Utterance real = said(speaker, text, {{0, 2s}, {text.find(' ', 45) + 1, 700ms}, {text.size(), 1s}});
    // The filter that keeps the pitch moves sounds by up to 20 ms itself.
    const Sound sound = speed == 1 ? real.sound : filtered(real.sound, fmt::format("atempo={}", speed));
    expect_starts(fmt::format("{} at {} by {}", speaker, speed, voice), said(voice, text), sound,
                  starts_of(real, speed), 40, 200);
  }
}

TEST_F(Aligning, HearsThroughNoiseEchoAndATelephone) {
  const Utterance real = said("rms", english, {{0, 1s}});
  const Utterance model = said("slt", english);
  Sound noisy = real.sound;
  std::mt19937 random(1);
  for (float& sample : noisy.samples) sample += 0.03F * (static_cast<float>(random() % 2001) / 1000 - 1);
  expect_starts("noise", model, noisy, starts_of(real), 30, 200);
  expect_starts("echo", model, filtered(real.sound, "'aecho=0.8:0.8:23|41|67:0.4|0.3|0.2'"), starts_of(real),
                30, 200);
  expect_starts("telephone", model, filtered(real.sound, "highpass=300,volume=0.05,aresample=8000"),
                starts_of(real), 30, 200);
}

TEST_F(Aligning, StaysInStepThroughALongRecordingAndGivesTheSameTwice) {
  const std::vector<std::string> words = {"the",   "river", "seven", "old",   "boats", "carry",
                                          "under", "a",     "small", "green", "house", "people",
                                          "walk",  "and",   "sing,", "today."};
  std::mt19937 random(1);
  std::string text;
  for (int i = 0; i < 160; ++i) text += words[random() % words.size()] + ' ';
  const Utterance real = said("en-gb+man", text, {{0, 20s}, {text.find(' ', 300) + 1, 30s}});
  const Utterance model = said("kal16", text);
  expect_starts("two minutes", model, real.sound, starts_of(real), 30, 250);
  EXPECT_EQ(align_to_sound(model, real.sound)->value().timing,
            align_to_sound(model, real.sound)->value().timing);
}

TEST_F(Aligning, NoticesAnotherText) {
  const Utterance model =
      said("slt", "Nobody knew why the clock in the kitchen had stopped at noon on every Sunday in June.");
  EXPECT_FALSE(align_to_sound(model, said("rms", english).sound)->value().sounds_alike);
  EXPECT_FALSE(*align_to_sound(model, said("rms", "Yes.").sound));
  EXPECT_FALSE(*align_to_sound(model, Sound{8000, {0.5F}}));
}

TEST_F(Aligning, FindsTheSampleWordsByEachToolsTimings) {
  const Path folder = testing::source_folder() / "samples/assets";
  const Sound recording = *read_sound(testing::read_file(folder / "morning.ogg"));
  for (const std::string kind :
       {"whisper.json", "elevenlabs.json", "polly.marks", "azure.json", "srt", "vtt"}) {
    SCOPED_TRACE(kind);
    const Path path = folder / ("morning." + kind);
    const std::vector<Label> labels = read_timings(path, testing::read_file(path))->labels.words;
    EXPECT_EQ(text_of_labels(labels), "Good morning, Bob.");
    const RecordedTiming found = timed_by(labels, recording);
    EXPECT_EQ(found.doubt, std::nullopt);
    // As the synthesiser gave them. Whisper's first word starts at 0, and subtitles do not time the second.
    EXPECT_NEAR(to_seconds(found.timing.words.at(0).start), 0.27, 0.02);
    EXPECT_NEAR(to_seconds(found.timing.visemes.at(0).start), 0.27, 0.02);
    EXPECT_NEAR(to_seconds(found.timing.words.at(1).start), 0.44, kind.size() == 3 ? 0.08 : 1e-6);
  }
}

TEST_F(Aligning, MovesLipsAsWellByRoughLabelsAsByNone) {
  const Utterance real = said("rms", english, {{0, 1s}, {english.find("across"), 900ms}});
  const std::vector<Label> exact = labels_of(real);
  // As a transcriber gives them: up to 120 ms out, and with each silence inside a word.
  std::vector<Label> rough = exact;
  std::mt19937 random(1);
  rough.front().start = {};
  for (std::size_t i = 1; i < rough.size(); ++i) {
    const Time moved = exact[i].start + std::chrono::milliseconds(random() % 241) - 120ms;
    rough[i - 1].end = rough[i].start = std::max<Time>(moved, rough[i - 1].start + 20ms);
  }
  const std::vector<Label> cue = {{english, 500ms, real.timing.length + 1s}};
  const int unlabelled = share_right(align_to_sound(said("slt", english), real.sound)->value().timing.visemes,
                                     real.timing.visemes);
  fmt::print("no labels: {}% right\n", unlabelled);
  for (const auto& [what, labels] :
       {std::pair("exact words", exact), {"rough words", rough}, {"one cue", cue}}) {
    const RecordedTiming found = timed_by(labels, real.sound);
    const int share = share_right(found.timing.visemes, real.timing.visemes);
    fmt::print("{}: {}% right\n", what, share);
    EXPECT_EQ(found.doubt, std::nullopt) << what;
    EXPECT_GE(share, unlabelled - 5) << what;
    EXPECT_GE(found.timing.visemes.front().start, 950ms) << what;
  }
}

TEST_F(Aligning, LeavesAnotherSpeakerOutsideTheCuesAlone) {
  Sound recording = said("rms", "Nobody knew why the clock in the kitchen had stopped.", {{53, 1s}}).sound;
  const Time delay = from_seconds(static_cast<double>(recording.samples.size()) / recording.rate);
  const Utterance real = said("rms", english);
  recording.samples.insert(recording.samples.end(), real.sound.samples.begin(), real.sound.samples.end());
  const RecordedTiming found = timed_by({{english, delay, delay + real.timing.length}}, recording);
  EXPECT_EQ(found.doubt, std::nullopt);
  for (std::size_t i = 0; const double start : starts_of(real, 1, to_seconds(delay)))
    EXPECT_NEAR(to_seconds(found.timing.words.at(i++).start), start, 0.13) << i;
}

TEST_F(Aligning, ReportsLabelsThatHaveGoneAstray) {
  const Utterance real = said("rms", english, {{english.size(), 2s}});
  // A cut was made in the recording after it was transcribed.
  std::vector<Label> cut = labels_of(real);
  std::ranges::copy(labels_of(real, 1s) | std::views::drop(10), cut.begin() + 10);
  const RecordedTiming found = timed_by(cut, real.sound);
  EXPECT_THAT(found.doubt.value_or(""), ::testing::StartsWith("word 11 is heard at"));
  EXPECT_EQ(found.doubted_line, 11);
  EXPECT_NEAR(to_seconds(found.timing.words.back().start), to_seconds(real.timing.words.back().start), 0.1);
  const Sound other =
      said("rms", "Nobody knew why the clock in the kitchen had stopped at noon on every Sunday in June.")
          .sound;
  EXPECT_EQ(timed_by(labels_of(real), other).doubt, "the recording does not sound like the text");
}

TEST_F(Aligning, FindsWordsAmongPublishedPhones) {
  const Path path = testing::corpus_folder() / "speech/arctic_a0009_phone.lab";
  if (!std::filesystem::exists(path)) GTEST_SKIP() << "no corpus";
  const SpeechTiming model = said("rms", "He turned sharply, and faced Gregson across the table.").timing;
  const Alignment aligned =
      align_to_phones(model, read_timings(path, testing::read_file(path))->labels).value();
  for (std::size_t i = 0; const double start : {0.13, 0.27, 0.595, 1.14, 1.28, 1.575, 1.995, 2.34, 2.485})
    EXPECT_NEAR(to_seconds(aligned.timing.words.at(i++).start), start, 1e-6);
}

}  // namespace
}  // namespace troupe

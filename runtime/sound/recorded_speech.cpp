#include "runtime/sound/recorded_speech.h"

#include <fmt/core.h>

#include "runtime/base/map_to_vector.h"
#include "runtime/base/time_text.h"
#include "runtime/sound/alignment.h"
#include "runtime/sound/heard_lips.h"
#include "runtime/sound/word_labels.h"
#include "runtime/speech/retiming.h"
#include "runtime/speech/voice_choice.h"
#include "runtime/speech/word_matching.h"

namespace troupe {
namespace {

struct FitRules {
  static constexpr Time overrun = std::chrono::milliseconds(250);    ///< Of lips past the recording's end.
  static constexpr Time shortfall = std::chrono::milliseconds(500);  ///< Of lips before its last sound, and
  static constexpr double least_share = 0.7;                         ///< as a share of the time until then.
  static constexpr double pace = 2.2;  ///< How many times slower or faster than the model a speaker may be.
};

std::optional<std::string> doubt_of(const std::optional<Alignment>& aligned, const SpeechTiming& model,
                                    std::string_view source) {
  const Time usual = model.words.back().end - model.words.front().start;
  if (!aligned || aligned->pace < 1 / FitRules::pace)
    return fmt::format("the text takes about {} to say, and {} far less speech", format_time(usual), source);
  if (aligned->pace > FitRules::pace)
    return fmt::format("the text takes about {} to say, and {} far more speech", format_time(usual), source);
  if (!aligned->sounds_alike) return "the recording does not sound like the text";
  return std::nullopt;
}

/// A plain, basic voice serves as well for this, and gives the same times whatever is installed.
Result<Utterance> model_reading(const SpeechRequest& text, const Voices& voices) {
  return voices.speak({.text = text.text,
                       .pauses = text.pauses,
                       .voice = basic_voice_like(text.voice),
                       .pronunciations = text.pronunciations});
}

/// The text as its voice reads it, moved to the times of the real speech as well as they can be found.
Result<RecordedTiming> aligned_reading(const RecordedSpeech& speech, const Voices& voices) {
  const Result<Utterance> model = model_reading(*speech.text, voices);
  if (!model) return model.error();
  if (!speech.extent && speech.labels->phones.empty()) return RecordedTiming{model->timing};
  const bool is_estimate = model->sound.samples.empty();
  std::optional<Alignment> aligned;
  std::optional<std::string> doubt;
  if (speech.labels && !speech.labels->phones.empty()) {
    aligned = align_to_phones(model->timing, *speech.labels);
    if (!is_estimate) doubt = doubt_of(aligned, model->timing, "the timings hold");
  } else if (speech.extent->last_heard == Time()) {
    doubt = "the recording is silent";
  } else if (!is_estimate) {
    const Result<Sound> recording = speech.load();
    if (!recording) return recording.error();
    Result<std::optional<Alignment>> found = align_to_sound(*model, *recording);
    if (!found) return found.error();
    aligned = std::move(*found);
    doubt = doubt_of(aligned, model->timing, "the recording holds");
  }
  if (aligned) return RecordedTiming{std::move(aligned->timing), doubt};
  const SoundExtent extent =
      speech.extent.value_or(SoundExtent{speech.labels ? speech.labels->length : Time()});
  const Time end = extent.last_heard > Time() ? extent.last_heard : extent.length;
  return RecordedTiming{stretched_over(model->timing, extent.first_heard, end), doubt};
}

/// The lips are found in the sound, near the labels of their words.
Result<RecordedTiming> aligned_to_labels(const RecordedSpeech& speech, const Utterance& model,
                                         const LabelledWords& labelled) {
  const Result<Sound> recording = speech.load();
  if (!recording) return recording.error();
  const std::vector<TimeWindow> windows =
      map_to_vector(labelled.labels, [](const WordLabel& each) { return each.window; });
  Result<std::optional<Alignment>> found = align_to_sound(model, *recording, windows);
  if (!found) return found.error();
  std::optional<Alignment>& aligned = *found;
  if (aligned && aligned->stray_word) {
    const TimedWord word = aligned->timing.words[*aligned->stray_word];
    const WordLabel& label = labelled.labels[*aligned->stray_word];
    return RecordedTiming{std::move(aligned->timing),
                          fmt::format("word {} is heard at {}, but the timings have it between {} and {}",
                                      *aligned->stray_word + 1, format_time(word.start),
                                      format_time(label.window.start), format_time(label.window.end)),
                          label.line};
  }
  // Labels vouch for a pace, but not for the recording being theirs.
  if (!aligned || !aligned->sounds_alike)
    return RecordedTiming{with_word_times(model.timing, labelled.words),
                          doubt_of(aligned, model.timing, "the recording holds")};
  aligned->timing.words = heard_within_labels(aligned->timing.words, labelled.labels);
  return RecordedTiming{std::move(aligned->timing)};
}

Result<RecordedTiming> time_labelled_text(const RecordedSpeech& speech, const Voices& voices) {
  const std::string& text = speech.text->text;
  const bool has_lips = !speech.labels->visemes.empty();
  // With both words and lips at hand, no voice need be able to read the text.
  Result<Utterance> model = Utterance{{.words = has_lips ? words_of_text(text) : std::vector<TimedWord>()}};
  if (model->timing.words.empty()) model = model_reading(*speech.text, voices);
  if (!model) return model.error();
  const LabelledWords labelled = label_words(text, model->timing.words, speech.labels->words);
  RecordedTiming spread{with_word_times(model->timing, labelled.words)};
  if (!labelled.agree) {
    spread.doubt = "most words of the text are not those of the timings";
    spread.doubted_line = speech.labels->words.front().line;
  } else if (speech.extent && speech.extent->last_heard == Time()) {
    spread.doubt = "the recording is silent";
  } else if (speech.extent && !has_lips && !model->sound.samples.empty()) {
    return aligned_to_labels(speech, *model, labelled);
  }
  return spread;
}

Result<RecordedTiming> time_text(const RecordedSpeech& speech, const Voices& voices) {
  return speech.labels && !speech.labels->words.empty() ? time_labelled_text(speech, voices)
                                                        : aligned_reading(speech, voices);
}

}  // namespace

Result<RecordedTiming> time_recorded_speech(const RecordedSpeech& speech, const Voices& voices) {
  Result<RecordedTiming> found = speech.text ? time_text(speech, voices) : RecordedTiming();
  if (!found) return found;
  SpeechTiming& timing = found->timing;
  for (TimedWord& word : timing.words) word.accent.reset();  // Those were the other voice's.
  const std::optional<SpeechLabels>& labels = speech.labels;
  if (labels && (!labels->visemes.empty() || labels->words.empty())) timing.visemes = labels->visemes;
  if (!speech.text && speech.extent && timing.visemes.empty()) {
    const Result<Sound> recording = speech.load();
    Result<std::vector<TimedViseme>> heard = recording ? lips_of_sound(*recording) : recording.error();
    if (!heard) return heard.error();
    timing.visemes = std::move(*heard);
  }
  timing.length = speech.extent ? speech.extent->length : labels->length;
  if (labels) timing.length = std::max(timing.length, labels->spoken_end());
  return found;
}

std::optional<std::string> misfit_of(Time spoken_end, const SoundExtent& recording) {
  if (spoken_end > recording.length + FitRules::overrun) {
    return fmt::format("the lips move until {}, but the recording lasts {}", format_time(spoken_end),
                       format_time(recording.length));
  }
  if (spoken_end + FitRules::shortfall < recording.last_heard &&
      spoken_end < scaled(recording.last_heard, FitRules::least_share)) {
    return fmt::format("the lips stop at {}, but the recording is heard until {}", format_time(spoken_end),
                       format_time(recording.last_heard));
  }
  return std::nullopt;
}

}  // namespace troupe

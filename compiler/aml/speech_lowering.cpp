#include <fmt/core.h>

#include "compiler/aml/lowering.h"
#include "compiler/aml/mood_lowering.h"
#include "compiler/aml/speech_files.h"
#include "compiler/aml/spoken_text.h"
#include "compiler/aml/voice_lowering.h"
#include "compiler/aml/wording_checks.h"
#include "runtime/base/limits.h"
#include "runtime/base/parallel.h"
#include "runtime/base/text.h"
#include "runtime/motion/mood.h"
#include "runtime/motion/plan.h"
#include "runtime/program/characters.h"
#include "runtime/sound/word_labels.h"
#include "runtime/speech/formatting.h"
#include "runtime/speech/laughter.h"
#include "runtime/speech/prompt.h"

namespace troupe {
namespace {

constexpr Time emotion_onset = std::chrono::milliseconds(300);
constexpr Time emotion_decay = std::chrono::milliseconds(400);

struct PendingSpeech {
  const XmlElement* tts;
  const XmlElement* text;
  SpokenText spoken;
  std::optional<SpeechFiles> files;  ///< Where it is recorded, and not synthesised.
  std::optional<Result<RecordedTiming>> timed;
  std::deque<XmlElement> implied_tags;  ///< For the line's `emotion`, and for emoji.
  bool is_wordless = false;
};

void add_implied_emotion(const XmlValue& name, std::size_t offset, PendingSpeech& speech) {
  const XmlElement& tag = speech.implied_tags.emplace_back(
      XmlElement{.name = "emotion", .name_span = name.span, .attributes = {{"name", name.span, name}}});
  std::vector<SpokenTag>& tags = speech.spoken.tags;
  tags.insert(std::ranges::lower_bound(tags, offset, {}, &SpokenTag::offset), {&tag, offset});
}

/// The author's own emotion goes before any emoji's.
void act_faces(const Reading& reading, PendingSpeech& speech) {
  const std::vector<SpokenTag>& tags = speech.spoken.tags;
  if (std::ranges::any_of(tags, [](const SpokenTag& tag) { return tag.element->name == "emotion"; })) return;
  for (const SpokenEmotion& emotion : emotions_of_faces(reading))
    add_implied_emotion({emotion.name, speech.text->name_span}, emotion.offset, speech);
}

void read_text(PendingSpeech& speech, Diagnostics& diagnostics) {
  const SpeechRequest& request = speech.spoken.request;
  const Result<Reading> reading = reading_of(request);
  if (!reading) return;
  act_faces(*reading, speech);
  speech.is_wordless = !speech.files && reading->words.empty() &&
                       !has_words(request.text, request.voice, !speech.spoken.commands.empty());
  if (speech.files || reading->left_out.empty()) return;
  const XmlValue& content = speech.text->content;
  const std::string sign =
      request.text.substr(reading->left_out.front().offset, reading->left_out.front().length);
  const std::size_t at = text_of(content.span).find(sign);
  diagnostics
      .report(Code::unspoken_sign,
              at == std::string_view::npos
                  ? speech.text->name_span
                  : Span{content.span.file, content.span.begin + at, content.span.begin + at + sign.size()},
              fmt::format("'{}' has no reading in this language, and is not spoken", excerpt(sign)))
      .hint("write it in words, or give it a pronunciation with <Say> or <sub>");
}

/// All that the request holds besides its words.
void direct_speech(const std::string& voice, PendingSpeech& speech, Lowering& lowering) {
  const XmlElement& tts = *speech.tts;
  SpeechRequest& request = speech.spoken.request;
  Speaker speaker = lowering.performer().speaker;
  speaker.pronunciations.insert(speaker.pronunciations.begin(), lowering.pronunciations.begin(),
                                lowering.pronunciations.end());
  SpeechRequest usual = speaker.request_for(request.text, voice);
  request.voice = voice;
  request.delivery = usual.delivery.with(delivery_of(tts));
  request.pronunciations = std::move(usual.pronunciations);
  request.duration = tts.time("duration");
  if (!request.duration) request.duration = lowering.fits.length_of(tts.name_span, lowering.actor.index);
  read_text(speech, lowering.diagnostics);
  for (const SpokenTag& tag : speech.spoken.tags) {
    if (tag.element->name == "emotion")
      request.emotions.push_back({tag.offset, lower_case(Path(tag.element->text_or("name")).stem().string()),
                                  tag.element->number_or("intensity", 1)});
  }
  if (const std::optional<SpokenEmotion> mood = speech.files ? std::nullopt : mood_heard_in(tts, lowering))
    colour_by_mood(*mood, request);
  for (const SpokenTag& tag : speech.spoken.tags) {
    if (tag.element->name == "laugh") mark_laugh(tag.offset, request);
  }
  if (!request.duration && !speech.files)
    request.duration = lowering.options.matched_speech.length_of(lowering.performer().id, request);
}

void refuse_what_cannot_change(const XmlElement& tts, Diagnostics& diagnostics) {
  const bool is_recorded = tts.value("audio") != nullptr;
  for (const char* name : {"rate", "pitch", "duration"}) {
    if (const XmlValue* value = is_recorded ? tts.value(name) : nullptr)
      diagnostics.report(Code::conflicting_values, value->span,
                         fmt::format("a recording is played as it is, so it takes no '{}'", name));
  }
  if (const XmlValue* rate = tts.value("rate");
      rate != nullptr && !is_recorded && tts.value("duration") != nullptr)
    diagnostics.report(Code::conflicting_values, rate->span,
                       "this speech has both a 'rate' and a 'duration'; keep one");
}

/// Its request has a voice only if it is fit to be spoken.
PendingSpeech prepare_speech(const SpeechSource& source, const SearchPath& folders, Lowering& lowering) {
  const XmlElement& tts = *source.element;
  const XmlElement* text = source.text;
  lowering.actor = source.actor;
  if (text == nullptr || tts.faulty) return {&tts};
  if (tts.text_or("mode") == "plain" && !text->children.empty()) {
    lowering.diagnostics
        .report(Code::tags_in_plain_text, text->children.front().name_span,
                "this text is declared plain, but holds tags; they are obeyed")
        .fix(tts.value("mode")->span, "annotated", true);
  }
  PendingSpeech speech{&tts, text, read_spoken_text(*text, lowering.commands)};
  // `value` would also find an <emotion> in the text.
  if (const XmlAttribute* emotion = tts.attribute("emotion"); emotion != nullptr && emotion->value.valid)
    add_implied_emotion(emotion->value, 0, speech);
  refuse_what_cannot_change(tts, lowering.diagnostics);
  const std::string voice =
      tts.value("audio") != nullptr ? voice_of(tts, lowering) : speaking_voice_of(tts, lowering);
  const XmlValue* timings = tts.value("timings");
  if (const XmlValue* audio = tts.value("audio")) {
    speech.files = load_speech_files(audio, timings, folders, lowering);
    if (!speech.files) return speech;
    if (const auto& labels = speech.files->speech.labels; labels && trim(speech.spoken.request.text).empty())
      speech.spoken.request.text += text_of_labels(labels->words);
  } else if (timings != nullptr) {
    lowering.diagnostics
        .report(Code::missing_attribute, timings->span,
                "timings are those of a recording, and there is no 'audio'")
        .hint("a <SpeechTrack> moves the lips with no sound");
    return speech;
  }
  direct_speech(voice, speech, lowering);
  if (!voice.empty() && !speech.files) check_wording(tts, *text, lowering);
  // With no text, the lips follow the timings alone, or else the sound.
  if (speech.files && !speech.spoken.request.text.empty()) speech.files->speech.text = speech.spoken.request;
  return speech;
}

Result<RecordedTiming> time_speech(const PendingSpeech& speech, const Voices& voices) {
  if (speech.is_wordless) return RecordedTiming{{speech.spoken.request.duration.value_or(wordless_line)}};
  // A text past the limit is left for the voices to refuse.
  if (speech.files && count_code_points(speech.spoken.request.text) <= limits::utterance_characters)
    return time_recorded_speech(speech.files->speech, voices);
  Result<SpeechTiming> timing = voices.time(speech.spoken.request);
  if (!timing) return timing.error();
  return RecordedTiming{std::move(*timing)};
}

std::optional<Path> side_output(const XmlElement& tts, std::string_view extension, Lowering& lowering) {
  const std::string attribute = fmt::format("output_{}", extension.substr(1));
  const XmlValue* name = tts.value(attribute);
  if (name == nullptr || name->text.empty() || lower_case(name->text) == "none") return std::nullopt;
  Path path = lowering.root_folder / lowering.assets.search().path_of(name->text);
  if (!path.has_extension()) path += extension;
  if (extension_of(path) == extension) return path;
  lowering.diagnostics.report(Code::bad_value, name->span,
                              fmt::format("{} must end in {}", attribute, extension));
  return std::nullopt;
}

Time time_of_tag(const SpokenTag& tag, const SpeechTiming& timing) {
  return time_at_offset(timing, tag.offset, tag.before_pause);
}

std::vector<Mark> marks_of(const PendingSpeech& speech, Diagnostics& diagnostics) {
  std::vector<Mark> marks;
  std::set<std::string> names;
  for (const SpokenTag& tag : speech.spoken.tags) {
    if (tag.element->name != "mark") continue;
    const XmlValue& name = *tag.element->value("name");
    if (find_name(point_names, lower_case(name.text))) {
      diagnostics.report(Code::duplicate_id, name.span,
                         fmt::format("every cue has a point '{}', so a mark needs another name", name.text));
    } else if (!names.insert(name.text).second) {
      diagnostics.report(Code::duplicate_id, name.span,
                         fmt::format("this speech already has a mark '{}'", name.text));
    }
    marks.push_back({name.text, time_of_tag(tag, (*speech.timed)->timing)});
  }
  for (const auto& [command, offset] : speech.spoken.commands)
    marks.push_back({command, time_at_offset((*speech.timed)->timing, offset, true)});
  return marks;
}

std::optional<Action> speech_of(const PendingSpeech& speech, Lowering& lowering) {
  if (!speech.timed) return std::nullopt;
  const XmlElement& tts = *speech.tts;
  if (!*speech.timed) {
    const Error& error = speech.timed->error();
    const XmlElement& text = *speech.text;
    lowering.diagnostics.report(error.fault == Fault::machine ? Code::speech_failed : Code::unspeakable_text,
                                text_of(text.content.span).empty() ? text.name_span : text.content.span,
                                error.message);
    return std::nullopt;
  }
  lowering.assets.need_standard_faces(tts.name_span);
  if (speech.files) report_doubt(*speech.files, **speech.timed, lowering);
  const bool has_text = speech.files ? speech.files->speech.text.has_value() : !speech.is_wordless;
  return SpeechAction{.request = has_text ? std::optional(speech.spoken.request) : std::nullopt,
                      .aliases = speech.spoken.aliases,
                      .timing = (*speech.timed)->timing,
                      .marks = marks_of(speech, lowering.diagnostics),
                      .recording = speech.files ? speech.files->recording : std::nullopt,
                      .output_fap = side_output(tts, ".fap", lowering),
                      .output_wav = side_output(tts, ".wav", lowering)};
}

/// The library's gesture, with a stroke on each note of the laugh.
std::optional<Action> laugh_action(const XmlElement& tag, const SearchPath& folders, Lowering& lowering) {
  const auto gesture = lowering.assets.gesture({"laugh", tag.name_span}, folders);
  if (!gesture) return std::nullopt;
  Time round{};
  for (const KeyPose& key : lowering.assets.library().gestures[*gesture].stroke) round += key.duration;
  const double speed = std::clamp(to_seconds(round) / to_seconds(laugh_rhythm.note), 0.5, 2.0);
  return GestureAction{.gesture = *gesture, .manner = {.speed = speed, .repeats = laugh_rhythm.notes}};
}

/// What a tag asks for, if it is to last for `length`.
std::optional<Action> tag_action(const XmlElement& tag, Time length, Lowering& lowering) {
  const SearchPath folders = lowering.search_path(tag);
  if (tag.name == "laugh") return laugh_action(tag, folders, lowering);
  if (tag.name == "gaze") {
    Target target;
    return lowering.read_target(*tag.value("at"), target)
               ? std::optional<Action>(GazeAction{target, 1, length})
               : std::nullopt;
  }
  if (tag.name == "gesture") {
    const auto gesture = lowering.assets.gesture(*tag.value("name"), folders);
    return gesture ? std::optional<Action>(
                         GestureAction{*gesture, *find_name(hands_names, tag.text_or("hand", "right"))})
                   : std::nullopt;
  }
  const auto expression = lowering.assets.expression(*tag.value("name"), folders);
  if (!expression) return std::nullopt;
  const float intensity = tag.number_or("intensity", 1);
  const Time hold = std::max(length - emotion_decay / 2, Time());
  return ExpressionAction{*expression,
                          {{Shape::log, emotion_onset, intensity},
                           {Shape::linear, hold, intensity},
                           {Shape::linear, emotion_decay, 0}}};
}

/// Lets each gesture of one speech take over from the one before, hurrying if that has yet to make its
/// stroke.
class GestureRelay {
 public:
  void pass_to(Cue& cue, Time stroke, const Library& library) {
    auto* gesture = std::get_if<GestureAction>(&cue.action);
    if (gesture == nullptr) return;
    if (last_stroke_) {
      const double needed = to_seconds(phases_of(cue.action, library, {})[Point::stroke]);
      gesture->manner.speed *=
          std::clamp(needed / std::max(to_seconds(stroke - *last_stroke_), 0.01), 1.0, most_haste);
    }
    const Phases phases = phases_of(cue.action, library, {});
    const Time start = stroke - phases[Point::stroke];
    cue.priority = priority_ = start < last_end_ ? priority_ + priority_step : cue.priority;
    last_stroke_ = stroke;
    last_end_ = std::max(last_end_, start + phases[Point::end]);
  }

 private:
  static constexpr double most_haste = 1.4;
  static constexpr double priority_step = 1e-9;

  std::optional<Time> last_stroke_;
  Time last_end_ = Time::min();
  double priority_ = 0;
};

/// Each tag's stroke falls on its word. An emotion or a gaze lasts until the next, or the end of the speech.
void add_tag_cues(const PendingSpeech& speech, std::size_t speech_cue, Track& track, Lowering& lowering) {
  const SpeechTiming timing = speech.timed && *speech.timed ? (*speech.timed)->timing : SpeechTiming();
  const std::vector<SpokenTag>& tags = speech.spoken.tags;
  GestureRelay relay;
  for (auto tag = tags.begin(); tag != tags.end(); ++tag) {
    if (tag->element->name == "mark" || (tag->element->name == "laugh" && !lowering.performer().has_body))
      continue;
    const auto next = std::find_if(tag + 1, tags.end(), [&](const SpokenTag& later) {
      return later.element->name == tag->element->name;
    });
    const Time time = time_of_tag(*tag, timing);
    const Time until = next != tags.end() ? time_of_tag(*next, timing) : timing.length;
    DraftCue& cue =
        track.add(*tag->element, tag_action(*tag->element, std::max(until - time, Time()), lowering));
    cue.start = {TimeExpression::Base::autosynch, time};
    cue.own_point.name = "stroke";
    cue.previous = speech_cue;
    cue.may_be_late = true;
    relay.pass_to(cue.cue, time, lowering.assets.library());
  }
}

}  // namespace

std::vector<std::size_t> lower_speeches(std::span<const SpeechSource> sources, const std::string& track,
                                        const SearchPath& folders, Lowering& lowering) {
  std::deque<PendingSpeech> speeches;
  for (const SpeechSource& source : sources) speeches.push_back(prepare_speech(source, folders, lowering));
  for_each_in_parallel(speeches.size(), lowering.options.jobs, [&](std::size_t i) {
    if (!speeches[i].spoken.request.voice.empty())
      speeches[i].timed = time_speech(speeches[i], lowering.voices);
  });
  Track spoken(lowering, track);
  Track tagged(lowering, "speech tags");
  std::vector<std::size_t> cues;
  for (std::size_t i = 0; i < speeches.size(); ++i) {
    lowering.actor = sources[i].actor;
    cues.push_back(lowering.draft.cues.size());
    spoken.add(*speeches[i].tts, speech_of(speeches[i], lowering));
    add_tag_cues(speeches[i], cues.back(), tagged, lowering);
  }
  return cues;
}

void lower_tts(const XmlElement& face_part, Lowering& lowering) {
  const XmlElement* afml = face_part.child("AFML");
  std::vector<SpeechSource> sources;
  for (const XmlElement& tts : face_part.children_named("TTS")) {
    // A recording needs no <Text>, and then the <TTS> stands for an empty one.
    const XmlElement* text = tts.child("Text");
    if (text == nullptr && tts.value("audio") != nullptr) text = &tts;
    if (text == nullptr && !tts.faulty)
      lowering.diagnostics.report(Code::missing_element, tts.name_span, "<TTS> needs a <Text>");
    sources.push_back({&tts, text, lowering.actor});
  }
  lower_speeches(
      sources, "speech",
      lowering.search_path(face_part, afml != nullptr ? afml->child("Settings") : nullptr, {"SpeechPath"}),
      lowering);
}

}  // namespace troupe

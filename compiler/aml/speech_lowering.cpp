#include <fmt/core.h>

#include "compiler/aml/lowering.h"
#include "compiler/aml/speech_files.h"
#include "compiler/aml/spoken_text.h"
#include "compiler/aml/wording_checks.h"
#include "runtime/base/limits.h"
#include "runtime/base/parallel.h"
#include "runtime/base/text.h"
#include "runtime/motion/plan.h"
#include "runtime/program/characters.h"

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
};

VoiceKind voice_kind_of(const Appearance& appearance) {
  if (appearance.age == AgeGroup::child) return VoiceKind::child;
  return appearance.gender == Gender::male ? VoiceKind::man : VoiceKind::woman;
}

/// Makes a fix of the name that the voices' message offers, if it offers one.
void offer_voice(Diagnostic& diagnostic, const XmlValue& chosen) {
  constexpr std::string_view opening = "did you mean '";
  const std::string& message = diagnostic.message;
  const std::size_t at = message.rfind(opening);
  if (at == std::string::npos || !message.ends_with("'?") || text_of(chosen.span) != chosen.text) return;
  const std::size_t begin = at + opening.size();
  diagnostic.fix(chosen.span, message.substr(begin, message.size() - 2 - begin), false);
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
  const std::string voice = voice_of(tts, lowering);
  const XmlValue* timings = tts.value("timings");
  if (const XmlValue* audio = tts.value("audio")) {
    speech.files = load_speech_files(audio, timings, folders, lowering);
    if (!speech.files) return speech;
  } else if (timings != nullptr) {
    lowering.diagnostics
        .report(Code::missing_attribute, timings->span,
                "timings are those of a recording, and there is no 'audio'")
        .hint("a <SpeechTrack> moves the lips with no sound");
    return speech;
  }
  speech.spoken.request.voice = voice;
  if (!voice.empty() && !speech.files) check_wording(tts, *text, lowering);
  if (speech.files) speech.files->speech.text = speech.spoken.request;
  return speech;
}

bool is_wordless(const PendingSpeech& speech) {
  return !speech.files && !speech.spoken.commands.empty() && trim(speech.spoken.request.text).empty();
}

Result<RecordedTiming> time_speech(const PendingSpeech& speech, const Voices& voices) {
  if (is_wordless(speech)) return RecordedTiming{{wordless_line}};
  // A text past the limit is left for the voices to refuse.
  if (speech.files && count_code_points(speech.spoken.request.text) <= limits::utterance_characters)
    return time_recorded_speech(speech.files->speech, voices);
  Result<Utterance> utterance = voices.speak(speech.spoken.request);
  if (!utterance) return utterance.error();
  return RecordedTiming{std::move(utterance->timing)};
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
  if (speech.files) report_doubt(*speech.files, **speech.timed, lowering.diagnostics);
  return SpeechAction{.request = is_wordless(speech) ? std::nullopt : std::optional(speech.spoken.request),
                      .aliases = speech.spoken.aliases,
                      .timing = (*speech.timed)->timing,
                      .marks = marks_of(speech, lowering.diagnostics),
                      .recording = speech.files ? speech.files->recording : std::nullopt,
                      .output_fap = side_output(tts, ".fap", lowering),
                      .output_wav = side_output(tts, ".wav", lowering)};
}

/// What a tag asks for, if it is to last for `length`.
std::optional<Action> tag_action(const XmlElement& tag, Time length, Lowering& lowering) {
  const SearchPath folders = lowering.search_path(tag);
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
      gesture->manner.speed =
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

/// A line's `emotion` is a tag before its first word.
std::optional<XmlElement> emotion_tag_of(const XmlElement& line) {
  // `value` would also find an <emotion> in the text.
  const XmlAttribute* attribute = line.attribute("emotion");
  if (attribute == nullptr || !attribute->value.valid) return std::nullopt;
  const XmlValue& emotion = attribute->value;
  return XmlElement{
      .name = "emotion", .name_span = emotion.span, .attributes = {{"name", emotion.span, emotion}}};
}

/// Each tag's stroke falls on its word. An emotion or a gaze lasts until the next, or the end of the speech.
void add_tag_cues(const PendingSpeech& speech, std::size_t speech_cue, Track& track, Lowering& lowering) {
  const SpeechTiming timing = speech.timed && *speech.timed ? (*speech.timed)->timing : SpeechTiming();
  std::vector<SpokenTag> tags = speech.spoken.tags;
  const std::optional<XmlElement> emotion = emotion_tag_of(*speech.tts);
  if (emotion) tags.insert(tags.begin(), {&*emotion, 0});
  GestureRelay relay;
  for (auto tag = tags.begin(); tag != tags.end(); ++tag) {
    if (tag->element->name == "mark") continue;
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

std::string voice_of(const XmlElement& element, Lowering& lowering) {
  const Speaker& speaker = lowering.performer().speaker;
  const bool chooses = element.value("voice") != nullptr ||
                       lower_case(element.text_or("lang", speaker.language)) != speaker.language;
  const bool names_voice = element.value("voice") != nullptr && !is_voice_kind(element.text_or("voice"));
  const std::string language = element.text_or("lang", names_voice ? "" : speaker.language);
  const Result<std::string> voice =
      choose_voice(chooses ? element.text_or("voice") : speaker.voice, language,
                   voice_kind_of(lowering.performer().appearance), speaker.rank);
  if (voice) return *voice;
  const XmlValue* chosen = element.value("voice") != nullptr ? element.value("voice") : element.value("lang");
  Diagnostic& diagnostic = lowering.diagnostics.report(
      Code::unknown_voice, chosen != nullptr ? chosen->span : element.name_span, voice.error().message);
  if (chosen != nullptr) offer_voice(diagnostic, *chosen);
  return {};
}

std::vector<std::size_t> lower_speeches(std::span<const SpeechSource> sources, const std::string& track,
                                        const SearchPath& folders, Lowering& lowering) {
  std::vector<PendingSpeech> speeches;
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
  for (const XmlElement& tts : face_part.children_named("TTS"))
    sources.push_back({&tts, tts.child("Text"), lowering.actor});
  lower_speeches(
      sources, "speech",
      lowering.search_path(face_part, afml != nullptr ? afml->child("Settings") : nullptr, {"SpeechPath"}),
      lowering);
}

}  // namespace troupe

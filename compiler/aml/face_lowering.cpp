#include <fmt/core.h>

#include "compiler/aml/lowering.h"
#include "runtime/base/text.h"
#include "runtime/base/time_text.h"
#include "runtime/body/clip.h"

namespace troupe {
namespace {

constexpr Time default_onset = std::chrono::milliseconds(400);

std::optional<Action> expression_of(const XmlElement& element, const SearchPath& folders, Assets& assets) {
  const XmlValue* name = element.value("ExpressionName");
  const auto found = name != nullptr ? assets.expression(*name, folders) : std::nullopt;
  if (!found) return std::nullopt;
  const XmlElement* envelope = element.child("Envelope");
  if (envelope == nullptr) return ExpressionAction{*found, {{Shape::log, default_onset, 1}}};
  ExpressionAction action{*found};
  for (const XmlElement& point : envelope->children) {
    action.envelope.push_back({*find_name(shape_names, point.text_or("Shape", "linear")),
                               point.time("Duration").value_or(Time()), point.number_or("Intensity", 1)});
  }
  return action;
}

bool read_lips(const XmlValue& name, const SearchPath& folders, Lowering& lowering, SpeechAction& speech) {
  const std::string extension = extension_of(name.text);
  if (extension != ".fap" && extension != ".vis") {
    lowering.diagnostics.report(
        Code::unknown_language, name.span,
        fmt::format("a speech track plays a .vis or .fap file, and '{}' is neither", excerpt(name.text)));
    return false;
  }
  const std::optional<Path> path = lowering.assets.find(name, folders);
  if (!path) return false;
  if (extension == ".vis") {
    std::optional<SpeechTiming> timing = lowering.assets.visemes_at(*path, name.span);
    if (timing) speech.timing = std::move(*timing);
    return timing.has_value();
  }
  speech.face_clip = lowering.assets.clip_at(*path, std::nullopt, name.span);
  if (speech.face_clip)
    speech.timing.length = lowering.assets.library().clips[*speech.face_clip].clip->length;
  return speech.face_clip.has_value();
}

std::optional<Action> recorded_speech_of(const XmlElement& track, const SearchPath& folders,
                                         Lowering& lowering) {
  SpeechAction speech;
  const XmlValue* lips = track.value("FileName");
  const bool has_lips = lips != nullptr && read_lips(*lips, folders, lowering, speech);
  if (const XmlValue* audio = track.value("AudioFile")) {
    const std::optional<Path> path = lowering.assets.find(*audio, folders);
    const auto recording = path ? lowering.assets.recording_at(*path, audio->span) : std::nullopt;
    if (!recording || !has_lips) return std::nullopt;
    const Time lip_length = speech.timing.length;
    if (std::max(lip_length, recording->length) > 3 * std::min(lip_length, recording->length)) {
      lowering.diagnostics.report(
          Code::clip_content, lips->span,
          fmt::format("the lips last {} but the sound {}; their times may be in another unit",
                      format_time(lip_length), format_time(recording->length)));
    }
    speech.recording = recording->id;
    speech.timing.length = std::max(lip_length, recording->length);
  }
  return has_lips ? std::optional<Action>(std::move(speech)) : std::nullopt;
}

}  // namespace

void lower_afml(const XmlElement& afml, Lowering& lowering) {
  const XmlElement* settings = afml.child("Settings");
  const SearchPath expression_folders = lowering.search_path(afml, settings, {"FAPDBPath"});
  const SearchPath speech_folders = lowering.search_path(afml, settings, {"SpeechPath", "FAPDBPath"});
  for (const XmlElement& element : afml.children) {
    if (element.name == "ExpressionsFiles") {
      for (const XmlElement& file : element.children) {
        if (file.content.valid) lowering.assets.expression(file.content, expression_folders);
      }
    } else if (element.name == "ExpressionsTrack") {
      Track track(lowering, element.text_or("name"));
      for (const XmlElement& expression : element.children)
        track.add(expression, expression_of(expression, expression_folders, lowering.assets));
    } else if (element.name == "SpeechTrack") {
      Track(lowering, element.text_or("name", "speech"))
          .add(element, recorded_speech_of(element, speech_folders, lowering));
    }
  }
}

}  // namespace troupe

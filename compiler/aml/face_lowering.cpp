#include "compiler/aml/lowering.h"
#include "compiler/aml/speech_files.h"
#include "compiler/aml/voice_lowering.h"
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

std::optional<Action> clip_speech_of(const XmlValue& name, const XmlValue* audio, const SearchPath& folders,
                                     Lowering& lowering) {
  const std::optional<Path> path = lowering.assets.find(name, folders);
  const auto clip = path ? lowering.assets.clip_at(*path, {}, name.span) : std::nullopt;
  const auto files = audio != nullptr ? load_speech_files(audio, nullptr, folders, lowering) : std::nullopt;
  if (!clip || (audio != nullptr && !files)) return std::nullopt;
  if (lowering.assets.library().clips[*clip].clip->face.empty()) {
    lowering.diagnostics.report(Code::bad_value, name.span,
                                "this stream moves no face, so it has no lips to play");
    return std::nullopt;
  }
  SpeechAction speech{.timing = {lowering.assets.library().clips[*clip].clip->length}, .face_clip = clip};
  if (files) {
    report_misfit(speech.timing.length, *files->speech.extent, name.span, lowering.diagnostics);
    speech.recording = files->recording;
    speech.timing.length = std::max(speech.timing.length, files->speech.extent->length);
  }
  return speech;
}

std::optional<Action> recorded_speech_of(const XmlElement& track, const SearchPath& folders,
                                         Lowering& lowering) {
  const XmlValue* lips = track.value("FileName");
  const XmlValue* audio = track.value("AudioFile");
  if (lips == nullptr) return std::nullopt;
  if (extension_of(lips->text) == ".fap" || extension_of(lips->text) == ".fba")
    return clip_speech_of(*lips, audio, folders, lowering);
  const std::string voice = voice_of(track, lowering);
  std::optional<SpeechFiles> files = load_speech_files(audio, lips, folders, lowering);
  if (!files || voice.empty()) return std::nullopt;
  return speech_of_labels(std::move(*files), voice, lowering);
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

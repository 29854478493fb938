#include "compiler/aml/speech_files.h"

#include "runtime/base/limits.h"
#include "runtime/sound/sound_file.h"

namespace troupe {

std::optional<SpeechFiles> load_speech_files(const XmlValue* audio, const XmlValue* timings,
                                             const SearchPath& folders, const FrontEnd& front_end) {
  Assets& assets = front_end.assets;
  SpeechFiles files{.span = (timings != nullptr ? timings : audio)->span};
  RecordedSpeech& speech = files.speech;
  if (const std::optional<Path> path = timings != nullptr ? assets.find(*timings, folders) : std::nullopt)
    speech.labels = assets.timings_at(*path, timings->span);
  if (audio != nullptr) {
    const std::optional<Path> path = assets.find(*audio, folders);
    const auto recording = path ? assets.recording_at(*path, audio->span) : std::nullopt;
    if (!recording) return std::nullopt;
    files.recording = recording->id;
    speech.extent = recording->extent;
    // Decoded again if it is needed, so that a script's recordings are never all held at once.
    speech.load = [&disk = assets.files(), path = *path]() -> Result<Sound> {
      const Result<std::string> bytes = disk.read(path, limits::asset_bytes);
      return bytes ? read_sound(*bytes) : bytes.error();
    };
  }
  if (timings != nullptr && !speech.labels) return std::nullopt;
  if (speech.labels && speech.extent)
    files.misfit =
        report_misfit(speech.labels->spoken_end(), *speech.extent, files.span, front_end.diagnostics);
  return files;
}

bool report_misfit(Time spoken_end, const SoundExtent& recording, const Span& span,
                   Diagnostics& diagnostics) {
  const std::optional<std::string> misfit = misfit_of(spoken_end, recording);
  if (misfit) {
    diagnostics.report(Code::recording_mismatch, span, *misfit)
        .hint("the times may be in another unit, or belong to another recording");
  }
  return misfit.has_value();
}

void report_doubt(const SpeechFiles& files, const RecordedTiming& found, Diagnostics& diagnostics) {
  if (!found.doubt || files.misfit) return;
  diagnostics.report(Code::recording_mismatch, files.span, *found.doubt)
      .hint("the text must be all that is said, and no more, in the language that lang names");
}

std::optional<SpeechAction> speech_of_labels(SpeechFiles files, const std::string& voice,
                                             const FrontEnd& front_end) {
  RecordedSpeech& speech = files.speech;
  for (const Label& word : speech.labels->words) {
    if (!speech.text) speech.text.emplace().voice = voice;
    speech.text->text += (speech.text->text.empty() ? "" : " ") + word.name;
  }
  Result<RecordedTiming> found = time_recorded_speech(speech, front_end.voices);
  if (!found) {
    const Error& error = found.error();
    front_end.diagnostics.report(error.fault == Fault::machine ? Code::speech_failed : Code::unspeakable_text,
                                 files.span, error.message);
    return std::nullopt;
  }
  // A request with no recording would be synthesised, at its own pace.
  return SpeechAction{.request = files.recording ? speech.text : std::nullopt,
                      .timing = std::move(found->timing),
                      .recording = files.recording};
}

}  // namespace troupe

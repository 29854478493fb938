#include "compiler/aml/speech_files.h"

#include "runtime/base/limits.h"
#include "runtime/sound/sound_file.h"
#include "runtime/sound/word_labels.h"

namespace troupe {
namespace {

void note_timing_line(Diagnostic& diagnostic, const Path& timings, int line, std::string text,
                      const Assets& assets) {
  Result<std::string> bytes = line > 0 ? assets.files().read(timings, limits::source_bytes) : Error();
  if (!bytes) return;
  const SourceFile file(timings, std::move(*bytes));
  diagnostic.note(file.line(line), std::move(text));
}

/// Of the first label that outlasts the recording, or else of the last.
int line_of_misfit(const SpeechLabels& labels, const SoundExtent& recording) {
  const std::vector<Label>& all = labels.words.empty() ? labels.phones : labels.words;
  if (all.empty()) return 0;
  return std::min(std::ranges::upper_bound(all, recording.length, {}, &Label::end), all.end() - 1)->line;
}

}  // namespace

std::optional<SpeechFiles> load_speech_files(const XmlValue* audio, const XmlValue* timings,
                                             const SearchPath& folders, const FrontEnd& front_end) {
  Assets& assets = front_end.assets;
  SpeechFiles files{.span = (timings != nullptr ? timings : audio)->span};
  RecordedSpeech& speech = files.speech;
  if (const std::optional<Path> path = timings != nullptr ? assets.find(*timings, folders) : std::nullopt) {
    files.timings = *path;
    speech.labels = assets.timings_at(*path, timings->span);
  }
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
  if (speech.labels) end_with_recording(*speech.labels, speech.extent);
  if (!speech.labels || !speech.extent) return files;
  if (Diagnostic* misfit =
          report_misfit(speech.labels->spoken_end(), *speech.extent, files.span, front_end.diagnostics)) {
    note_timing_line(*misfit, files.timings, line_of_misfit(*speech.labels, *speech.extent), "they part here",
                     assets);
    files.misfit = true;
  }
  return files;
}

Diagnostic* report_misfit(Time spoken_end, const SoundExtent& recording, const Span& span,
                          Diagnostics& diagnostics) {
  const std::optional<std::string> misfit = misfit_of(spoken_end, recording);
  if (!misfit) return nullptr;
  return &diagnostics.report(Code::recording_mismatch, span, *misfit)
              .hint("the times may be in another unit, or belong to another recording");
}

void report_doubt(const SpeechFiles& files, const RecordedTiming& found, const FrontEnd& front_end) {
  if (!found.doubt || files.misfit) return;
  Diagnostic& diagnostic = front_end.diagnostics.report(Code::recording_mismatch, files.span, *found.doubt);
  note_timing_line(diagnostic, files.timings, found.doubted_line, "the timings say this", front_end.assets);
  diagnostic.hint(found.doubted_line > 0
                      ? "the timings may belong to another text, or to another take or cut of the recording"
                      : "the text must be all that is said, and no more, in the language that lang names");
}

std::optional<SpeechAction> speech_of_labels(SpeechFiles files, const std::string& voice,
                                             const FrontEnd& front_end) {
  RecordedSpeech& speech = files.speech;
  if (!speech.labels->words.empty())
    speech.text = SpeechRequest{.text = text_of_labels(speech.labels->words), .voice = voice};
  Result<RecordedTiming> found = time_recorded_speech(speech, front_end.voices);
  if (!found) {
    const Error& error = found.error();
    front_end.diagnostics.report(error.fault == Fault::machine ? Code::speech_failed : Code::unspeakable_text,
                                 files.span, error.message);
    return std::nullopt;
  }
  report_doubt(files, *found, front_end);
  // A request with no recording would be synthesised, at its own pace.
  return SpeechAction{.request = files.recording ? speech.text : std::nullopt,
                      .timing = std::move(found->timing),
                      .recording = files.recording};
}

}  // namespace troupe

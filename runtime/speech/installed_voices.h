#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/base/file_system.h"
#include "runtime/speech/voice.h"

namespace troupe {

/// `$TROUPE_MODELS`, else `troupe/models` under `$XDG_DATA_HOME` or `~/.local/share`.
Path default_models_folder();

/// A Piper voice in the models folder. Its settings are in a `.json` file beside the model.
struct PiperModel {
  std::string name;  ///< Its file's, after its language and region where that does not begin with them.
  Path file;
  std::string licence;  ///< From its model card, if it has one.
};

/// The natural voices that a folder holds. One made with no folder holds none.
class InstalledVoices {
 public:
  InstalledVoices() = default;
  explicit InstalledVoices(Path folder);

  const Path& folder() const { return folder_; }
  Path runtime_library() const { return folder_ / "onnxruntime" / "libonnxruntime.so"; }
  Path kokoro_model() const { return folder_ / "kokoro" / "model.onnx"; }
  Path kokoro_symbols() const { return folder_ / "kokoro" / "tokenizer.json"; }
  Path kokoro_style(std::string_view speaker) const;

  const std::vector<PiperModel>& piper_models() const { return piper_models_; }

  /// By its name or its file's, in any letter case, and with or without `#` and one of its speakers.
  const PiperModel* piper_model(std::string_view name) const;

  /// Basic voices are always there.
  bool has(VoiceEngine engine, std::string_view speaker) const;

  /// Changes whenever a file that the voice is made of does.
  std::string stamp_of(const Voice& voice) const;

 private:
  Path folder_;
  bool has_runtime_ = false;
  std::vector<std::string> kokoro_styles_;
  std::vector<PiperModel> piper_models_;
};

/// Says how to install it.
Error missing_voice(const Voice& voice);

}  // namespace troupe

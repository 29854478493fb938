#include "runtime/speech/installed_voices.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/base/unicode.h"
#include "runtime/base/user_folders.h"
#include "runtime/json/json_view.h"

namespace troupe {
namespace {

std::string licence_in_card(const Path& card) {
  constexpr std::string_view heading = "* License:";
  const Result<std::string> text = Disk().read(card, limits::source_bytes);
  DataLines lines(text ? std::string_view(*text) : "");
  while (const std::optional<TextLine> line = lines.next()) {
    if (line->text.starts_with(heading)) return excerpt(trim(line->text.substr(heading.size())));
  }
  return "";
}

/// The language that a model's settings give, as `de_DE`. Damaged settings are reported when the voice
/// speaks.
std::string locale_in_settings(const Path& settings) {
  const Result<std::string> text = Disk().read(settings, limits::source_bytes);
  Result<nlohmann::json> parsed = text ? parse_json(decode_text(*text).text) : text.error();
  std::string locale = "en";
  try {
    if (parsed) locale = JsonView(std::move(*parsed))["espeak"]["voice"].text(locale);
  } catch (const JsonFault&) {
    return "en_US";
  }
  const Language* language = find_language(locale);
  locale = language != nullptr ? language->tag : "en-us";
  if (locale.find('-') == std::string::npos) locale += '-' + locale;
  std::ranges::replace(locale, '-', '_');
  return locale;
}

PiperModel piper_model_at(const Path& file) {
  std::string name = file.stem().string();
  std::ranges::replace_if(
      name, [](char c) { return c == '+' || c == '#'; }, '_');
  const std::optional<Voice> voice = find_voice(name);
  if (!voice || voice->engine != VoiceEngine::piper)
    name = locale_in_settings(Path(file) += ".json") + '-' + name;
  return {name, file, licence_in_card(Path(file).replace_extension(".card"))};
}

}  // namespace

Path default_models_folder() {
  if (const std::optional<Path> chosen = folder_in_environment("TROUPE_MODELS")) return *chosen;
  const std::optional<Path> data = user_folder("XDG_DATA_HOME", ".local/share");
  return data ? *data / "models" : Path();
}

InstalledVoices::InstalledVoices(Path folder) : folder_(std::move(folder)) {
  if (folder_.empty()) return;
  const Disk disk;
  has_runtime_ = disk.kind(runtime_library()) == PathKind::file;
  if (disk.kind(kokoro_model()) == PathKind::file) kokoro_styles_ = disk.list(kokoro_style("").parent_path());
  for (const std::string& name : disk.list(folder_ / "piper")) {
    if (name.ends_with(".onnx")) piper_models_.push_back(piper_model_at(folder_ / "piper" / name));
  }
}

Path InstalledVoices::kokoro_style(std::string_view speaker) const {
  return folder_ / "kokoro" / "voices" / fmt::format("{}.bin", speaker);
}

const PiperModel* InstalledVoices::piper_model(std::string_view name) const {
  const std::string wanted = lower_case(name.substr(0, name.find('#')));
  const auto found = std::ranges::find_if(piper_models_, [&](const PiperModel& model) {
    return lower_case(model.name) == wanted || lower_case(model.file.stem().string()) == wanted;
  });
  return found == piper_models_.end() ? nullptr : &*found;
}

bool InstalledVoices::has(VoiceEngine engine, std::string_view speaker) const {
  if (!voice_engines[engine].is_natural) return true;
  if (engine == VoiceEngine::piper) return has_runtime_ && piper_model(speaker) != nullptr;
  return has_runtime_ && std::ranges::count(kokoro_styles_, kokoro_style(speaker).filename().string()) > 0;
}

std::string InstalledVoices::stamp_of(const Voice& voice) const {
  if (!voice.is_natural()) return "";
  std::vector<Path> files = {runtime_library(), kokoro_model(), kokoro_style(voice.speaker)};
  if (const PiperModel* model = voice.engine == VoiceEngine::piper ? piper_model(voice.speaker) : nullptr)
    files = {runtime_library(), model->file, Path(model->file) += ".json"};
  std::string stamp;
  for (const Path& file : files) {
    std::error_code absent;
    stamp += fmt::format("{} {} ", std::filesystem::file_size(file, absent),
                         std::filesystem::last_write_time(file, absent).time_since_epoch().count());
  }
  return stamp;
}

Error missing_voice(const Voice& voice) {
  const std::string model = voice.speaker.substr(0, voice.speaker.find('#'));
  return {fmt::format("the voice '{}' is not installed; 'troupe voices install{}' fetches it",
                      excerpt(voice.name()), voice.engine == VoiceEngine::piper ? ' ' + excerpt(model) : "")};
}

}  // namespace troupe

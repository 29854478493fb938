#include "runtime/speech/synthesiser.h"

#include <fmt/core.h>
#include <cstdlib>
#include <tuple>

#include "runtime/base/hash.h"
#include "runtime/base/limits.h"
#include "runtime/base/output_file.h"
#include "runtime/base/text.h"
#include "runtime/speech/assembly.h"
#include "runtime/speech/voice_process.h"

namespace troupe {
namespace {

std::optional<Synthesis> load_cached(const Path& entry, std::string_view question) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(entry, ignored)) return std::nullopt;
  const Result<std::string> bytes = Disk().read(entry, limits::asset_bytes);
  return bytes ? decode_synthesis(*bytes, question) : std::nullopt;
}

/// An entry appears whole, by renaming, so writers may race.
void store_cached(const Path& entry, std::string_view answer) {
  std::error_code ignored;
  std::filesystem::create_directories(entry.parent_path(), ignored);
  std::filesystem::remove(entry, ignored);  // What is there is damaged, and could be a link or a pipe.
  std::ignore = write_file(entry, answer);
}

std::optional<Path> folder_in_environment(const char* variable) {
  const char* value = std::getenv(variable);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

}  // namespace

SynthesisedVoices::SynthesisedVoices(Path voice_program, std::optional<Path> cache_folder)
    : voice_program_(std::move(voice_program)), cache_folder_(std::move(cache_folder)) {
  if (!cache_folder_) return;
  if (const Result<std::string> program = Disk().read(voice_program_, limits::asset_bytes)) {
    program_hash_ = content_hash(*program);
  } else {
    cache_folder_.reset();
  }
}

Result<Utterance> SynthesisedVoices::speak(const SpeechRequest& request) const {
  const Result<Prompt> prompt = make_prompt(request);
  if (!prompt) return prompt.error();
  const std::string question = prompt->voice.name() + '\n' + prompt->text();
  std::optional<Path> entry;
  if (cache_folder_) entry = *cache_folder_ / "speech" / content_hash(program_hash_ + question);

  std::optional<Synthesis> synthesis = entry ? load_cached(*entry, question) : std::nullopt;
  if (!synthesis) {
    const Result<std::string> answer = ask_voice_program(voice_program_, question);
    if (!answer) return answer.error();
    synthesis = decode_synthesis(*answer, question);
    if (!synthesis) {
      return machine_error(
          fmt::format("the speech synthesiser '{}' gave an answer that cannot be read; rebuild it",
                      voice_program_.string()));
    }
    if (entry) store_cached(*entry, *answer);
  }
  if (synthesis->phones.empty()) {
    return Error{fmt::format("the voice '{}' finds nothing to say in '{}'; write it in words",
                             prompt->voice.name(), excerpt(request.text))};
  }
  return assemble_utterance(*prompt, *synthesis);
}

std::optional<Path> default_speech_cache() {
  if (auto chosen = folder_in_environment("TROUPE_CACHE_DIR")) return chosen;
  if (const auto caches = folder_in_environment("XDG_CACHE_HOME")) return *caches / "troupe";
  if (const auto home = folder_in_environment("HOME")) return *home / ".cache" / "troupe";
  return std::nullopt;
}

}  // namespace troupe

#include "runtime/speech/synthesiser.h"

#include <fmt/core.h>

#include "runtime/base/hash.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/speech/assembly.h"
#include "runtime/speech/voice_process.h"

namespace troupe {

SynthesisedVoices::SynthesisedVoices(Path voice_program, const std::optional<SpeechCacheSettings>& cache)
    : voice_program_(std::move(voice_program)) {
  const Result<std::string> program = cache ? Disk().read(voice_program_, limits::asset_bytes) : Error();
  if (!program) return;
  program_hash_ = content_hash(*program);
  cache_ = std::make_shared<SpeechCache>(*cache);
}

Result<Utterance> SynthesisedVoices::speak_until(const SpeechRequest& request,
                                                 const std::stop_token& stop) const {
  if (stop.stop_requested()) return machine_error("the speech was called off");
  const Result<Prompt> prompt = make_prompt(request);
  if (!prompt) return prompt.error();
  const std::string question = prompt->voice.name() + '\n' + prompt->text();
  const std::optional<std::string> cached = cache_ ? cache_->load(program_hash_ + question) : std::nullopt;
  std::optional<Synthesis> synthesis = cached ? decode_synthesis(*cached, question) : std::nullopt;
  if (!synthesis) {
    const Result<std::string> answer = ask_voice_program(voice_program_, question, stop);
    if (!answer) return answer.error();
    synthesis = decode_synthesis(*answer, question);
    if (!synthesis) {
      return machine_error(
          fmt::format("the speech synthesiser '{}' gave an answer that cannot be read; rebuild it",
                      voice_program_.string()));
    }
    if (cache_) cache_->store(program_hash_ + question, *answer);
  }
  if (synthesis->phones.empty()) {
    return Error{fmt::format("the voice '{}' finds nothing to say in '{}'; write it in words",
                             prompt->voice.name(), excerpt(request.text))};
  }
  return assemble_utterance(*prompt, *synthesis);
}

}  // namespace troupe

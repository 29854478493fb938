#include "runtime/speech/synthesiser.h"

#include <fmt/core.h>

#include "runtime/base/hash.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/speech/assembly.h"
#include "runtime/speech/laughter.h"
#include "runtime/speech/refitting.h"

namespace troupe {

SynthesisedVoices::SynthesisedVoices(Path voice_program, const std::optional<CacheSettings>& cache,
                                     InstalledVoices installed)
    : voice_program_(std::move(voice_program)),
      installed_(std::move(installed)),
      workers_(std::make_shared<VoiceWorkers>(voice_program_, installed_.folder())) {
  const Result<std::string> program = cache ? Disk().read(voice_program_, limits::asset_bytes) : Error();
  if (!program) return;
  program_hash_ = content_hash(*program);
  cache_ = std::make_shared<DiskCache>(*cache, "speech");
}

Result<Utterance> SynthesisedVoices::utter(const SpeechRequest& request, SpeechNeed need,
                                           const std::stop_token& stop) const {
  if (stop.stop_requested()) return machine_error("the speech was called off");
  Result<Prompt> prompt = make_prompt(request);
  if (!prompt) return prompt.error();
  if (!installed_.has(prompt->voice.engine, prompt->voice.speaker))
    return machine_error(missing_voice(prompt->voice).message);
  Result<Utterance> utterance = perform(*prompt, request.duration ? SpeechNeed::timing : need, stop);
  if (!utterance) return utterance;
  if (!request.duration) return with_laughs(std::move(*utterance), request);
  const Result<double> haste = haste_to_fit(*prompt, utterance->timing.length, *request.duration);
  if (!haste) return haste.error();
  for (PromptToken& token : prompt->tokens) token.prosody.pace *= static_cast<float>(*haste);
  utterance = perform(*prompt, need, stop);
  return utterance ? fitted_to_length(with_laughs(std::move(*utterance), request), *request.duration)
                   : utterance;
}

Result<Utterance> SynthesisedVoices::perform(const Prompt& prompt, SpeechNeed need,
                                             const std::stop_token& stop) const {
  const Voice& voice = prompt.voice;
  // A basic voice has its timing only from its sound, which is then kept for the render.
  const std::string question =
      encode_question({voice, prompt.tokens, voice.is_natural() ? need : SpeechNeed::sound});
  const std::string key = program_hash_ + installed_.stamp_of(voice) + question;
  const std::optional<std::string> cached = cache_ ? cache_->load(key) : std::nullopt;
  std::optional<Synthesis> synthesis = cached ? decode_synthesis(*cached, question) : std::nullopt;
  if (!synthesis) {
    const Result<std::string> answer = ask(voice, question, stop);
    if (!answer) return answer.error();
    synthesis = decode_synthesis(*answer, question);
    if (!synthesis) {
      return machine_error(
          fmt::format("the speech synthesiser '{}' gave an answer that cannot be read; rebuild it",
                      voice_program_.string()));
    }
    if (cache_) cache_->store(key, *answer);
  }
  if (synthesis->phones.empty()) {
    return Error{fmt::format("the voice '{}' finds nothing to say in '{}'; write it in words", voice.name(),
                             excerpt(prompt.tokens.front().text))};
  }
  if (need == SpeechNeed::timing) synthesis->samples.clear();
  return assemble_utterance(prompt, *synthesis);
}

Result<std::string> SynthesisedVoices::ask(const Voice& voice, std::string_view question,
                                           const std::stop_token& stop) const {
  if (voice.is_natural()) return workers_->ask(question, stop);
  const Result<std::unique_ptr<VoiceProcess>> process =
      VoiceProcess::start(voice_program_, installed_.folder());
  return process ? (*process)->ask(question, true, stop) : process.error();
}

}  // namespace troupe

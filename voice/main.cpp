// troupe-voice speaks what it is asked to, until its input ends. runtime/speech/synthesis.h describes its
// input and output.

#include <fcntl.h>
#include <flite/flite_version.h>
#include <poll.h>
#include <unistd.h>
#include <cstdio>
#include <thread>

#include "runtime/base/descriptors.h"
#include "runtime/base/limits.h"
#include "voice/engines.h"
#include "voice/natural/onnx_graph.h"

namespace troupe {
namespace {

using Engines = EnumArray<VoiceEngine, std::unique_ptr<SpeechEngine>, voice_engines.size()>;

/// An engine that has a row and no file fails to link.
template <std::size_t... Index>
std::unique_ptr<SpeechEngine> opened(VoiceEngine engine, const InstalledVoices& installed,
                                     std::index_sequence<Index...> /*rows*/) {
  constexpr std::array openers = {&open_engine<static_cast<VoiceEngine>(Index)>...};
  return openers[index_of(engine)](installed);
}

Result<std::string> answer_to(const std::string& line, const Path& models, Engines& engines) {
  const Result<VoiceQuestion> question = decode_question(line);
  if (!question) return question.error();
  try {
    const VoiceEngine kind = question->voice.engine;
    if (!engines[kind])
      engines[kind] = opened(kind, InstalledVoices(models), std::make_index_sequence<voice_engines.size()>());
    const Result<Synthesis> synthesis = engines[kind]->synthesise(*question);
    if (!synthesis) return synthesis.error();
    return encode_synthesis(*synthesis, line);
  } catch (const onnx::Failure& failure) {
    return machine_error(failure.message);
  }
}

/// The engines print remarks on both streams. Returns the only way left to the real standard output.
int silence_engines() {
  const int output = fcntl(STDOUT_FILENO, F_DUPFD, STDERR_FILENO + 1);
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  return output;
}

/// A caller that is killed leaves no synthesis running.
void end_with_reader_of(int output) {
  std::thread([output] {
    pollfd hang_up{.fd = output};
    while (poll(&hang_up, 1, -1) < 0) continue;
    _exit(static_cast<int>(Fault::machine));
  }).detach();
}

int answer_questions(const Path& models) {
  const int output = silence_engines();
  end_with_reader_of(output);
  Engines engines;
  LineReader questions(STDIN_FILENO, limits::source_bytes);
  while (const std::optional<Result<std::string>> line = questions.next()) {
    const Result<std::string> answer = *line ? answer_to(**line, models, engines) : line->error();
    if (!write_whole(output, answer ? *answer : std::string(voice_failure_mark) + answer.error().message))
      return static_cast<int>(Fault::machine);
    if (!answer) return static_cast<int>(answer.error().fault);
  }
  return 0;
}

}  // namespace
}  // namespace troupe

int main(int argument_count, char** arguments) {
  constexpr std::string_view flag = "--models=";
  const std::string_view given = argument_count == 2 ? arguments[1] : flag;
  if (argument_count > 2 || !given.starts_with(flag) || isatty(STDIN_FILENO) != 0) {
    // The cache is keyed by this program's bytes, so the versions here retire it when an engine changes.
    std::fputs("troupe-voice (Flite " FLITE_PROJECT_VERSION ", eSpeak NG " TROUPE_ESPEAK_VERSION
               ") is run by troupe; try 'troupe --help'\n",
               stderr);
    return static_cast<int>(troupe::Fault::usage);
  }
  return troupe::answer_questions(given.substr(flag.size()));
}

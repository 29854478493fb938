// troupe-voice speaks one utterance. runtime/speech/synthesis.h describes its input and output.

#include <fcntl.h>
#include <flite/flite_version.h>
#include <sys/prctl.h>
#include <unistd.h>
#include <csignal>
#include <cstdio>

#include "runtime/base/file_system.h"
#include "runtime/base/limits.h"
#include "voice/engines.h"

namespace troupe {
namespace {

/// An engine that has a row and no file fails to link.
template <std::size_t... Index>
Result<Synthesis> speak(const Voice& voice, std::string_view text, std::index_sequence<Index...> /*rows*/) {
  constexpr std::array engines = {&synthesise<static_cast<VoiceEngine>(Index)>...};
  return engines[static_cast<std::size_t>(voice.engine)](voice, text);
}

Result<std::string> answer_standard_input() {
  const Result<std::string> question = read_descriptor(STDIN_FILENO, "standard input", limits::source_bytes);
  if (!question) return question.error();
  const std::size_t line_end = question->find('\n');
  if (line_end == std::string::npos || line_end + 1 == question->size()) {
    return Error{"the input is a voice's name, a line end and the text"};
  }
  const Result<Voice> voice = find_voice(question->substr(0, line_end));
  if (!voice) return voice.error();
  const std::string text = question->substr(line_end + 1);
  const Result<Synthesis> synthesis = speak(*voice, text, std::make_index_sequence<voice_engines.size()>());
  if (!synthesis) return synthesis.error();
  return encode_synthesis(*synthesis, *question);
}

/// Both engines print remarks on both streams. Returns the only way left to the real standard output.
std::FILE* silence_engines() {
  std::FILE* output = fdopen(fcntl(STDOUT_FILENO, F_DUPFD, STDERR_FILENO + 1), "wb");
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  return output;
}

}  // namespace
}  // namespace troupe

int main(int argument_count, char** /*arguments*/) {
  using troupe::Fault;
  if (argument_count > 1 || isatty(STDIN_FILENO) != 0) {
    // The cache is keyed by this program's bytes, so the versions here retire it when an engine changes.
    std::fputs("troupe-voice (Flite " FLITE_PROJECT_VERSION ", eSpeak NG " TROUPE_ESPEAK_VERSION
               ") is run by troupe; try 'troupe --help'\n",
               stderr);
    return static_cast<int>(Fault::usage);
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::FILE* output = troupe::silence_engines();
  if (output == nullptr) return static_cast<int>(Fault::machine);
  const troupe::Result<std::string> answer = troupe::answer_standard_input();
  const std::string& bytes = answer ? *answer : answer.error().message;
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), output) == bytes.size();
  if (std::fclose(output) != 0 || !written) return static_cast<int>(Fault::machine);
  return answer ? 0 : static_cast<int>(answer.error().fault);
}

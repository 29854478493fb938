#pragma once

#include <sys/types.h>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "runtime/base/descriptors.h"
#include "runtime/base/file_system.h"

namespace troupe {

/// A running `troupe-voice`, which ends with this object.
class VoiceProcess {
 public:
  static Result<std::unique_ptr<VoiceProcess>> start(const Path& program, const Path& models);

  VoiceProcess(const VoiceProcess&) = delete;
  VoiceProcess& operator=(const VoiceProcess&) = delete;
  ~VoiceProcess();

  /// A program that fails prints its reason in place of an answer, and takes no more questions. If a stop is
  /// requested, it is left to finish a short line, and is killed over a long one.
  Result<std::string> ask(std::string_view question, bool is_last, const std::stop_token& stop);

  /// Whether it can be asked again. This waits for a line that it was left to finish.
  bool is_ready(const std::stop_token& stop);

 private:
  VoiceProcess(Path program, pid_t child, Descriptor channel)
      : program_(std::move(program)), child_(child), channel_(std::move(channel)) {}

  Path program_;
  pid_t child_;  ///< 0 once it has been waited for. Until then, its id cannot pass to another process.
  Descriptor channel_;
  std::optional<std::string>
      unwanted_answer_;  ///< As much as has come of that to a line that was called off.
};

}  // namespace troupe

#pragma once

#include <condition_variable>
#include <mutex>
#include <vector>

#include "runtime/speech/voice_process.h"

namespace troupe {

/// The threads that one model runs on. A model's last bits depend on them, so they follow from the machine
/// alone.
unsigned threads_per_model();

/// The processes that keep natural voices' models loaded. There are as many as the cores can keep busy, and
/// each is started when it is first needed.
class VoiceWorkers {
 public:
  VoiceWorkers(Path program, Path models);

  /// Waits for a worker if all are busy.
  Result<std::string> ask(std::string_view question, const std::stop_token& stop);

 private:
  Path program_;
  Path models_;
  std::mutex mutex_;
  std::condition_variable_any freed_;
  std::vector<std::unique_ptr<VoiceProcess>> idle_;  ///< Null for one that has yet to be started.
};

}  // namespace troupe

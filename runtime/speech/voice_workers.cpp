#include "runtime/speech/voice_workers.h"

#include <unistd.h>
#include <algorithm>

namespace troupe {
namespace {

struct WorkerLimits {
  static constexpr unsigned threads = 4;  ///< More hardly speed a model up.
  static constexpr unsigned workers = 4;  ///< Each takes most of a gigabyte.
};

unsigned machine_cores() { return static_cast<unsigned>(std::max(sysconf(_SC_NPROCESSORS_ONLN), 1L)); }

}  // namespace

unsigned threads_per_model() { return std::min(machine_cores(), WorkerLimits::threads); }

VoiceWorkers::VoiceWorkers(Path program, Path models)
    : program_(std::move(program)),
      models_(std::move(models)),
      idle_(std::min(machine_cores() / threads_per_model(), WorkerLimits::workers)) {}

Result<std::string> VoiceWorkers::ask(std::string_view question, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  if (!freed_.wait(lock, stop, [&] { return !idle_.empty(); }))
    return machine_error("the speech was called off");
  std::unique_ptr<VoiceProcess> kept = std::move(idle_.back());
  idle_.pop_back();
  lock.unlock();
  Result<std::unique_ptr<VoiceProcess>> worker = kept && kept->is_ready(stop)
                                                     ? Result<std::unique_ptr<VoiceProcess>>(std::move(kept))
                                                     : VoiceProcess::start(program_, models_);
  Result<std::string> answer = worker ? (*worker)->ask(question, false, stop) : worker.error();
  lock.lock();
  idle_.push_back(worker ? std::move(*worker) : nullptr);
  freed_.notify_all();
  return answer;
}

}  // namespace troupe

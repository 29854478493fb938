#include "runtime/base/interrupt.h"

#include <sys/resource.h>
#include <unistd.h>
#include <array>
#include <atomic>
#include <csignal>
#include <string_view>

namespace troupe {
namespace {

// A signal handler can reach only globals, and these are the project's only ones.
std::array<std::atomic<const char*>, 4096> unfinished_files;
std::atomic<int> deferrals;
std::atomic<int> deferred_signal;
std::atomic_flag stopping;

void stop(int signal_number) {
  deferred_signal = signal_number;
  if (deferrals > 0 || stopping.test_and_set()) return;
  for (const std::atomic<const char*>& slot : unfinished_files) {
    if (const char* path = slot) unlink(path);
  }
  std::string_view message = "\r\033[Ktroupe: interrupted; no unfinished output was kept\n";
  if (isatty(STDERR_FILENO) == 0) message.remove_prefix(message.find('t'));
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

void replace_slot(const char* from, const char* to) {
  for (std::atomic<const char*>& slot : unfinished_files) {
    if (const char* expected = from; slot.compare_exchange_strong(expected, to)) return;
  }
}

}  // namespace

void handle_interrupts() {
  for (const int signal_number : {SIGINT, SIGTERM}) std::signal(signal_number, stop);
  // Under nohup, a hang-up stays ignored.
  if (std::signal(SIGHUP, stop) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // Each unfinished output holds a lock, and a cast of 1,000 may have several for each actor.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

RemovedOnInterrupt::RemovedOnInterrupt(std::string path) : path_(std::move(path)) {
  replace_slot(nullptr, path_.c_str());
}

RemovedOnInterrupt::~RemovedOnInterrupt() { replace_slot(path_.c_str(), nullptr); }

InterruptsDeferred::InterruptsDeferred() { ++deferrals; }

InterruptsDeferred::~InterruptsDeferred() {
  if (--deferrals == 0 && deferred_signal != 0) stop(deferred_signal);
}

}  // namespace troupe

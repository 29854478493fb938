#include "runtime/base/filter_program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>

#include "runtime/base/descriptors.h"
#include "runtime/base/file_system.h"
#include "runtime/base/limits.h"

namespace troupe {

Result<std::optional<FilterRun>> run_filter(std::vector<std::string> words, std::string_view input,
                                            unsigned seconds) {
  // Files in memory, unlike pipes, never leave either side waiting for the other.
  const Descriptor given(memfd_create("input", MFD_CLOEXEC));
  const Descriptor printed(memfd_create("output", MFD_CLOEXEC));
  if (!given || !printed || !write_whole(given.number(), input)) return system_error("hold a file in memory");
  lseek(given.number(), 0, SEEK_SET);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, given.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, printed.number(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, arguments.front(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) return std::optional<FilterRun>();
  // The first limit sends a signal that says why, and the second ends a program that ignores it.
  const rlimit most_seconds{seconds, seconds + 1};
  prlimit(child, RLIMIT_CPU, &most_seconds, nullptr);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  lseek(printed.number(), 0, SEEK_SET);
  Result<std::string> output = read_descriptor(printed.number(), "what it unpacks to", limits::asset_bytes);
  if (!output) return output.error();
  return std::optional(FilterRun{WIFEXITED(status) ? std::optional(WEXITSTATUS(status)) : std::nullopt,
                                 WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU, std::move(*output)});
}

}  // namespace troupe

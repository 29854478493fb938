#include "runtime/speech/voice_process.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <array>
#include <csignal>
#include <system_error>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

Error cannot_start(const Path& program, int error_number) {
  return machine_error(fmt::format("cannot run the speech synthesiser '{}': {}", program.string(),
                                   lower_case(std::generic_category().message(error_number))));
}

/// Returns an error number, or 0.
int spawn_on_channel(const Path& program, int channel, pid_t& child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, channel, STDOUT_FILENO);
  std::string name = program.string();
  const std::array<char*, 2> arguments = {name.data(), nullptr};
  const int failure = posix_spawn(&child, name.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

/// A program that stops listening has failed, and its exit status says so.
void send_question(int channel, std::string_view question) {
  while (!question.empty()) {
    const ssize_t count = send(channel, question.data(), question.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) break;
    if (count > 0) question.remove_prefix(static_cast<std::size_t>(count));
  }
  shutdown(channel, SHUT_WR);
}

/// The child has not been waited for yet, so its id cannot have passed to another process.
Result<std::string> exchange_with(pid_t child, int channel, const Path& program, std::string_view question,
                                  const std::stop_token& stop) {
  const std::stop_callback killing(stop, [child] { kill(child, SIGKILL); });
  send_question(channel, question);
  return read_descriptor(channel, program, limits::asset_bytes);
}

}  // namespace

Result<std::string> ask_voice_program(const Path& program, std::string_view question,
                                      const std::stop_token& stop) {
  // Unlike a pipe, a socket can be written without SIGPIPE. Other threads' children must not inherit it.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return cannot_start(program, errno);
  const auto [ours, theirs] = ends;
  pid_t child = 0;
  const int failure = spawn_on_channel(program, theirs, child);
  close(theirs);
  if (failure != 0) {
    close(ours);
    return cannot_start(program, failure);
  }
  Result<std::string> answer = exchange_with(child, ours, program, question, stop);
  close(ours);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (answer && status == 0) return answer;

  std::string reason = fmt::format("exit status {}", WEXITSTATUS(status));
  if (WIFSIGNALED(status)) {
    reason = fmt::format("stopped by signal {}", WTERMSIG(status));
  } else if (answer && !answer->empty()) {
    reason = excerpt(trim(*answer));
  } else if (!answer && status == 0) {
    reason = answer.error().message;
  }
  return machine_error(fmt::format("the speech synthesiser '{}' failed: {}", program.string(), reason));
}

}  // namespace troupe

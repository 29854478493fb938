#include "runtime/speech/voice_process.h"

#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <array>
#include <csignal>
#include <system_error>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/speech/synthesis.h"

namespace troupe {
namespace {

Error cannot_start(const Path& program, int error_number) {
  return machine_error(fmt::format("cannot run the speech synthesiser '{}': {}", program.string(),
                                   lower_case(std::generic_category().message(error_number))));
}

/// Returns an error number, or 0.
int spawn_on_channel(const Path& program, const Path& models, int channel, pid_t& child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, channel, STDOUT_FILENO);
  std::string name = program.string();
  std::string folder = "--models=" + models.string();
  const std::array<char*, 3> arguments = {name.data(), folder.data(), nullptr};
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
}

/// Until an answer is whole, the program has no more to say, or a stop is requested.
void receive_answer(int channel, std::string& answer, const std::stop_token& stop) {
  constexpr int milliseconds_between_looks = 10;
  std::array<char, 1 << 16> block{};
  while (!is_whole_synthesis(answer) && answer.size() <= limits::asset_bytes && !stop.stop_requested()) {
    pollfd readable{.fd = channel, .events = POLLIN};
    if (stop.stop_possible() && poll(&readable, 1, milliseconds_between_looks) <= 0) continue;
    const ssize_t count = recv(channel, block.data(), block.size(), 0);
    if (count == 0 || (count < 0 && errno != EINTR)) break;
    if (count > 0) answer.append(block.data(), static_cast<std::size_t>(count));
  }
}

int exit_status_of(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

}  // namespace

Result<std::unique_ptr<VoiceProcess>> VoiceProcess::start(const Path& program, const Path& models) {
  // Unlike a pipe, a socket can be written without SIGPIPE. Other threads' children must not inherit it.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return cannot_start(program, errno);
  Descriptor ours(ends[0]);
  const Descriptor theirs(ends[1]);
  pid_t child = 0;
  if (const int failure = spawn_on_channel(program, models, theirs.number(), child))
    return cannot_start(program, failure);
  return std::unique_ptr<VoiceProcess>(new VoiceProcess(program, child, std::move(ours)));
}

VoiceProcess::~VoiceProcess() {
  if (child_ == 0) return;
  kill(child_, SIGKILL);
  exit_status_of(child_);
}

bool VoiceProcess::is_ready(const std::stop_token& stop) {
  if (unwanted_answer_) {
    receive_answer(channel_.number(), *unwanted_answer_, stop);
    if (is_whole_synthesis(*unwanted_answer_)) {
      unwanted_answer_.reset();
    } else if (!stop.stop_requested()) {
      return false;
    }
  }
  if (child_ != 0 && waitpid(child_, nullptr, WNOHANG) != 0) child_ = 0;
  return child_ != 0;
}

Result<std::string> VoiceProcess::ask(std::string_view question, bool is_last, const std::stop_token& stop) {
  // A clause or a short sentence is finished sooner than its model could be loaded again.
  constexpr std::size_t longest_finished = 2000;
  if (stop.stop_requested()) return machine_error("the speech was called off");
  std::string answer;
  {
    const bool is_finished = !is_last && question.size() <= longest_finished;
    const std::stop_callback killing(is_finished ? std::stop_token() : stop,
                                     [child = child_] { kill(child, SIGKILL); });
    send_question(channel_.number(), std::string(question) + '\n');
    if (is_last) shutdown(channel_.number(), SHUT_WR);
    receive_answer(channel_.number(), answer, stop);
    if (is_finished && stop.stop_requested()) unwanted_answer_ = answer;
  }
  if (stop.stop_requested()) {
    if (!unwanted_answer_) {
      kill(child_, SIGKILL);
      exit_status_of(std::exchange(child_, 0));
    }
    return machine_error("the speech was called off");
  }
  if (is_whole_synthesis(answer)) return answer;
  channel_ = Descriptor();
  const int status = exit_status_of(std::exchange(child_, 0));
  if (status == 0) return answer;
  const std::string_view said = trim(answer);
  // The program's own messages say all that is needed.
  if (WIFEXITED(status) && said.starts_with(voice_failure_mark))
    return Error{std::string(said.substr(voice_failure_mark.size())),
                 WEXITSTATUS(status) == 1 ? Fault::input : Fault::machine};
  const std::string reason = WIFSIGNALED(status) ? fmt::format("stopped by signal {}", WTERMSIG(status))
                             : said.empty()      ? fmt::format("exit status {}", WEXITSTATUS(status))
                                                 : excerpt(said);
  return machine_error(fmt::format("the speech synthesiser '{}' failed: {}", program_.string(), reason));
}

}  // namespace troupe

#include "runtime/base/descriptors.h"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>
#include <array>
#include <climits>
#include <cstring>

#include "runtime/base/text.h"

namespace troupe {
namespace {

/// False once `stop` can be read, or the deadline has passed.
bool wait_for(int descriptor, short event, int stop,
              std::optional<std::chrono::steady_clock::time_point> deadline = {}) {
  using namespace std::chrono;
  const auto left =
      static_cast<int>(deadline ? ceil<milliseconds>(*deadline - steady_clock::now()).count() : -1);
  if (deadline && left <= 0) return false;
  std::array<pollfd, 2> watched = {{{descriptor, event, 0}, {stop, POLLIN, 0}}};
  return poll(watched.data(), watched.size(), left) != 0 && watched[1].revents == 0;
}

bool is_passing_fault() { return errno == EINTR || errno == EAGAIN; }

}  // namespace

Descriptor::~Descriptor() {
  if (number_ != no_descriptor) close(number_);
}

Error system_error(std::string_view action) {
  return machine_error(fmt::format("cannot {}: {}", action, lower_case(std::strerror(errno))));
}

bool write_whole(int output, std::string_view bytes, int stop) {
  while (!bytes.empty() && wait_for(output, POLLOUT, stop)) {
    // A pipe that has room takes this much without blocking.
    const ssize_t count = write(output, bytes.data(), std::min<std::size_t>(bytes.size(), PIPE_BUF));
    if (count < 0 && !is_passing_fault()) return false;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return bytes.empty();
}

bool LineReader::fill() {
  block_.resize(std::size_t{1} << 16);
  ssize_t count = -1;
  while (count < 0 && wait_for(input_, POLLIN, stop_, deadline)) {
    count = read(input_, block_.data(), block_.size());
    if (count < 0 && !is_passing_fault()) break;
  }
  block_.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  taken_ = 0;
  return count > 0;
}

std::optional<char> LineReader::peek() {
  while (taken_ < block_.size() || fill()) {
    taken_ = std::min(block_.find_first_not_of(" \t\r\n\xEF\xBB\xBF", taken_), block_.size());
    if (taken_ < block_.size()) return block_[taken_];
  }
  return std::nullopt;
}

std::optional<Result<std::string>> LineReader::next() {
  std::string line;
  while (taken_ < block_.size() || fill()) {
    const std::size_t end = std::min(block_.find('\n', taken_), block_.size());
    const bool is_whole = end < block_.size();
    if (!skipping_) line.append(block_, taken_, end - taken_);
    taken_ = end + (is_whole ? 1 : 0);
    if (line.size() > most_bytes_) {
      skipping_ = !is_whole;
      return Error{fmt::format("the line is past the limit of {} MiB", most_bytes_ >> 20)};
    }
    if (is_whole && !std::exchange(skipping_, false)) return line;
  }
  if (line.empty()) return std::nullopt;
  return line;
}

}  // namespace troupe

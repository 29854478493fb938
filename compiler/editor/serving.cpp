#include "compiler/editor/serving.h"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>
#include <cstring>

#include "runtime/base/text.h"

namespace troupe::editor {
namespace {

/// Changes that come closer together than this are checked as one.
constexpr int typing_pause_milliseconds = 100;

Error stream_error(std::string_view verb) {
  return machine_error(fmt::format("cannot {} the editor: {}", verb, lower_case(std::strerror(errno))));
}

bool may_retry() { return errno == EINTR || errno == EAGAIN; }

Result<> write_whole(int output, std::string_view bytes) {
  while (!bytes.empty()) {
    pollfd writable{output, POLLOUT, 0};
    poll(&writable, 1, -1);
    const ssize_t count = write(output, bytes.data(), bytes.size());
    if (count < 0 && !may_retry()) return stream_error("write to");
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return {};
}

}  // namespace

Result<> serve(Server& server, int input, int output) {
  std::string block(std::size_t{1} << 16, '\0');
  while (!server.has_exited()) {
    pollfd readable{input, POLLIN, 0};
    std::string replies;
    if (poll(&readable, 1, server.is_unsettled() ? typing_pause_milliseconds : -1) == 0) {
      replies = server.settle();
    } else if (const ssize_t count = read(input, block.data(), block.size()); count > 0) {
      replies = server.receive({block.data(), static_cast<std::size_t>(count)});
    } else if (count == 0) {
      break;
    } else if (!may_retry()) {
      return stream_error("read from");
    }
    if (Result<> written = write_whole(output, replies); !written) return written;
  }
  return {};
}

}  // namespace troupe::editor

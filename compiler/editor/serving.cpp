#include "compiler/editor/serving.h"

#include <poll.h>
#include <unistd.h>
#include <cerrno>

#include "runtime/base/descriptors.h"

namespace troupe::editor {
namespace {

/// Changes that come closer together than this are checked as one.
constexpr int typing_pause_milliseconds = 100;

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
    } else if (errno != EINTR && errno != EAGAIN) {
      return system_error("read from the editor");
    }
    if (!write_whole(output, replies)) return system_error("write to the editor");
  }
  return {};
}

}  // namespace troupe::editor

#pragma once

#include <memory>

#include "compiler/editor/toolchain.h"

namespace troupe::editor {

/// The language server, as a function from framed messages to framed messages. It has no clock and no stream.
class Server {
 public:
  /// Untitled texts are taken to lie in `folder`, or else in the editor's own.
  explicit Server(Toolchain& tools, std::optional<Path> folder = std::nullopt);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// Takes any piece of the input, and gives the replies to the messages that it completes.
  std::string receive(std::string_view bytes);

  /// Whether documents have changed since `settle`.
  bool is_unsettled() const;

  /// For when typing has paused: checks what has changed, and gives the diagnostics.
  std::string settle();

  bool has_exited() const;

  /// Whether it was asked to shut down, which an exit status of 0 needs.
  bool is_shut_down() const;

 private:
  class Session;

  std::unique_ptr<Session> session_;
};

}  // namespace troupe::editor

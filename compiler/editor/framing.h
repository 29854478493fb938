#pragma once

#include <string_view>

#include "runtime/base/limits.h"
#include "runtime/base/result.h"

namespace troupe::editor {

/// Room for the largest source file with its quotes and line ends escaped.
inline constexpr std::size_t most_message_bytes = 2 * limits::source_bytes;

/// A message's body behind its header.
std::string framed(std::string_view body);

/// Cuts a stream of bytes into the bodies of messages.
class FrameReader {
 public:
  void add(std::string_view bytes);

  /// Nothing until a whole message has come. After an error, reading goes on at the next `Content-Length`.
  std::optional<Result<std::string>> next();

 private:
  std::string_view unread() const { return std::string_view(bytes_).substr(at_); }
  bool find_header();
  Result<> read_header(std::string_view header);

  std::string bytes_;
  std::size_t at_ = 0;
  std::optional<std::size_t> body_length_;  ///< Set between a header and its body.
  bool lost_ = false;
};

}  // namespace troupe::editor

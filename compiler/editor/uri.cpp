#include "compiler/editor/uri.h"

#include <charconv>

#include "compiler/source/file_naming.h"
#include "runtime/base/text.h"

namespace troupe::editor {

std::optional<Path> path_of_uri(std::string_view uri) {
  constexpr std::size_t longest_path = 4096;
  for (const std::string_view opening : {"file://localhost/", "file:///", "file://", "file:/"}) {
    if (lower_case(uri.substr(0, opening.size())) != opening) continue;
    if (opening == "file://") return std::nullopt;
    std::string path = "/";
    for (std::size_t at = opening.size(); at < uri.size(); ++at) {
      unsigned char byte = 0;
      const char* next = uri.data() + at + 1;
      const bool escaped =
          uri[at] == '%' && at + 2 < uri.size() && std::from_chars(next, next + 2, byte, 16).ptr == next + 2;
      path += escaped ? static_cast<char>(byte) : uri[at];
      if (escaped) at += 2;
    }
    if (path.size() > longest_path || path.find('\0') != std::string::npos) return std::nullopt;
    return Path(path).lexically_normal();
  }
  return std::nullopt;
}

std::string uri_of_path(const Path& path) { return "file://" + uri_encoded(path.native()); }

}  // namespace troupe::editor

#include "compiler/editor/uri.h"

#include "compiler/source/file_naming.h"
#include "runtime/base/text.h"

namespace troupe::editor {

std::optional<Path> path_of_uri(std::string_view uri) {
  constexpr std::size_t longest_path = 4096;
  for (const std::string_view opening : {"file://localhost/", "file:///", "file://", "file:/"}) {
    if (lower_case(uri.substr(0, opening.size())) != opening) continue;
    if (opening == "file://") return std::nullopt;
    const std::string path = '/' + percent_decoded(uri.substr(opening.size()));
    if (path.size() > longest_path || path.find('\0') != std::string::npos) return std::nullopt;
    return Path(path).lexically_normal();
  }
  return std::nullopt;
}

std::string uri_of_path(const Path& path) { return "file://" + uri_encoded(path.native()); }

}  // namespace troupe::editor

#include "compiler/editor/open_files.h"

#include <fmt/core.h>

#include "compiler/editor/text_buffer.h"

namespace troupe::editor {

void OpenFiles::put(const Path& path, std::string_view text) {
  overlay_->add(real_path(path),
                std::string(text.starts_with(byte_order_mark) ? "" : byte_order_mark).append(text));
}

Result<std::string> OpenFiles::read(const Path& path, std::size_t limit) const {
  // Reading a pipe or a device could stop the server for good, or eat its own input.
  if (std::error_code absent; disk_.permits(path) && std::filesystem::is_other(path, absent))
    return Error{fmt::format("cannot read '{}': it is not a plain file", path.string())};
  return overlay_->read(real_path(path), limit);
}

}  // namespace troupe::editor

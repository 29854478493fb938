#pragma once

#include "runtime/avatar/model.h"

namespace troupe {

/// As the first bytes of a file tell it.
inline std::optional<PictureFormat> picture_format_of(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return PictureFormat::png;
  if (bytes.starts_with("\xFF\xD8\xFF")) return PictureFormat::jpeg;
  if (bytes.size() > 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP")
    return PictureFormat::webp;
  return std::nullopt;
}

}  // namespace troupe

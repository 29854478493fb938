#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "runtime/base/image_size.h"

namespace troupe {

enum class PictureFormat : std::uint8_t { png, jpeg, webp };

/// A texture or a slide, as its file holds it.
struct Picture {
  PictureFormat format = PictureFormat::png;
  std::string bytes;
};

/// As the first bytes of a file tell it.
std::optional<PictureFormat> picture_format_of(std::string_view bytes);

/// As the file's header gives it; nothing where that is damaged.
std::optional<ImageSize> size_of(const Picture& picture);

/// What a file says of how its pixels are to be shown. A part that it lacks is empty.
struct PictureMetadata {
  std::string exif;  ///< From its TIFF header on.
  std::string icc_profile;
};

PictureMetadata metadata_of(const Picture& picture);

}  // namespace troupe

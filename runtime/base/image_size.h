#pragma once

namespace troupe {

/// In pixels.
struct ImageSize {
  int width = 1280;
  int height = 720;

  bool operator==(const ImageSize&) const = default;
};

/// The width over the height.
constexpr float aspect_of(ImageSize size) {
  return static_cast<float>(size.width) / static_cast<float>(size.height);
}

}  // namespace troupe

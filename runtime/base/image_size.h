#pragma once

namespace troupe {

/// In pixels.
struct ImageSize {
  int width = 1280;
  int height = 720;

  bool operator==(const ImageSize&) const = default;
};

}  // namespace troupe

#pragma once

#include <span>

#include "runtime/mesh/mesh.h"

namespace troupe {

/// A corner as the vertex shader leaves it.
struct LitVertex {
  std::array<float, 4> clip;   ///< OpenGL's clip coordinates.
  std::array<float, 3> shade;  ///< sRGB, from 0 to 1.
};

/// A tile as OpenGL holds it, with rows from the top.
struct Samples {
  /// Past the last row, both lists have room for this many more.
  static constexpr int slack = 8;

  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> colours;  ///< Bytes of red, green, blue and alpha.
  std::vector<float> depths;
};

/// Fills opaque triangles as OpenGL would. A software driver works in blocks of sixteen samples, which makes
/// a figure's many small triangles several times as slow as they are here.
class TriangleFiller {
 public:
  /// Only those that wind clockwise are seen. All corners must lie beyond the near plane.
  void fill(std::span<const LitVertex> vertices, std::span<const Triangle> triangles, Samples& samples);

  /// In samples, from the middle of the first.
  struct Corner {
    float x, y, depth;
    std::array<float, 3> shade;  ///< From 0 to 255.
  };

 private:
  std::vector<Corner> corners_;
};

}  // namespace troupe

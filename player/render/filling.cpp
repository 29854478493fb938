#include "player/render/filling.h"

#include "player/render/wide.h"

namespace troupe {
namespace {

using Corner = TriangleFiller::Corner;

using wide::at_once;
using wide::Floats;
using wide::Integers;
static_assert(at_once <= Samples::slack);

/// Measures how far inside a sample is. Both triangles that share an edge measure from the same end, so
/// rounding leaves no crack between them.
struct Edge {
  Edge(const Corner* from, const Corner* to)
      : x(std::min(from, to)->x), y(std::min(from, to)->y), across(to->x - from->x), down(to->y - from->y) {}

  float x, y, across, down;
};

/// A value at the first corner, and what it gains for each unit that a sample is inside the other two edges.
struct Slope {
  Slope(float a, float b, float c, float per_area)
      : first(a), to_b((b - a) * per_area), to_c((c - a) * per_area) {}

  float first, to_b, to_c;
};

/// The first and the last sample between the lowest and the highest of three places, among `count`.
[[gnu::always_inline]] inline std::pair<int, int> samples_between(float a, float b, float c, int count) {
  const float low = std::min(std::max(std::min(std::min(a, b), c), 0.0F), static_cast<float>(count));
  const float high = std::max(std::min(std::max(std::max(a, b), c), static_cast<float>(count - 1)), -1.0F);
  const int first = static_cast<int>(low);
  return {static_cast<float>(first) < low ? first + 1 : first, high < 0 ? -1 : static_cast<int>(high)};
}

[[gnu::always_inline]] inline void fill_triangle(const Corner& a, const Corner& b, const Corner& c,
                                                 Samples& samples) {
  const float area = (b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y);
  if (!(area > 0) || std::isinf(area)) return;
  const int width = samples.width;
  const auto [left, right] = samples_between(a.x, b.x, c.x, width);
  const auto [top, bottom] = samples_between(a.y, b.y, c.y, samples.height);
  if (left > right || top > bottom) return;
  const Edge facing_a(&b, &c);
  const Edge facing_b(&c, &a);
  const Edge facing_c(&a, &b);
  const float per_area = 1 / area;
  const Slope depth(a.depth, b.depth, c.depth, per_area);
  const Slope red(a.shade[0], b.shade[0], c.shade[0], per_area);
  const Slope green(a.shade[1], b.shade[1], c.shade[1], per_area);
  const Slope blue(a.shade[2], b.shade[2], c.shade[2], per_area);
  for (int column = left; column <= right; column += at_once) {
    const Floats x = static_cast<float>(column) + wide::counting;
    const Integers is_within = x <= static_cast<float>(right);
    const Floats along_a = facing_a.down * (x - facing_a.x);
    const Floats along_b = facing_b.down * (x - facing_b.x);
    const Floats along_c = facing_c.down * (x - facing_c.x);
    float* depths = samples.depths.data() + std::ptrdiff_t{top} * width + column;
    std::uint32_t* colours = samples.colours.data() + std::ptrdiff_t{top} * width + column;
    // Painting every run, shown or not, is quicker than a branch that cannot be foreseen.
    for (int row = top; row <= bottom; ++row, depths += width, colours += width) {
      const auto y = static_cast<float>(row);
      const Floats in_a = along_a - facing_a.across * (y - facing_a.y);
      const Floats in_b = along_b - facing_b.across * (y - facing_b.y);
      const Floats in_c = along_c - facing_c.across * (y - facing_c.y);
      Floats old_depths;
      Integers old_colours;
      std::memcpy(&old_depths, depths, sizeof old_depths);
      std::memcpy(&old_colours, colours, sizeof old_colours);
      const Floats own_depths = depth.first + in_b * depth.to_b + in_c * depth.to_c;
      const Integers shows = is_within & (in_a >= 0) & (in_b >= 0) & (in_c >= 0) & (own_depths < old_depths);
      const Integers own_colours =
          __builtin_convertvector(red.first + in_b * red.to_b + in_c * red.to_c, Integers) |
          __builtin_convertvector(green.first + in_b * green.to_b + in_c * green.to_c, Integers) << 8 |
          __builtin_convertvector(blue.first + in_b * blue.to_b + in_c * blue.to_c, Integers) << 16 |
          static_cast<std::int32_t>(0xFF000000U);
      const Floats new_depths = shows ? own_depths : old_depths;
      const Integers new_colours = shows ? own_colours : old_colours;
      std::memcpy(depths, &new_depths, sizeof new_depths);
      std::memcpy(colours, &new_colours, sizeof new_colours);
    }
  }
}

TROUPE_WIDE void fill_triangles(std::span<const Corner> corners, std::span<const Triangle> triangles,
                                Samples& samples) {
  for (const auto& [a, b, c] : triangles) fill_triangle(corners[a], corners[b], corners[c], samples);
}

}  // namespace

void TriangleFiller::fill(std::span<const LitVertex> vertices, std::span<const Triangle> triangles,
                          Samples& samples) {
  const float half_width = static_cast<float>(samples.width) / 2;
  const float half_height = static_cast<float>(samples.height) / 2;
  corners_.resize(vertices.size());
  std::ranges::transform(vertices, corners_.begin(), [&](const LitVertex& vertex) {
    const auto& [x, y, z, w] = vertex.clip;
    // Half a level makes the cut to a whole one round.
    const auto level = [&](std::size_t i) { return 255 * std::clamp(vertex.shade[i], 0.0F, 1.0F) + 0.5F; };
    return Corner{(x / w + 1) * half_width - 0.5F,
                  (y / w + 1) * half_height - 0.5F,
                  (z / w + 1) / 2,
                  {level(0), level(1), level(2)}};
  });
  fill_triangles(corners_, triangles, samples);
}

}  // namespace troupe

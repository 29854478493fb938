#include "player/render/filling.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace troupe {
namespace {

constexpr int filled_side = 20;
constexpr std::size_t filled_count = std::size_t{filled_side} * filled_side;

Samples blank_samples() {
  return {filled_side, filled_side, std::vector<std::uint32_t>(filled_count + Samples::slack),
          std::vector<float>(filled_count + Samples::slack, 1)};
}

/// At a place in samples from the tile's corner, twice as far away as the clip space's unit.
LitVertex lit_at(float x, float y, float depth, const std::array<float, 3>& shade = {1, 1, 1}) {
  return {{4 * x / filled_side - 2, 4 * y / filled_side - 2, 4 * depth - 2, 2}, shade};
}

constexpr std::array<Triangle, 1> clockwise = {{{0, 2, 1}}};

std::ptrdiff_t painted(const Samples& samples) {
  return std::ranges::count_if(samples.colours, [](std::uint32_t colour) { return colour != 0; });
}

TEST(TriangleFiller, ShadesEvenlyBetweenTheCorners) {
  Samples samples = blank_samples();
  const std::array corners = {lit_at(0.5F, 0.5F, 0.2F, {1, 0, 0}), lit_at(10.5F, 0.5F, 0.7F, {0, 1, 0}),
                              lit_at(0.5F, 10.5F, 0.2F, {0, 0, 1})};
  TriangleFiller().fill(corners, clockwise, samples);
  // Two samples across and four down: 0.4, 0.2 and 0.4 of the corners.
  EXPECT_EQ(samples.colours[4 * filled_side + 2], 0xFF663366);
  EXPECT_NEAR(samples.depths[4 * filled_side + 2], 0.3, 1e-6);
}

TEST(TriangleFiller, PaintsTheSamplesWhoseMiddlesItCoversFromTheFront) {
  const std::array corners = {lit_at(0, 0, 0.5F), lit_at(10.2F, 0, 0.5F), lit_at(0, 10.2F, 0.5F)};
  Samples samples = blank_samples();
  TriangleFiller().fill(corners, std::array<Triangle, 1>{{{0, 1, 2}}}, samples);
  EXPECT_EQ(painted(samples), 0);
  std::fill_n(samples.depths.begin(), filled_side, 0.4F);
  TriangleFiller().fill(corners, clockwise, samples);
  // Rows of 10, 9, ... 1, of which the first is hidden.
  EXPECT_EQ(painted(samples), 45);
}

RC_GTEST_PROP(TriangleFiller, LeavesNoCrackAndKeepsWithinTheTile, ()) {
  const auto within = [](int low, int high) {
    return static_cast<float>(*rc::gen::inRange(10 * low, 10 * high)) / 10;
  };
  const std::array corners = {
      lit_at(within(1, 19), within(1, 19), 0.5F), lit_at(within(-900, 0), within(-900, 0), 0.5F),
      lit_at(within(21, 900), within(-900, 0), 0.5F), lit_at(within(21, 900), within(21, 900), 0.5F),
      lit_at(within(-900, 0), within(21, 900), 0.5F)};
  Samples samples = blank_samples();
  TriangleFiller().fill(corners, std::array<Triangle, 4>{{{0, 2, 1}, {0, 3, 2}, {0, 4, 3}, {0, 1, 4}}},
                        samples);
  RC_ASSERT(painted(samples) == static_cast<std::ptrdiff_t>(filled_count));
}

}  // namespace
}  // namespace troupe

#include "runtime/camera/composition.h"

#include <set>

#include "runtime/base/map_to_vector.h"

namespace troupe {
namespace {

/// Shares of the picture's height or width.
struct Margins {
  float top = 0.07F;
  float bottom = 0.04F;
  float side = 0.05F;
  float looking_room = 0.08F;
};

constexpr Margins margins;

/// Columns: rightward, upward and forward.
Eigen::Matrix3f axes_along(const Vector3& direction) {
  Eigen::Matrix3f axes;
  axes.col(2) = direction.normalized();
  axes.col(0) = axes.col(2).cross(Vector3::UnitY()).normalized();
  axes.col(1) = axes.col(0).cross(axes.col(2));
  return axes;
}

/// On the plane one metre in front of the eye.
Eigen::AlignedBox2f extent_of(const std::vector<Ball>& balls, const Vector3& eye,
                              const Eigen::Matrix3f& axes) {
  Eigen::AlignedBox2f extent;
  for (const Ball& ball : balls) {
    const Vector3 seen = axes.transpose() * (ball.centre - eye);
    const float depth = std::max(seen.z(), 0.1F);
    extent.extend(Vector2((seen.head<2>().array() - ball.radius) / depth));
    extent.extend(Vector2((seen.head<2>().array() + ball.radius) / depth));
  }
  return extent;
}

std::vector<Ball> outermost(const std::vector<Ball>& balls) {
  constexpr int headings = 12;
  if (balls.empty()) return {};
  std::set<std::size_t> kept;
  for (int turn = 0; turn < headings; ++turn) {
    for (const float rise : {-8.0F, -1.0F, 0.0F, 1.0F, 8.0F}) {
      const Vector3 way =
          (along_heading(2 * pi * static_cast<float>(turn) / headings) + Vector3(0, rise, 0)).normalized();
      const auto farthest = std::ranges::max_element(
          balls, {}, [&](const Ball& ball) { return way.dot(ball.centre) + ball.radius; });
      kept.insert(static_cast<std::size_t>(farthest - balls.begin()));
    }
  }
  return map_to_vector(kept, [&](std::size_t i) { return balls[i]; });
}

}  // namespace

Composition outline_of(const Composition& composition) {
  return {outermost(composition.faces), outermost(composition.rest), composition.room_above,
          composition.looking};
}

Camera compose(const Composition& composition, const Vector3& eye, float aspect) {
  constexpr int rounds = 4;  // Turning the camera changes the perspective a little.
  constexpr float widest = radians(140);
  Vector3 middle = Vector3::Zero();
  for (const Ball& face : composition.faces)
    middle += face.centre / static_cast<float>(composition.faces.size());
  Vector3 forward = middle - eye;
  float height = 0;
  for (int round = 0; round < rounds; ++round) {
    const Eigen::Matrix3f axes = axes_along(forward);
    const Eigen::AlignedBox2f faces = extent_of(composition.faces, eye, axes);
    const Eigen::AlignedBox2f all = faces.merged(extent_of(composition.rest, eye, axes));
    const float down_to_chins = all.max().y() - faces.min().y();
    height = std::max({all.sizes().y() / (1 - margins.top - margins.bottom),
                       all.sizes().x() / (1 - 2 * margins.side) / aspect,
                       down_to_chins / (1 - margins.top - subtitle_band)});
    const float spare = height * (1 - margins.top - margins.bottom) - all.sizes().y();
    const float above = std::min(margins.top * height + composition.room_above * spare,
                                 (1 - subtitle_band) * height - down_to_chins);
    float across = all.center().x();
    if (composition.looking) {
      const float play = std::max(height * aspect * (0.5F - margins.side) - all.sizes().x() / 2, 0.0F);
      const float lead = std::clamp(2 * axes.col(0).dot(*composition.looking), -1.0F, 1.0F);
      across = std::clamp(faces.center().x() + lead * margins.looking_room * height * aspect, across - play,
                          across + play);
    }
    forward = axes * Vector3(across, all.max().y() + above - height / 2, 1);
  }
  return {eye, eye + forward.normalized() * (middle - eye).norm(),
          std::min(2 * std::atan(height / 2), widest)};
}

Eigen::AlignedBox2f in_picture(const Lens& lens, float aspect, const Ball& ball) {
  const std::optional<Vector2> place = lens.place_of(ball.centre);
  if (!place) return {};
  const Vector2 middle(place->x(), -place->y());
  const Vector2 reach = Vector2::Constant(ball.radius * lens.scale_at(ball.centre));
  const Vector2 stretch(2 / aspect, 2);
  return {(middle - reach).cwiseProduct(stretch), (middle + reach).cwiseProduct(stretch)};
}

}  // namespace troupe

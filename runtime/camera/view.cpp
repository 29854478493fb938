#include "runtime/camera/view.h"

#include "runtime/base/curves.h"

namespace troupe {
namespace {

/// Degrees from the camera round to its right, and up from the floor.
struct LampPlace {
  float bearing, elevation;
};

struct LampPlaces {
  LampPlace key{-36, 40};
  LampPlace fill{55, 8};
  LampPlace rim{140, 28};
};

}  // namespace

PixelBox PixelBox::within(const PixelBox& other) const {
  return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
          std::min(bottom, other.bottom)};
}

void PixelBox::extend(const PixelBox& other) {
  if (other.empty()) return;
  *this = empty() ? other
                  : PixelBox{std::min(left, other.left), std::min(top, other.top),
                             std::max(right, other.right), std::max(bottom, other.bottom)};
}

void add_apart(PixelBox box, std::vector<PixelBox>& boxes) {
  const auto overlaps = [&](const PixelBox& other) { return box.overlaps(other); };
  for (auto other = std::ranges::find_if(boxes, overlaps); other != boxes.end();
       other = std::ranges::find_if(boxes, overlaps)) {
    box.extend(*other);
    boxes.erase(other);
  }
  if (!box.empty()) boxes.push_back(box);
}

View::View(const Camera& camera, ImageSize picture)
    : size(picture),
      eye(camera.eye),
      focal_length(static_cast<float>(picture.height) / (2 * std::tan(camera.field_of_view / 2))),
      subject_distance((camera.target - camera.eye).norm()) {
  const Vector3 toward = camera.target - camera.eye;
  forward = toward.norm() > 1e-6F ? toward.normalized() : Vector3(0, 0, -1);
  const Vector3 level = forward.cross(Vector3::UnitY());
  right = level.norm() > 1e-6F ? level.normalized() : Vector3::UnitX();
  up = right.cross(forward);
  const auto toward_lamp = [&](LampPlace place) -> Vector3 {
    const Vector3 round =
        turn_about(Vector3::UnitY(), radians(place.bearing)) * right.cross(Vector3::UnitY());
    return std::cos(radians(place.elevation)) * round + std::sin(radians(place.elevation)) * Vector3::UnitY();
  };
  constexpr LampPlaces lamps;
  to_key = toward_lamp(lamps.key);
  to_fill = toward_lamp(lamps.fill);
  to_rim = toward_lamp(lamps.rim);
}

Vector3 View::ray(float x, float y) const {
  return forward + (x - static_cast<float>(size.width) / 2) / focal_length * right -
         (y - static_cast<float>(size.height) / 2) / focal_length * up;
}

float View::pixels(const Vector3& place, float metres) const {
  return metres * focal_length / std::max((place - eye).norm(), nearest_drawn);
}

bool View::is_ahead(const Eigen::AlignedBox3f& box) const {
  return (box.center() - eye).dot(forward) - box.sizes().dot(forward.cwiseAbs()) / 2 > nearest_drawn;
}

PixelBox View::cover(const Eigen::AlignedBox3f& box) const {
  if (box.isEmpty()) return {};
  const Vector2 whole(static_cast<float>(size.width), static_cast<float>(size.height));
  Eigen::AlignedBox2f seen;
  const auto corner = [&](int index) -> Vector3 {
    const Vector3 offset = box.corner(static_cast<Eigen::AlignedBox3f::CornerType>(index)) - eye;
    return {offset.dot(right), -offset.dot(up), offset.dot(forward)};
  };
  const auto take = [&](const Vector3& point) {
    seen.extend(whole / 2 + focal_length / point.z() * point.head<2>());
  };
  for (int index = 0; index < 8; ++index) {
    const Vector3 point = corner(index);
    if (point.z() > nearest_drawn) {
      take(point);
      continue;
    }
    // Edges that leave a corner behind the near plane are seen from where they cross it.
    for (const int axis : {1, 2, 4}) {
      const Vector3 other = corner(index ^ axis);
      if (other.z() > nearest_drawn)
        take(point + (nearest_drawn - point.z()) / (other.z() - point.z()) * (other - point));
    }
  }
  if (seen.isEmpty()) return {};
  const Eigen::Vector2i low = (seen.min().array() - 1).max(0.0F).min(whole.array()).cast<int>();
  const Eigen::Vector2i high = (seen.max().array() + 2).max(0.0F).min(whole.array()).cast<int>();
  return {low.x(), low.y(), high.x(), high.y()};
}

Eigen::Matrix4f View::projection(const PixelBox& tile) const {
  const auto axis = [&](const Vector3& direction, int whole, int from, int to) -> Vector3 {
    return (2 * focal_length * direction + static_cast<float>(whole - from - to) * forward) /
           static_cast<float>(to - from);
  };
  // Positions come relative to the eye, which keeps them exact far from the origin. There is no far plane.
  Eigen::Matrix4f matrix = Eigen::Matrix4f::Zero();
  matrix.leftCols<3>() << axis(right, size.width, tile.left, tile.right).transpose(),
      axis(-up, size.height, tile.top, tile.bottom).transpose(), forward.transpose(), forward.transpose();
  matrix(2, 3) = -2 * nearest_drawn;
  return matrix;
}

}  // namespace troupe

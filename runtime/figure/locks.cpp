#include "runtime/figure/locks.h"

#include "runtime/base/curves.h"
#include "runtime/figure/finishes.h"

namespace troupe {
namespace {

constexpr float widest_y = 0.025F;
constexpr float dome_height = head_marks::crown - widest_y;
constexpr float skull_z = (head_marks::front + head_marks::back) / 2;

/// The Catmull-Rom curve through `points`, at `along` from 0 to 1.
Vector3 curve_point(std::span<const Vector3> points, float along) {
  const std::size_t last = points.size() - 1;
  const float place = along * static_cast<float>(last);
  const std::size_t i = std::min(static_cast<std::size_t>(std::max(place, 0.0F)), last - 1);
  const float t = place - static_cast<float>(i);
  const Vector3 chord = points[i + 1] - points[i];
  const Vector3 leaving = i == 0 ? chord : Vector3((points[i + 1] - points[i - 1]) / 2);
  const Vector3 arriving = i + 1 == last ? chord : Vector3((points[i + 2] - points[i]) / 2);
  return points[i] +
         t * (leaving + t * (3 * chord - 2 * leaving - arriving + t * (leaving + arriving - 2 * chord)));
}

Vector3 away_from_scalp(const Vector3& point) {
  return Vector3(point.x(), 0.85F * std::max(point.y() - widest_y, 0.0F), 0.85F * (point.z() - skull_z))
      .normalized();
}

}  // namespace

Hairdresser::Hairdresser(const Sitter& sitter) : sitter_(sitter) {}

Mesh Hairdresser::result() const {
  Mesh mesh = mesh_;
  set_normals(mesh);
  // Locks lean their normals toward that of the whole mass, so that it shines as one.
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    Vector3& normal = mesh.vertices[i].normal;
    const Vector3& mass = mesh_.vertices[i].normal;
    normal = (normal + 0.8F * ease_between(-0.7F, 0, normal.dot(mass)) * mass).normalized();
  }
  return mesh;
}

Vector3 Hairdresser::point(const ScalpPlace& place, bool hangs) const {
  const float descent = radians(place.descent);
  const float y = widest_y + dome_height * (descent < pi / 2 ? std::cos(descent) : pi / 2 - descent);
  Vector3 point = sitter_.shape.skull_point(radians(place.bearing), hangs ? std::max(y, widest_y) : y);
  point.y() = y;
  return point + place.lift * away_from_scalp(point);
}

Finish Hairdresser::next_shade() {
  constexpr std::array<float, 5> shades = {1, 0.90F, 1.10F, 0.95F, 1.05F};
  return shaded(hair_finish(sitter_.looks), shades[static_cast<std::size_t>(shades_++) % shades.size()]);
}

void Hairdresser::add_cap(const std::function<float(float)>& hairline, float lift, float bald_to) {
  const Finish finish = shaded(hair_finish(sitter_.looks), 0.92F);
  add_tube(mesh_, 2 * pieces(sitter_.detail, 13), pieces(sitter_.detail, 5.5F, 5), [&](float u, float v) {
    const float bearing = 360 * u - 180;
    const float edge = hairline(std::abs(bearing));
    const float top = std::min(bald_to + 0.1F, edge);
    const float descent = std::lerp(edge, top, bald_to > 0 ? ease(v) : std::pow(v, 1.5F));
    const float inside = std::min(edge - descent, bald_to > 0 ? descent - top : 90);
    const float rounded = std::sqrt(1 - std::pow(1 - std::clamp(inside / 14, 0.0F, 1.0F), 2.0F));
    const float thickness = std::lerp(lift, std::min(lift, 0.005F), ease_between(70, 125, descent));
    return Vertex{point({bearing, descent, std::lerp(-0.0012F, thickness, rounded)}, false), finish};
  });
}

void Hairdresser::add_lock(const Lock& lock) {
  // The path is smoothed on a map centred on the crown, so that a lock may cross the top.
  std::vector<Vector3> on_map;
  on_map.reserve(lock.path.size());
  for (const auto& [bearing, descent, lift] : lock.path) {
    on_map.emplace_back(descent * std::sin(radians(bearing)), descent * std::cos(radians(bearing)), lift);
  }
  std::array<Vector3, 17> path;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const Vector3 place = curve_point(on_map, static_cast<float>(i) / (path.size() - 1));
    path[i] = point({degrees(std::atan2(place.x(), place.y())), place.head<2>().norm(), place.z()});
  }
  add_tress(path, lock.half_width, lock.half_thickness, away_from_scalp);
}

void Hairdresser::add_tress(std::span<const Vector3> path, float half_width, float half_thickness,
                            const std::function<Vector3(const Vector3&)>& flat_side) {
  float length = 0;
  for (std::size_t i = 1; i < path.size(); ++i) length += (path[i] - path[i - 1]).norm();
  const Finish finish = next_shade();
  add_tube(mesh_, 2 * pieces(sitter_.detail, 1.95F, 2), pieces(sitter_.detail, 4.2F + 18 * length, 5),
           [&](float u, float v) {
             const float along = std::lerp(v, ease(v), 0.3F);
             const Vector3 centre = curve_point(path, along);
             const Vector3 forward =
                 (curve_point(path, along + 0.02F) - curve_point(path, along - 0.02F)).normalized();
             const Vector3 across = forward.cross(flat_side(centre)).normalized();
             const Vector3 out = across.cross(forward);
             const float root = std::sqrt(1 - std::pow(1 - std::min(along / 0.3F, 1.0F), 2.0F));
             const float fullness = std::max(
                 root * std::pow(1 - std::pow(along, 4 + 4 * bluntness_), 0.8F - 0.3F * bluntness_), 0.01F);
             const float height = std::cos(2 * pi * u);
             // A wide lock curves with the head under it.
             const float side = half_width * fullness * std::sin(2 * pi * u);
             const bool is_flat = half_width > 1.5F * half_thickness;
             const float sag = is_flat ? side * side / 0.17F : 0;
             const float streak = 1 + 0.13F * std::sin(37 * u + static_cast<float>(shades_));
             return Vertex{
                 .position = centre + side * across + (half_thickness * fullness * height - sag) * out,
                 .finish = shaded(finish, streak),
                 .normal = is_flat ? out : Vector3::Zero()};
           });
}

void Hairdresser::add_ball(const Vector3& centre, const Vector3& radii, const Finish& finish, float columns) {
  add_ellipsoid(mesh_, {centre, finish}, radii,
                std::min(pieces(sitter_.detail, columns, 5), static_cast<int>(2.5F * columns)));
}

}  // namespace troupe

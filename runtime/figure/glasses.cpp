#include "runtime/base/curves.h"
#include "runtime/figure/hair.h"

namespace troupe {
namespace {

void add_wire(Mesh& mesh, int steps, int sides, float radius, const Finish& finish,
              const Vector3& never_along, const std::function<Vector3(float)>& path) {
  add_tube(mesh, sides, steps, [&](float u, float v) {
    const Vector3 forward = (path(v + 0.01F) - path(v - 0.01F)).normalized();
    const Vector3 across = forward.cross(never_along).normalized();
    const Vector3 round = std::cos(2 * pi * u) * across.cross(forward) + std::sin(2 * pi * u) * across;
    return Vertex{path(v) + radius * round, finish};
  });
}

}  // namespace

Mesh glasses_mesh(const Sitter& sitter) {
  if (sitter.looks.glasses == Glasses::none) return {};
  const bool is_round = sitter.looks.glasses == Glasses::round;
  const Finish frame{linear({is_round ? 0x8c3b46U : 0x2c2a30U}), 0.7F, 0};
  const Vector2 radii = is_round ? Vector2(0.0275F, 0.0245F) : Vector2(0.0290F, 0.0210F);
  const float squareness = is_round ? 2.1F : 4;
  const float thickness = is_round ? 0.0015F : 0.0019F;
  const int sides = pieces(sitter.detail, 2.4F, 3);
  const auto rim = [&](float along) {
    const Vector2 toward(std::cos(2 * pi * along), std::sin(2 * pi * along));
    const float reach = std::pow(toward.array().abs().pow(squareness).sum(), -1 / squareness);
    const Vector2 place = Vector2(head_marks::eye_x + 0.001F, -0.002F) + reach * radii.cwiseProduct(toward);
    return Vector3(place.x(), place.y(), 0.101F - 2.6F * place.x() * place.x());
  };
  const Vector3 bridge = rim(0.46F);
  const Vector3 hinge = rim(0.05F);

  Mesh left;
  add_wire(left, pieces(sitter.detail, 12, 8), sides, thickness, frame, Vector3::UnitZ(), rim);
  add_wire(left, 3, sides, thickness, frame, Vector3::UnitZ(), [&](float along) {
    return Vector3(along * bridge.x(), bridge.y() + 0.003F * (1 - along * along), bridge.z());
  });
  add_wire(left, pieces(sitter.detail, 4, 4), sides, thickness, frame, Vector3::UnitY(), [&](float along) {
    const float out = 1 - std::pow(1 - along, 3.0F);
    return Vector3(std::lerp(hinge.x(), head_marks::half_width + 0.003F, out), hinge.y() + 0.002F * along,
                   std::lerp(hinge.z(), -0.015F, along * (0.4F + 0.6F * along)));
  });
  Mesh both = left;
  append(both, mirrored(left));
  set_normals(both);
  return both;
}

}  // namespace troupe

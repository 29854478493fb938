#include "runtime/scenery/stool.h"

#include "runtime/base/curves.h"
#include "runtime/figure/colour.h"

namespace troupe {
namespace {

Vector3 over_stool(const Stool& stool, float bearing, float radius, float height) {
  return {stool.position.x() + radius * std::sin(bearing), height,
          stool.position.y() + radius * std::cos(bearing)};
}

}  // namespace

std::vector<StoolLeg> legs_of(const Stool& stool) {
  std::vector<StoolLeg> legs;
  for (const float bearing : {45.0F, 135.0F, 225.0F, 315.0F}) {
    legs.push_back({over_stool(stool, radians(bearing), stool_shape.legs_at_floor, 0),
                    over_stool(stool, radians(bearing), stool_shape.legs_at_seat,
                               stool.height - stool_shape.seat_thickness / 2)});
  }
  return legs;
}

Mesh stool_mesh(const Stool& stool) {
  const Finish wood{linear({0xc8965e}), 0.25F, 0};
  // From under the middle of the seat, round its edge, to its top: shares of its radius and thickness.
  constexpr std::array<std::array<float, 2>, 8> profile = {{{0.01F, 1},
                                                            {0.9F, 1},
                                                            {0.98F, 0.85F},
                                                            {1, 0.5F},
                                                            {0.98F, 0.15F},
                                                            {0.93F, 0.02F},
                                                            {0.88F, 0},
                                                            {0.001F, 0}}};
  Mesh mesh;
  add_tube(mesh, 28, profile.size() - 1, [&](float u, float v) {
    const auto [out, down] = profile[static_cast<std::size_t>(std::lround(v * (profile.size() - 1)))];
    return Vertex{over_stool(stool, 2 * pi * u, out * stool_shape.seat_radius,
                             stool.height - down * stool_shape.seat_thickness),
                  wood};
  });
  for (const StoolLeg& leg : legs_of(stool)) {
    add_tube(mesh, 8, 2, [&](float u, float v) {
      const Vector3 round(std::sin(2 * pi * u), 0, std::cos(2 * pi * u));
      return Vertex{.position = leg.foot + v * (leg.top - leg.foot) +
                                stool_shape.leg_radius * (0.8F + 0.4F * v) * round,
                    .finish = wood,
                    .openness = 1 - 0.6F * v * v};
    });
  }
  set_normals(mesh);
  return mesh;
}

}  // namespace troupe

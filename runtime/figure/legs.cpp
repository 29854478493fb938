#include "runtime/base/curves.h"
#include "runtime/figure/anatomy.h"
#include "runtime/figure/body_parts.h"
#include "runtime/figure/drapes.h"
#include "runtime/figure/finishes.h"

namespace troupe {
namespace {

/// `along` is 0 at the hip, 1 at the knee and 2 at the ankle. The ring starts at the inner front.
Loop add_leg_ring(Cage& cage, const Proportions& body, float along, float radius, const Finish& finish) {
  const auto& centre = body.skeleton.centre;
  const Vector3& knee = centre[Joint::l_knee];
  Vector3 middle = knee + std::abs(along - 1) * (centre[along < 1 ? Joint::l_hip : Joint::l_ankle] - knee);
  middle.z() +=
      body.scale * graded({{0.3F, -0.002F}, {0.6F, 0.004F}, {1, 0}, {1.35F, -0.010F}, {2, 0}}, along);
  const float half_width = std::min(radius, 0.88F * knee.x());
  return add_ring(cage, {middle, finish, leg_skin(along)}, {0, 0, 1.08F * radius}, {half_width, 0, 0}, 8,
                  radians(-45));
}

/// From under the top down to the crotch. Returns the ring from which the left leg hangs.
Loop add_seat(Cage& cage, const Proportions& body, const Finish& cloth) {
  const TrunkSlice& hips = body.skeleton.outline.trunk[TrunkLevel::hips];
  const TrunkSlice& waist = body.skeleton.outline.trunk[TrunkLevel::waist];
  const float s = body.scale;
  const auto under_top = [&](float along, float inset) {
    return TrunkSlice{std::lerp(hips.height, waist.height, along),
                      std::lerp(hips.half_width, waist.half_width, along) - inset * s,
                      std::lerp(hips.front, waist.front, along) - inset * s,
                      std::lerp(hips.back, waist.back, along) + inset * s};
  };
  const Loop top = add_trunk_row(cage, body, under_top(0.45F, 0.016F), cloth);
  const Loop middle = add_trunk_row(cage, body, under_top(0.14F, 0.001F), cloth);
  Loop low = add_trunk_row(
      cage, body,
      {hips.height - 0.045F * s, hips.half_width + 0.002F * s, hips.front - 0.006F * s, hips.back}, cloth);
  join_rows(cage, middle, top);
  join_rows(cage, low, middle);
  cage.vertices[low.front()].position += s * Vector3(0, -0.018F, -0.014F);
  cage.vertices[low.back()].position += s * Vector3(0, -0.018F, 0.016F);
  const Skin between = blend(skin_on(Joint::sacroiliac), skin_on(Joint::l_hip), 0.5F);
  low.push_back(add_vertex(cage, {{0, hips.height - 0.092F * s, -0.006F * s}, cloth, between}));
  return low;
}

/// Adds a tube down the leg through pairs of `along` and radius, from `ring` where that is not empty.
void add_leg_tube(Cage& cage, const Proportions& body, Loop ring, const Finish& finish,
                  std::initializer_list<std::array<float, 2>> rings) {
  for (const auto [along, radius] : rings) {
    const Loop next = add_leg_ring(cage, body, along, radius * body.girth, finish);
    if (!ring.empty()) join_rings(cage, next, ring);
    ring = next;
  }
}

/// A bare leg, from a little above `from` down into the shoe. Its first ring has `top_girth` of its true
/// size.
void add_bare_leg(Cage& cage, const Proportions& body, float from, float top_girth, const Finish& flesh) {
  constexpr std::array<std::array<float, 2>, 9> rings = {{{0.5F, 0.058F},
                                                          {0.72F, 0.051F},
                                                          {0.88F, 0.047F},
                                                          {1, 0.044F},
                                                          {1.12F, 0.043F},
                                                          {1.34F, 0.047F},
                                                          {1.7F, 0.030F},
                                                          {1.94F, 0.026F},
                                                          {2.08F, 0.028F}}};
  std::size_t first = 0;
  while (rings[first + 1][0] <= from) ++first;
  Loop ring;
  for (const auto [along, radius] : std::span(rings).subspan(first)) {
    const float girth = ring.empty() ? top_girth * body.girth : body.girth;
    const Loop next = add_leg_ring(cage, body, along, radius * girth, flesh);
    if (!ring.empty()) join_rings(cage, next, ring);
    ring = next;
  }
}

}  // namespace

Mesh legs_mesh(const Appearance& looks, const Proportions& body, Detail detail) {
  const Finish cloth = cloth_finish(looks.trousers_colour);
  const Finish flesh = skin_finish(looks);
  const float thigh = 0.070F + 0.005F * body.feminine;
  const float hem = 0.043F - 0.005F * body.feminine;
  Cage cage;
  if (looks.skirt != Skirt::none) {
    // It tapers above the hem, so that it stays inside cloth that a stride pulls tight.
    add_bare_leg(cage, body, skirt_end(looks.skirt) - 0.15F, 0.7F, flesh);
    Mesh legs = smoothed(with_mirror_image(cage), detail_levels[detail].subdivisions);
    append(legs, skirt_mesh(looks, body, detail));
    return legs;
  }
  const Loop seat = add_seat(cage, body, cloth);
  // clang-format off
  if (looks.trousers == Trousers::ankle) {
    const float end = 1.96F - 0.06F * body.feminine;
    add_leg_tube(cage, body, seat, cloth, {{0.32F, thigh}, {0.6F, 0.063F}, {0.88F, 0.053F}, {1, 0.051F},
        {1.12F, 0.050F}, {1.38F, 0.051F}, {end - 0.04F, hem}, {end, hem}, {end - 0.004F, 0.02F}});
    add_leg_tube(cage, body, {}, body.feminine > 0 ? flesh : shaded(cloth, 0.5F),
        {{1.8F, 0.028F}, {1.94F, 0.026F}, {2.08F, 0.028F}});
  } else {
    add_leg_tube(cage, body, seat, cloth, {{0.32F, thigh}, {0.58F, 0.066F}, {0.78F, 0.062F}, {0.81F, 0.062F},
        {0.805F, 0.035F}});
    add_bare_leg(cage, body, 0.75F, 1, flesh);
  }
  // clang-format on
  return smoothed(with_mirror_image(cage), detail_levels[detail].subdivisions);
}

}  // namespace troupe

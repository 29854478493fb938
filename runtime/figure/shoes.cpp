#include "runtime/base/curves.h"
#include "runtime/figure/body_parts.h"
#include "runtime/figure/finishes.h"

namespace troupe {
namespace {

/// An upright cut across a shoe of scale 1.
struct ShoeSection {
  float along;  ///< 0 at the heel, 1 at the toe.
  float half_width;
  float top;
};

constexpr std::array<ShoeSection, 7> shoe_sections = {{{0, 0.020F, 0.070F},
                                                       {0.10F, 0.036F, 0.082F},
                                                       {0.36F, 0.037F, 0.090F},
                                                       {0.56F, 0.041F, 0.066F},
                                                       {0.74F, 0.044F, 0.048F},
                                                       {0.92F, 0.035F, 0.042F},
                                                       {1, 0.018F, 0.034F}}};
constexpr float sole_thickness = 0.016F;

/// `profile` gives the points of a section's left half from the bottom up, as X and Y.
template <class Profile>
Mesh shoe_piece(const Proportions& body, const Finish& finish, int level, const Profile& profile) {
  const Outline& outline = body.skeleton.outline;
  const auto& centre = body.skeleton.centre;
  const float ball = centre[Joint::l_metatarsal].z();
  const std::array<SkinStop, 3> stops = {{{0, skin_on(Joint::l_subtalar)},
                                          {ball - 0.025F * body.foot, skin_on(Joint::l_midtarsal)},
                                          {ball + 0.015F * body.foot, skin_on(Joint::l_metatarsal)}}};
  Cage cage;
  Loop ring;
  for (const ShoeSection& section : shoe_sections) {
    const float z = std::lerp(outline.heel, outline.toe, section.along);
    const auto half = profile(section);
    Loop next;
    for (std::size_t i = 0; i < 2 * half.size(); ++i) {
      const bool is_left = i < half.size();
      const Vector2 point = body.foot * half[is_left ? i : 2 * half.size() - 1 - i];
      const float x = centre[Joint::l_ankle].x() + (is_left ? point.x() : -point.x());
      next.push_back(add_vertex(cage, {{x, point.y(), z}, finish, skin_at(stops, z)}));
    }
    if (ring.empty()) {
      close_below(cage, next);
    } else {
      join_rings(cage, ring, next);
    }
    ring = next;
  }
  close_above(cage, ring);
  return smoothed(with_mirror_image(cage), level);
}

/// Smoothing shortens a cage, and the sole has to end where the outline says.
void stretch_between(Mesh& mesh, float heel, float toe) {
  Eigen::AlignedBox3f box;
  for (const Vertex& vertex : mesh.vertices) box.extend(vertex.position);
  for (Vertex& vertex : mesh.vertices) {
    vertex.position.z() = std::lerp(heel, toe, (vertex.position.z() - box.min().z()) / box.sizes().z());
  }
}

}  // namespace

Mesh shoes_mesh(const Appearance& looks, const Proportions& body, Detail detail) {
  const Outline& outline = body.skeleton.outline;
  const int level = detail_levels[detail].subdivisions;
  const Finish leather{linear(looks.shoes_colour), 0.35F, 0};
  Mesh shoes = shoe_piece(body, leather, level, [](const ShoeSection& cut) {
    return std::array{Vector2(0.96F * cut.half_width, 0.006F), Vector2(cut.half_width, 0.5F * cut.top),
                      Vector2(0.6F * cut.half_width, cut.top)};
  });
  stretch_between(shoes, outline.heel + 0.002F * body.foot, outline.toe - 0.005F * body.foot);

  const bool is_smart = looks.outfit == Outfit::suit || looks.outfit == Outfit::dress;
  const bool is_casual =
      !is_smart && (looks.top == Top::tshirt || looks.top == Top::uniform || body.youth > 0);
  const Finish rubber = is_casual ? cloth_finish({0xe6e0d6}) : shaded(leather, 0.35F);
  Mesh soles = shoe_piece(body, rubber, level, [](const ShoeSection& cut) {
    const float x = cut.half_width + 0.003F;
    return std::array{Vector2(x, -0.001F), Vector2(x, sole_thickness / 2),
                      Vector2(x, sole_thickness + 0.002F)};
  });
  stretch_between(soles, outline.heel, outline.toe);
  for (Vertex& vertex : soles.vertices) vertex.position.y() = std::max(vertex.position.y(), 0.0F);
  append(shoes, soles);
  return shoes;
}

}  // namespace troupe

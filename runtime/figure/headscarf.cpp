#include "runtime/figure/headscarf.h"

#include "runtime/base/curves.h"
#include "runtime/figure/finishes.h"

namespace troupe {
namespace {

/// Degrees from straight ahead to the edge of the face, which lies above the brows, before the ears and
/// behind the chin. `rise` is 1 at the top and -1 at the bottom.
float face_opening(float rise) {
  return 61 - 15 * std::pow(std::max(rise, 0.0F), 3.0F) + 7 * std::pow(std::min(rise, 0.0F), 2.0F);
}

/// How far cloth that hangs loosely over hair and jaw lies from the middle of the head.
float loose_reach(const Vector3& toward) {
  const Vector3 radii(0.100F, toward.y() > 0 ? 0.146F : 0.138F, toward.z() > 0 ? 0.095F : 0.126F);
  return 1 / toward.cwiseQuotient(radii).norm();
}

}  // namespace

Mesh hood_mesh(const Sitter& sitter) {
  const Vector3 middle(0, -0.01F, 0);
  const Finish cloth = cloth_finish(sitter.looks.hat_colour);
  Mesh hood;
  add_tube(hood, 4 * pieces(sitter.detail, 7), pieces(sitter.detail, 14), [&](float u, float v) {
    const Vector2 round(std::cos(2 * pi * u), -std::sin(2 * pi * u));
    const float edge = face_opening(round.y());
    const float behind = (179.9F - edge) * v * (0.12F + 0.88F * v);
    const float angle = radians(edge + behind);
    const Vector3 toward(std::sin(angle) * round.x(), std::sin(angle) * round.y(), std::cos(angle));
    const float tight = sitter.shape.reach(middle, toward) +
                        std::lerp(-0.002F, 0.008F, std::sqrt(std::min(behind / 4, 1.0F)));
    const float slack = loose_reach(toward) - tight;
    const float loose = (slack + std::hypot(slack, 0.008F)) / 2 * ease_between(0, 28, behind);
    // Folds follow the edge of the face, and fade toward the back.
    const float fold = std::sin(radians(15 * behind) + 1.2F * round.x()) * ease_between(2, 10, behind) *
                       ease_between(70, 30, behind);
    return Vertex{middle + (tight + loose + 0.0014F * fold) * toward, shaded(cloth, 1 + 0.07F * fold)};
  });
  set_normals(hood);
  return hood;
}

void add_cowl(Tailor& tailor, const Appearance& looks, const Proportions& body, Detail detail) {
  const Finish cloth = cloth_finish(looks.hat_colour);
  const Neckline neck = neckline_of(body);
  tailor.lay(tailor.piece({[](const Vector3& at) {
    const float depth = std::lerp(0.11F, 0.15F, ease_between(-0.03F, 0.03F, at.z()));
    return 1 - std::hypot(at.x() / 0.122F, std::max(at.y() + 0.02F, 0.0F) / depth);
  }}),
             0.0105F, cloth);

  Cage cage;
  Loop ring;
  const auto extend = [&](const Vertex& centre, const Vector3& ahead, const Vector3& across) {
    const Loop next = add_ring(cage, centre, ahead, across, 8);
    if (!ring.empty()) join_rings(cage, ring, next);
    ring = next;
  };
  for (const auto [rise, spread, shade] :
       {std::array{-0.03F, 1.3F, 0.7F}, {-0.008F, 2.1F, 0.95F}, {0.014F, 1.7F, 1.05F}}) {
    extend({neck.centre + Vector3(0, rise * body.scale, 0), shaded(cloth, shade), skin_on(Joint::vt1)},
           0.9F * spread * neck.ahead, spread * neck.across);
  }
  // The last rings slope up from behind the chin to the nape, and end inside the hood.
  const auto in_head = [&](float y, float size, const Skin& skin) {
    extend({from_head(body, {0, y, -0.016F}), shaded(cloth, 0.92F), skin},
           size * body.head_scale * Vector3(0, -0.024F, 0.068F), {size * body.head_scale * 0.068F, 0, 0});
  };
  in_head(-0.110F, 1, blend(skin_on(Joint::vc4), skin_on(Joint::skullbase), 0.5F));
  in_head(-0.075F, 0.8F, skin_on(Joint::skullbase));
  tailor.add(smoothed(cage, detail_levels[detail].subdivisions));
}

}  // namespace troupe

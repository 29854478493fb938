#include "runtime/figure/workwear.h"

#include "runtime/base/curves.h"
#include "runtime/figure/drapes.h"
#include "runtime/figure/finishes.h"

namespace troupe {
namespace {

/// Leaves out the sleeves from the armpits down, as the arms are modelled away from the trunk.
Border within_trunk(const Proportions& body) {
  const float chest = body.skeleton.outline.trunk[TrunkLevel::chest].half_width / body.scale;
  return [chest](const Vector3& at) {
    return chest + 0.03F + 0.3F * std::max(at.y() - 0.18F, 0.0F) - std::abs(at.x());
  };
}

/// How far a point lies from the middle of the neck, seen from above.
float from_neck(const Vector3& at) { return std::hypot(at.x(), at.z() + 0.014F); }

}  // namespace

void add_pen_pocket(Tailor& tailor, const Finish& cloth) {
  tailor.lay(tailor.rectangle({0.082F, 0.122F}, {0.088F, 0.15F}), 0.0025F, cloth_finish({0x2b4fa8}));
  tailor.lay(tailor.rectangle({0.093F, 0.126F}, {0.099F, 0.15F}), 0.0025F, cloth_finish({0xc23a34}));
  tailor.lay(tailor.rectangle({0.064F, 0.142F}, {0.116F, 0.2F}), 0.004F, shaded(cloth, 0.9F));
}

void add_apron(Tailor& tailor, const Finish& cloth, const Proportions& body, Detail detail) {
  constexpr float bib_top = 0.10F;
  const float waist = tailor.down_to(TrunkLevel::waist);
  const float half_width = 0.86F * body.skeleton.outline.trunk[TrunkLevel::waist].half_width / body.scale;
  const Finish tape = shaded(cloth, 0.75F);
  tailor.lay(tailor.panel({{-half_width, waist}, {half_width, waist}, {0.082F, bib_top}, {-0.082F, bib_top}}),
             0.0085F, cloth);
  // The strap runs up from the corners of the bib, and round behind the neck.
  const auto strap = [](const Vector3& at) {
    return std::hypot(at.x(), std::min(at.z() + 0.014F, 0.0F) +
                                  (at.z() < -0.014F ? -0.9F * std::max(at.y() + 0.01F, 0.0F) : 0));
  };
  tailor.lay(tailor.piece({[&](const Vector3& at) { return bib_top + 0.005F - at.y(); },
                           [&](const Vector3& at) { return 0.082F - strap(at); },
                           [&](const Vector3& at) { return strap(at) - 0.066F; }}),
             0.0075F, tape);
  tailor.lay(tailor.band(tailor.piece({within_trunk(body)}), waist - 0.012F, waist + 0.010F), 0.0105F, tape);

  const Mesh skirt = apron_skirt_mesh(cloth, body, detail);
  Tailor lower(body, skirt, detail);
  const float hips = tailor.down_to(TrunkLevel::hips);
  lower.lay(lower.rectangle({-0.075F, hips - 0.085F}, {0.075F, hips + 0.01F}), 0.002F, shaded(cloth, 0.88F));
  tailor.add(skirt);
  tailor.add(lining_of(skirt, 0.001F));
  tailor.add(lower.result());
}

void add_safety_vest(Tailor& tailor, const Finish& cloth, const Proportions& body) {
  constexpr float closes_at = 0.19F;
  const float shoulder = body.skeleton.centre[Joint::l_shoulder].x() / body.scale;
  const float neck = neckline_of(body).across.x() / body.scale + 0.022F;
  const float hem = tailor.hem();
  const Mesh vest = tailor.piece(
      {within_trunk(body), [&](const Vector3& at) { return hem - 0.004F - at.y(); },
       [&](const Vector3& at) {
         return std::hypot((std::abs(at.x()) - shoulder) / 0.056F, std::max(at.y() - 0.06F, 0.0F) / 0.16F) -
                1;
       },
       [&](const Vector3& at) { return std::max(from_neck(at) - neck, at.y() - 0.02F); },
       [&](const Vector3& at) {
         return std::max(std::abs(at.x()) - neck * (1 - at.y() / closes_at), -at.z());
       }});
  tailor.lay(vest, 0.0085F, cloth);
  const Finish silver{linear({0xd5d8dc}), 0.5F, 0};
  const float upper_band = hem - 0.165F;
  for (const float top : {upper_band, hem - 0.085F})
    tailor.lay(tailor.band(vest, top, top + 0.034F), 0.0098F, silver);
  tailor.lay(tailor.trimmed(vest, {[&](const Vector3& at) { return upper_band - at.y(); },
                                   [&](const Vector3& at) { return std::abs(at.x()) - neck - 0.008F; },
                                   [&](const Vector3& at) { return neck + 0.034F - std::abs(at.x()); }}),
             0.0098F, silver);
  tailor.lay(tailor.rectangle({-0.002F, closes_at}, {0.002F, hem - 0.004F}), 0.011F, shaded(cloth, 0.3F));
}

}  // namespace troupe

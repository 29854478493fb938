#include "runtime/figure/top_cut.h"

#include "runtime/base/curves.h"
#include "runtime/figure/anatomy.h"
#include "runtime/figure/finishes.h"

namespace troupe {
namespace {

/// A low neck, in metres on a body of scale 1. `roundness` is 1 for a V and 2 for a scoop.
Border low_neck(const Proportions& body, float half_width, float depth, float roundness) {
  return [=, scale = body.scale, neck = neckline_of(body)](const Vector3& point) {
    const Vector3 at = (point - neck.centre) / scale;
    const float reach = std::lerp(0.036F, depth, ease_between(-0.03F, 0.04F, at.z()));
    const Eigen::Array2f share(std::abs(at.x()) / (half_width + neck.across.x() / scale),
                               std::max(-at.y(), 0.0F) / reach);
    return depth * scale * (1 - std::pow(share.pow(roundness).sum(), 1 / roundness));
  };
}

std::optional<Finish> cuff_of(const Appearance& looks) {
  if (looks.top == Top::tshirt || looks.top == Top::jacket) return std::nullopt;
  return looks.top == Top::uniform ? white_cloth() : shaded(cloth_finish(looks.top_colour), 0.8F);
}

}  // namespace

TopCut top_cut_of(const Appearance& looks, const Proportions& body) {
  TopCut cut{.cloth = cloth_finish(looks.outfit_colour)};
  switch (looks.outfit) {
    case Outfit::suit:
      cut.tails = 0.2F;
      cut.looseness = 0.003F;
      break;
    case Outfit::lab_coat:
      cut.tails = 0.78F;
      cut.looseness = 0.008F;
      break;
    case Outfit::dress:
      cut.is_tucked_in = looks.skirt != Skirt::none;
      cut.opening = low_neck(body, 0.034F, 0.078F, 2);
      break;
    case Outfit::scrubs:
      cut.looseness = 0.004F + 0.010F * body.feminine;
      cut.opening = low_neck(body, 0.030F, 0.105F, 1.1F);
      break;
    case Outfit::none:
    case Outfit::apron:
    case Outfit::safety_vest: return {.cloth = cloth_finish(looks.top_colour), .cuff = cuff_of(looks)};
  }
  if (looks.hat == Hat::headscarf) cut.opening = nullptr;
  return cut;
}

}  // namespace troupe

#include "runtime/motion/landmarks.h"

#include "runtime/body/clearance.h"

namespace troupe {
namespace {

constexpr float adult_arm = 0.55F;
constexpr float adult_head = 0.125F;  // Half its height.

BodyPlace left_place_of(const Skeleton& skeleton, Landmark landmark) {
  const Outline& outline = skeleton.outline;
  const float body_scale = 0.01F * arm_length(skeleton) / adult_arm;
  const auto on_trunk = [&](TrunkLevel level, float out, float forward) {
    const TrunkSlice& slice = outline.trunk[level];
    return BodyPlace{
        carrier_of(level),
        {out * slice.half_width, slice.height, std::lerp(slice.back, slice.front, (forward + 1) / 2)},
        body_scale};
  };
  const auto at_head = [&](const Vector3& point) {
    return BodyPlace{Joint::skullbase, point, 0.01F * outline.head_radii.y() / adult_head};
  };
  const auto on_head = [&](const Vector3& direction) {
    return at_head(outline.head_centre + direction.normalized().cwiseProduct(outline.head_radii));
  };
  const Vector3& eye = skeleton.centre[Joint::l_eyeball_joint];
  const float face = outline.head_centre.z() + outline.head_radii.z();
  switch (landmark) {
    case Landmark::chest: return on_trunk(TrunkLevel::chest, 0, 1);
    case Landmark::belly: return on_trunk(TrunkLevel::waist, 0, 1);
    case Landmark::back: return on_trunk(TrunkLevel::hips, 0, -1);
    case Landmark::hip: {
      BodyPlace place = on_trunk(TrunkLevel::hips, 1, 0);
      place.point = (place.point + on_trunk(TrunkLevel::waist, 1, 0).point) / 2;
      return place;
    }
    case Landmark::thigh: {
      const Vector3 middle = 0.45F * skeleton.centre[Joint::l_hip] + 0.55F * skeleton.centre[Joint::l_knee];
      return {Joint::l_hip, middle + Vector3(0, 0, 0.085F * leg_length(skeleton)), body_scale};
    }
    case Landmark::chin:
      return at_head({0, outline.head_centre.y() - 0.95F * outline.head_radii.y(),
                      outline.mouth.z() - 0.15F * outline.head_radii.z()});
    case Landmark::mouth: return at_head(outline.mouth);
    case Landmark::nose:
      return at_head({0, (eye.y() + outline.mouth.y()) / 2, face + 0.15F * outline.head_radii.z()});
    case Landmark::eye: return at_head({eye.x(), eye.y(), face - 0.05F * outline.head_radii.z()});
    case Landmark::forehead: return on_head({0, 0.45F, 1});
    case Landmark::ear: return on_head({1, -0.1F, -0.1F});
    case Landmark::crown: return on_head({0, 1, 0});
    case Landmark::nape: return on_head({0, -0.6F, -1});
    case Landmark::shoulder:
    case Landmark::rest: break;
  }
  return {Joint::vt1, skeleton.centre[Joint::l_shoulder], body_scale};
}

}  // namespace

BodyPlace place_of(const Skeleton& skeleton, Side side, Landmark landmark) {
  BodyPlace place = left_place_of(skeleton, landmark);
  place.carrier = on_side(side, place.carrier);
  place.point.x() *= outward(side);
  return place;
}

}  // namespace troupe

#include "runtime/figure/weeping.h"

#include "runtime/base/curves.h"
#include "runtime/base/random.h"

namespace troupe {
namespace {

/// Sizes are in their parameters' units.
struct WeepingModel {
  float first_cheek = 20;  ///< Where weeping begins, and where it is full.
  float full_cheek = 65;
  float first_eyeball = -3;
  float full_eyeball = -10;
  double tremble_hertz = 6.5;
  double bout_seconds = 0.6;  ///< The trembling swells and ebbs about this often.
  float chin = 70;
  float jaw = 45;
  float corners = 22;
};

constexpr WeepingModel weeping_model;

}  // namespace

float weeping_of(const FacePose& face) {
  const auto both = [&](Fap left) { return (face[left] + face[twin_of(left)]) / 2; };
  if (face[Fap::thrust_l_eyeball] >= 0) return 0;
  return std::min(
      ease_between(weeping_model.first_cheek, weeping_model.full_cheek, both(Fap::lift_l_cheek)),
      ease_between(weeping_model.first_eyeball, weeping_model.full_eyeball, both(Fap::thrust_l_eyeball)));
}

FacePose sobbing(float weeping, Time time) {
  FacePose face{};
  if (weeping == 0) return face;
  const double seconds = to_seconds(time);
  const float bout = RandomStream(0, "", "sobs").wander(seconds / weeping_model.bout_seconds);
  const double beats = weeping_model.tremble_hertz * seconds + 0.5 * bout;
  const float tremble =
      weeping * (0.65F + 0.35F * bout) * static_cast<float>(std::sin(2 * std::numbers::pi * beats));
  face[Fap::depress_chin] = weeping_model.chin * tremble;
  face[Fap::open_jaw] = -weeping_model.jaw * tremble;
  for (const Fap lip : {Fap::raise_b_midlip, Fap::raise_b_lip_lm, Fap::raise_b_lip_rm})
    face[lip] = weeping_model.jaw * tremble;
  face[Fap::raise_l_cornerlip] = face[Fap::raise_r_cornerlip] = -weeping_model.corners * tremble;
  return face;
}

}  // namespace troupe

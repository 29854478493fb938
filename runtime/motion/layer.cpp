#include "runtime/motion/layer.h"

#include "runtime/motion/holding.h"

#include "runtime/body/body_masks.h"

namespace troupe {

void Layers::add(const Rank& rank, const Fade& fade, const BodyMask& mask, Motion motion) {
  add(rank, fade, mask, std::make_shared<const Motion>(std::move(motion)));
}

void Layers::add(const Rank& rank, const Fade& fade, const BodyMask& mask,
                 const std::shared_ptr<const Motion>& motion) {
  if (fade.start >= fade.end) return;
  const auto add_to = [&](Pass pass, const BodyMask& part) {
    if ((mask & part).any()) body.push_back({pass, rank, fade, mask & part, motion});
  };
  add_to(Pass::trunk, ~(legs_mask() | head_mask() | arms_mask()));
  add_to(Pass::legs, legs_mask());
  add_to(Pass::head, head_mask());
  add_to(Pass::arms, arms_mask());
  if ((mask & legs_mask()).none() || !mask[index_of(Bap::root_vertical)]) return;
  // Planted feet may pull the hips down, which whatever drives both legs and height undoes.
  body.push_back({Pass::legs, rank, fade, mask_of({Bap::root_vertical}),
                  std::make_shared<const Motion>([](const Moment& moment, const BodyMask&, BodyPose& pose) {
                    pose[Bap::root_vertical] = moment.hips_height;
                  })});
}

Vector3 Moment::sight_of(const Target& target) const {
  if (const std::optional<Carrier> carrier = carrier_of(target, cast, time))
    return seen_from(place, carrier->point);
  return seen_from(
      place, target.actor ? cast[target.actor->index].eyes_at(time) : target_point(target, skeleton, place));
}

void rest_motion(const Moment& moment, const BodyMask& /*mask*/, BodyPose& pose) { pose = moment.rest; }

}  // namespace troupe

#include "runtime/motion/layer.h"

#include "runtime/body/body_masks.h"

namespace troupe {

void Layers::add(const Rank& rank, const Fade& fade, const BodyMask& mask, Motion motion) {
  add(rank, fade, mask, std::make_shared<const Motion>(std::move(motion)));
}

void Layers::add(const Rank& rank, const Fade& fade, const BodyMask& mask,
                 const std::shared_ptr<const Motion>& motion) {
  const auto add_to = [&](Pass pass, const BodyMask& part, const BodyMask& also) {
    if ((mask & part).any() && fade.start < fade.end)
      body.push_back({pass, rank, fade, mask & (part | also), motion});
  };
  add_to(Pass::trunk, ~(legs_mask() | head_mask() | arms_mask()), {});
  // Planted feet may pull the hips down, so whatever drives legs and height together has its say again.
  add_to(Pass::legs, legs_mask(), mask_of({Bap::root_vertical}));
  add_to(Pass::head, head_mask(), {});
  add_to(Pass::arms, arms_mask(), {});
}

void rest_motion(const Moment& moment, const BodyMask& /*mask*/, BodyPose& pose) { pose = moment.rest; }

}  // namespace troupe

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/body/reach.h"
#include "runtime/motion/bends.h"
#include "runtime/motion/body_language.h"
#include "runtime/motion/posture.h"

namespace troupe {
namespace {

/// Periods are in seconds.
struct Breathing {
  double panting_period = 1.9;
  float panting = radians(1.7F);  ///< In the shoulders and in the spine, as are the next.
  double sighing_period = 6.5;
  float sighing = radians(2);
  double sob_period = 0.42;
  double sobbing_period = 2.6;  ///< Sobs come in bouts.
  float sob = radians(2.6F);
  double shoulders_priority = 0.5;  ///< Over a director's gestures, and under the author's.
};

constexpr Breathing breathing;

float wave(double seconds, double period) {
  return static_cast<float>(std::sin(2 * std::numbers::pi * seconds / period));
}

/// What is felt adds to the pose at rest.
struct FeltPosture {
  SharedBodyLanguage self;
  double own_clock;  ///< Seconds, so that no two breathe in step.

  /// None where there is nothing to show.
  std::optional<BodyPose> at(const Moment& moment, bool minds_room) const {
    const Feeling feeling = self->affect.at(moment.time);
    const float share =
        std::min(self->amount, 1.0F) * self->freedom_at(moment) * self->postures.left_at(moment.time);
    if (feeling.strongest == nullptr || share == 0) return std::nullopt;
    BodyPose offsets = posture_offsets(feeling.scores, moment.skeleton, 0);
    const Temper temper = temper_of(feeling.scores);
    const double seconds = to_seconds(moment.time) + own_clock;
    const float breath =
        breathing.panting * (temper.hostility + temper.dread) * wave(seconds, breathing.panting_period) +
        breathing.sighing * temper.dejection * wave(seconds, breathing.sighing_period) +
        breathing.sob * feeling.sobbing * ease(0.5F + wave(seconds, breathing.sobbing_period)) *
            wave(seconds, breathing.sob_period);
    bend_spine({-breath}, offsets);
    for (const Side side : both_sides) move_shoulder(side, breath, 0, offsets);
    if (minds_room && offsets[Bap::root_tilt] < 0) {
      const float room = self->room_ahead(moment);
      offsets[Bap::root_tilt] *= room;
      offsets[Bap::root_frontal] *= room;
    }
    for (float& offset : offsets) offset *= share;
    return offsets;
  }
};

/// Moves the collarbones, and leaves the hands where they are.
void hunch(const Skeleton& skeleton, const BodyPose& offsets, BodyPose& pose) {
  const JointFrame chest = frame_of(skeleton, pose, Joint::vt1);
  for (const Side side : both_sides) {
    const auto girdle = [&] {
      return child_frame(skeleton, pose, on_side(side, Joint::l_acromioclavicular),
                         child_frame(skeleton, pose, on_side(side, Joint::l_sternoclavicular), chest));
    };
    const JointFrame shoulder = child_frame(skeleton, pose, on_side(side, Joint::l_shoulder), girdle());
    const JointFrame elbow = child_frame(skeleton, pose, on_side(side, Joint::l_elbow), shoulder);
    const Vector3 wrist = child_frame(skeleton, pose, on_side(side, Joint::l_wrist), elbow).position;
    const Vector3 before = shoulder.position;
    for_each_in(shoulder_girdle_mask() & arm_mask(side), [&](Bap bap) { pose[bap] += offsets[bap]; });
    const JointFrame base = girdle();
    const Vector3 moved =
        child_frame(skeleton, pose, on_side(side, Joint::l_shoulder), base).position - before;
    // An arm that hangs goes with its shoulder.
    const float hangs =
        ease_between(radians(60), radians(35), std::abs(pose[on_side(side, Bap::l_elbow_flexion)]));
    reach(skeleton, base,
          {on_side(side, Joint::l_wrist), wrist + hangs * moved, shoulder.rotation * -Vector3::UnitZ()},
          pose);
  }
}

}  // namespace

void add_feeling(const SharedBodyLanguage& self, Layers& layers) {
  if (self->affect.empty()) return;
  const FeltPosture felt{self, self->habit("breathing", 0, 100)};
  layers.add({Level::idle, 3}, {}, ~legs_mask() & ~shoulder_girdle_mask(),
             [felt](const Moment& moment, const BodyMask& mask, BodyPose& pose) {
               if (const auto offsets = felt.at(moment, mask[index_of(Bap::root_tilt)]))
                 for_each_in(mask, [&](Bap bap) { pose[bap] += (*offsets)[bap]; });
             });
  layers.add({Level::cue, breathing.shoulders_priority}, {}, arms_mask(),
             [felt](const Moment& moment, const BodyMask&, BodyPose& pose) {
               if (const auto offsets = felt.at(moment, false)) hunch(moment.skeleton, *offsets, pose);
             });
}

}  // namespace troupe

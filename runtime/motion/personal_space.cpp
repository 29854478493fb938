#include "runtime/body/body_masks.h"
#include "runtime/body/clearance.h"
#include "runtime/body/reach.h"
#include "runtime/motion/body_language.h"
#include "runtime/motion/hand_placing.h"

namespace troupe {
namespace {

/// Metres, from where the other stands.
struct PersonalSpace {
  float out_of_reach = 1.3F;
  float in_front = 0.3F;  ///< The body, and room for it to sway and lean.
  float to_the_side = 0.3F;
  float easing = 0.2F;      ///< Further to the side, over which a hand is let past.
  float least_room = 0.3F;  ///< This is from the actor, whose own body is in the way.
};

constexpr PersonalSpace personal_space;

/// Draws a hand back from someone at `other`, in the actor's own frame.
void draw_back(const Skeleton& skeleton, Side side, const Vector2& other, BodyPose& pose) {
  const Vector2 toward = other.normalized();
  const JointFrame base = frame_of(skeleton, pose, on_side(side, Joint::l_acromioclavicular));
  const JointFrame shoulder = child_frame(skeleton, pose, on_side(side, Joint::l_shoulder), base);
  const JointFrame wrist = frame_of(skeleton, pose, on_side(side, Joint::l_wrist));
  const Joint finger = on_side(side, Joint::l_index3);
  const Vector2 tip =
      on_floor(carried_by(skeleton, finger, frame_of(skeleton, pose, finger), tip_of(skeleton, finger)));
  const float over = std::max(tip.dot(toward), on_floor(wrist.position).dot(toward)) -
                     std::max(other.norm() - personal_space.in_front, personal_space.least_room);
  const float aside = (tip - tip.dot(toward) * toward).norm();
  const Vector2 back =
      -over *
      ease_between(personal_space.to_the_side + personal_space.easing, personal_space.to_the_side, aside) *
      toward;
  if (over <= 0 || back.isZero(1e-4F)) return;
  reach(skeleton, base,
        {on_side(side, Joint::l_wrist), wrist.position + Vector3(back.x(), 0, back.y()),
         shoulder.rotation * -Vector3::UnitZ()},
        pose);
  keep_hand_clear(skeleton, BodyVolume(skeleton, pose), side, pose);
}

}  // namespace

void add_personal_space(const SharedBodyLanguage& self, const Cue& gesture, Layers& layers) {
  const auto motion = [own = self->index](const Moment& moment, const BodyMask&, BodyPose& pose) {
    for (std::size_t other = 0; other < moment.cast.size(); ++other) {
      const GroundTrack& ground = moment.cast[other].ground;
      const Vector2 way = ground.place_at(moment.time).position - moment.place.position;
      if (other == own || way.norm() > personal_space.out_of_reach || way.isZero(0.01F) ||
          !ground.is_present_at(moment.time))
        continue;
      for (const Side side : both_sides)
        draw_back(moment.skeleton, side, turned(way, -moment.place.heading), pose);
    }
  };
  Fade fade = Fade::within(gesture.start, planned_end_of(gesture));
  if (gesture.interruption) fade.interrupted = {gesture.interruption->time, gesture.end};
  // After the hands are moved out of the actor's own body.
  layers.add({Level::cue, std::nextafter(gesture.priority, HUGE_VAL), Tier::attention}, fade,
             gesture.mask & arms_mask(), motion);
}

}  // namespace troupe

#include "runtime/motion/carrying.h"

#include "runtime/motion/hand_placing.h"
#include "runtime/motion/holding.h"

namespace troupe {
namespace {

/// The middle of a prop that stands upright in a level hand, with one side against the palm.
JointFrame middle_in_hand(const Performance& performance, const Prop& prop, const Holding& holding,
                          bool reversed, Time time) {
  const Skeleton& skeleton = performance.skeleton(holding.actor.index);
  const JointFrame wrist = frame_of(skeleton, performance.pose_at(holding.actor.index, time).body,
                                    on_side(holding.hand, Joint::l_wrist));
  const Vector3 inward = -Vector3::UnitX() * outward(holding.hand);
  const Vector3 middle = palm_offset(skeleton, holding.hand) + inward * grip_width(prop) / 2;
  // In the wrist's frame the fingers point down, and the thumb's side is forward.
  const Rotation upright = turn_about(Vector3::UnitX(), pi / 2);
  const float heading = (prop.size.z() < prop.size.x() ? pi / 2 : 0) + (reversed ? pi : 0);
  return {wrist.position + wrist.rotation * middle,
          wrist.rotation * upright * turn_about(Vector3::UnitY(), heading)};
}

}  // namespace

JointFrame prop_frame(const Performance& performance, const Prop& prop, Time time) {
  if (!prop.holder) return {prop.position, turn_about(Vector3::UnitY(), prop.heading)};
  const std::vector<Holding> holdings = holdings_of(performance.program(), prop);
  std::size_t latest = 0;
  while (latest + 1 < holdings.size() && holdings[latest + 1].taking.start <= time) ++latest;
  // Giver and taker face each other, so a prop that does not turn is the other way round in the new hand.
  const bool reversed = latest % 2 == 1;
  JointFrame frame = middle_in_hand(performance, prop, holdings[latest], reversed, time);
  if (const Interval& taking = holdings[latest].taking; latest > 0 && time < taking.end) {
    const JointFrame given = middle_in_hand(performance, prop, holdings[latest - 1], !reversed, time);
    const float share = ease(progress(time, taking.start, taking.end));
    frame = {given.position + (frame.position - given.position) * share,
             given.rotation.slerp(share, frame.rotation)};
  }
  frame.position -= frame.rotation * Vector3(0, prop.size.y() / 2, 0);
  return frame;
}

}  // namespace troupe

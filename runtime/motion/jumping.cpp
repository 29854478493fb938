#include "runtime/motion/jumping.h"

#include "runtime/body/body_masks.h"
#include "runtime/motion/bends.h"
#include "runtime/motion/feet.h"
#include "runtime/motion/reaching.h"

namespace troupe {
namespace {

/// Times are seconds, and lengths shares of the leg's length.
struct JumpFeel {
  double gathering = 0.55;
  double flight = 0.44;  ///< As long as a fall from the usual height takes, up and down.
  double landing = 0.6;
  float height = 0.28F;
  float highest = 3;  ///< As a factor of that.
  float crouch = 0.2F;
  float bow = radians(26);
  float arms_back = radians(30);
  float arms_up = radians(135);
  float pointed_feet = radians(28);
};

constexpr JumpFeel jump_feel;

float height_of_jump(const JumpAction& jump) { return std::min(jump.height, jump_feel.highest); }

}  // namespace

Phases jumping_phases(const JumpAction& jump, Time rising) {
  const Time leaves = rising + from_seconds(jump_feel.gathering / jump.speed);
  const Time flight = from_seconds(jump_feel.flight * std::sqrt(height_of_jump(jump)) / jump.speed);
  return {{Time(), leaves, leaves + flight / 2, leaves + flight,
           leaves + flight + from_seconds(jump_feel.landing / jump.speed)}};
}

void add_jumping(const Cue& cue, Layers& layers) {
  const auto& jump = std::get<JumpAction>(cue.action);
  const Time leaves = time_of(cue, Point::ready);
  const Time lands = time_of(cue, Point::relax);
  const Time start = leaves - from_seconds(jump_feel.gathering / jump.speed);
  const Time end = time_of(cue, Point::end);
  const Fade fade = Fade::within(start, cue.end, Fade::longest / 2);
  // Slow on the way down and quick on the way up, and the other way round on landing.
  const auto crouch_at = [=](Time time) {
    const float along = time < leaves  ? progress(time, start, leaves)
                        : time > lands ? 1 - progress(time, lands, end)
                                       : 0;
    return std::sin(pi * along * along);
  };
  const Rank rank{Level::cue, cue.priority};
  layers.add(rank, fade, cue.mask & (root_mask() | spine_mask()),
             [=](const Moment& moment, const BodyMask&, BodyPose& pose) {
               const float down = crouch_at(moment.time);
               take_stoop(moment.skeleton,
                          {down * jump_feel.crouch * leg_length(moment.skeleton), down * jump_feel.bow},
                          pose);
             });
  plant_feet(rank, fade, cue.mask, layers);
  const auto flying = [=, height = jump_feel.height * height_of_jump(jump)](const Moment& moment,
                                                                            const BodyMask&, BodyPose& pose) {
    const float along = progress(moment.time, leaves, lands);
    const float up = 4 * along * (1 - along);
    pose[Bap::root_vertical] += up * height * leg_length(moment.skeleton);
    for (const Side side : both_sides)
      add_mirrored(side, Bap::l_ankle_flexion, -up * jump_feel.pointed_feet, pose);
  };
  layers.body.push_back({Pass::legs,
                         {Level::cue, std::nextafter(cue.priority, HUGE_VAL)},
                         fade,
                         cue.mask & mask_of({Bap::root_vertical, Bap::l_ankle_flexion, Bap::r_ankle_flexion}),
                         std::make_shared<const Motion>(flying)});
  // A hand that carries something goes on doing so.
  const Fade thrown{leaves - (leaves - start) / 3, time_of(cue, Point::stroke), time_of(cue, Point::stroke),
                    lands + (end - lands) / 2};
  layers.add({Level::cue, cue.priority, Tier::gait}, fade, cue.mask & arms_mask(),
             [=](const Moment& moment, const BodyMask&, BodyPose& pose) {
               const float up = thrown.weight_at(moment.time);
               const float back = moment.time < leaves ? crouch_at(moment.time) : 0;
               for (const Side side : both_sides) {
                 add_mirrored(side, Bap::l_shoulder_flexion,
                              up * jump_feel.arms_up - back * jump_feel.arms_back, pose);
                 add_mirrored(side, Bap::l_shoulder_abduct, up * radians(14), pose);
                 add_mirrored(side, Bap::l_elbow_flexion, up * radians(25), pose);
               }
             });
}

}  // namespace troupe

#include "runtime/formats/motion_frames.h"

#include "runtime/formats/bap_file.h"
#include "runtime/formats/fba_file.h"

namespace troupe {

MotionFrames motion_of(const Performance& performance, std::size_t actor, FrameRate rate, std::int64_t first,
                       std::int64_t count) {
  const auto frame_at = [&performance, actor, rate, first](std::int64_t number) {
    const Pose pose = performance.pose_at(actor, rate.time_of(first + number));
    return ClipFrame{pose, {.low_level = pose.face}};
  };
  return {.name = performance.program().name,
          .rate = rate,
          .count = count,
          .skeleton = performance.skeleton(actor),
          .gender = performance.program().actors[actor].appearance.gender,
          .origin = performance.place_at(actor, rate.time_of(first)).position,
          .at = frame_at};
}

fba::Source fba_source(const MotionFrames& motion, Dialect dialect, std::optional<fba::Parts> parts) {
  const auto values_at = [&motion, dialect](std::int64_t number) {
    ClipFrame frame = motion.at(number);
    frame.pose.body[Bap::root_lateral] -= motion.origin.x();
    frame.pose.body[Bap::root_frontal] -= motion.origin.y();
    return fba_values(dialect, frame.pose.body, frame.written);
  };
  return {
      .rate = motion.rate,
      .frames = motion.count,
      .frame_at = values_at,
      .has = {{motion.has_face && parts != fba::Parts::body, motion.has_body && parts != fba::Parts::face}},
      .driven = fba::channels_of(motion.face_mask, on_axes_of(dialect, motion.body_mask)),
      .steps = fba_steps(dialect),
      .male = motion.gender == Gender::male};
}

}  // namespace troupe

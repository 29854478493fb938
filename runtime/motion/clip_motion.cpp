#include "runtime/motion/clip_motion.h"

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"

namespace troupe {
namespace {

/// Plays a clip on the performance's clock.
struct Playback {
  std::shared_ptr<const Clip> clip;
  Interval span;
  double speed;

  Playback(const Cue& cue, const Library& library)
      : clip(library.clips[std::get<ClipAction>(cue.action).clip].clip),
        span{cue.start, cue.end},
        speed(std::get<ClipAction>(cue.action).speed) {}

  Time within_clip(Time time) const { return scaled(std::min(time, span.end) - span.start, speed); }

  BodyPose at(Time time, const BodyMask& mask, float legs) const {
    BodyPose pose = body_at(*clip, within_clip(time), mask);
    fit_to_legs(*clip, legs, pose);
    return pose;
  }
};

}  // namespace

bool clip_travels(const Clip& clip, const BodyMask& mask) { return changes(clip, mask & travel_mask()); }

Stretch clip_stretch(const Cue& cue, const Library& library, const Skeleton& skeleton, const Interval& owned,
                     const Placement& from) {
  const auto travel_at = [playback = Playback(cue, library), mask = cue.mask & travel_mask(),
                          legs = leg_length(skeleton)](Time time) {
    const BodyPose pose = playback.at(time, mask, legs);
    const auto masked = [&](Bap bap) { return mask[index_of(bap)] ? pose[bap] : 0.0F; };
    return Placement{{masked(Bap::root_lateral), masked(Bap::root_frontal)}, masked(Bap::root_turn)};
  };
  return {owned.start, [travel_at, from, origin = travel_at(owned.start), end = owned.end](Time time) {
            const Placement now = travel_at(std::min(time, end));
            return Placement{
                from.position + turned(now.position - origin.position, from.heading - origin.heading),
                from.heading + (now.heading - origin.heading)};
          }};
}

Motion clip_motion(const Cue& cue, const Library& library) {
  return [playback = Playback(cue, library), intensity = std::get<ClipAction>(cue.action).intensity](
             const Moment& moment, const BodyMask& mask, BodyPose& pose) {
    pose = playback.at(moment.time, mask, leg_length(moment.skeleton));
    if (intensity == 1) return;
    for_each_in(mask, [&](Bap bap) { pose[bap] *= is_translation(bap) ? 1 : intensity; });
  };
}

std::function<FacePose(Time)> clip_face(const Cue& cue, const Library& library) {
  return
      [playback = Playback(cue, library), intensity = std::get<ClipAction>(cue.action).intensity](Time time) {
        FacePose face{};
        add_scaled(face, face_at(*playback.clip, playback.within_clip(time)), intensity);
        return face;
      };
}

}  // namespace troupe

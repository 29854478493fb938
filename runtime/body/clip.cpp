#include "runtime/body/clip.h"

#include <algorithm>

#include "runtime/body/blend.h"

namespace troupe {

FramePair frames_around(const Clip& clip, Time time) {
  const auto later =
      static_cast<std::size_t>(std::ranges::upper_bound(clip.times, time) - clip.times.begin());
  if (later == 0) return {};
  if (later == clip.times.size()) return {later - 1, later - 1};
  const Time departure = std::max(clip.times[later - 1], clip.times[later] - clip.rate.time_of(1));
  return {later - 1, later, progress(time, departure, clip.times[later])};
}

BodyPose body_at(const Clip& clip, Time time, const BodyMask& mask) {
  const FramePair frames = frames_around(clip, time);
  BodyPose pose = clip.body[frames.first];
  if (frames.share > 0) blend(pose, clip.body[frames.second], mask, frames.share);
  return pose;
}

FacePose face_at(const Clip& clip, Time time) {
  const FramePair frames = frames_around(clip, time);
  FacePose face = clip.face[frames.first];
  for (const Fap fap : all_faps)
    face[fap] = std::lerp(face[fap], clip.face[frames.second][fap], frames.share);
  return face;
}

bool changes(const Clip& clip, const BodyMask& mask) {
  bool changed = false;
  for_each_in(mask & clip.body_mask, [&](Bap bap) {
    changed = changed || std::ranges::any_of(clip.body, [&](const BodyPose& frame) {
                return frame[bap] != clip.body.front()[bap];
              });
  });
  return changed;
}

}  // namespace troupe

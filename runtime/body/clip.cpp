#include "runtime/body/clip.h"

#include <Eigen/Core>
#include <algorithm>

#include "runtime/base/curves.h"
#include "runtime/body/blend.h"

namespace troupe {
namespace {

BodyPose body_frame(const Clip& clip, std::size_t frame) {
  return clip.store ? clip.store->at(frame).pose.body : clip.body[frame];
}

FacePose face_frame(const Clip& clip, std::size_t frame) {
  return clip.store ? clip.store->at(frame).pose.face : clip.face[frame];
}

WrittenFace written_frame(const Clip& clip, std::size_t frame) {
  return clip.store ? clip.store->at(frame).written : clip.written[frame];
}

FacePose face_between(FacePose face, const FacePose& next, float share) {
  for (const Fap fap : all_faps) face[fap] = std::lerp(face[fap], next[fap], share);
  return face;
}

}  // namespace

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
  BodyPose pose = body_frame(clip, frames.first);
  if (frames.share <= 0) return pose;
  const BodyPose next = body_frame(clip, frames.second);
  // Over so small a step, moving each angle evenly keeps within a tenth of a degree of the shortest arc.
  constexpr float small_step = radians(4);
  Eigen::Map<Eigen::Array<float, bap_count, 1>> values(pose.data());
  const Eigen::Array<float, bap_count, 1> steps =
      Eigen::Array<float, bap_count, 1>::Map(next.data()) - values;
  if (steps.abs().maxCoeff() < small_step) {
    values += frames.share * steps;
  } else {
    blend(pose, next, mask, frames.share);
  }
  return pose;
}

FacePose face_at(const Clip& clip, Time time) {
  const FramePair frames = frames_around(clip, time);
  return face_between(face_frame(clip, frames.first), face_frame(clip, frames.second), frames.share);
}

WrittenFace written_face_at(const Clip& clip, Time time) {
  const FramePair frames = frames_around(clip, time);
  const WrittenFace first = written_frame(clip, frames.first);
  const WrittenFace second = written_frame(clip, frames.second);
  WrittenFace face = frames.share > 0.5F ? second : first;
  face.low_level = face_between(first.low_level, second.low_level, frames.share);
  return face;
}

void fit_to_legs(const Clip& clip, float leg_length, BodyPose& pose) {
  if (!clip.leg_length) return;
  for (const Bap bap : {Bap::root_vertical, Bap::root_lateral, Bap::root_frontal})
    pose[bap] *= leg_length / *clip.leg_length;
}

bool changes(const Clip& clip, const BodyMask& mask) {
  if (clip.store) return (mask & clip.body_mask & clip.store->changing()).any();
  bool changed = false;
  for_each_in(mask & clip.body_mask, [&](Bap bap) {
    changed = changed || std::ranges::any_of(clip.body, [&](const BodyPose& frame) {
                return frame[bap] != clip.body.front()[bap];
              });
  });
  return changed;
}

}  // namespace troupe

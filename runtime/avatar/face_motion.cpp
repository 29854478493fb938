#include "runtime/avatar/face_motion.h"

#include "runtime/avatar/shape_names.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

/// VRM's gaze may point anywhere, and each avatar limits its own eyes. These are a person's limits, in
/// radians.
struct ClipGaze {
  float widest_yaw = radians(35);
  float widest_pitch = radians(25);
};

FacePose face_made_by(const FaceRole& role, const ReferenceFaces& references) {
  if (role.kind == FaceRole::Kind::viseme) return references.visemes[role.viseme];
  if (role.kind == FaceRole::Kind::emotion) return references.emotions[role.emotion];
  FacePose face = role.face;
  face[Fap::viseme] = 0;
  return face;
}

void add_gaze(const RigMotion& motion, Clip& clip) {
  constexpr ClipGaze limits;
  const auto set = [&](FacePose& face, Fap left, float angle, float widest) {
    face[left] = face[twin_of(left)] =
        std::isfinite(angle) ? std::clamp(angle, -widest, widest) / radians_per_fap_unit : 0;
    clip.face_mask.set(index_of(left)).set(index_of(twin_of(left)));
  };
  for (std::size_t frame = 0; frame < motion.frames; ++frame) {
    const Vector3 gaze = motion.gaze_at(frame);
    set(clip.face[frame], Fap::yaw_l_eyeball, std::atan2(gaze.x(), gaze.z()), limits.widest_yaw);
    set(clip.face[frame], Fap::pitch_l_eyeball, std::atan2(-gaze.y(), std::hypot(gaze.x(), gaze.z())),
        limits.widest_pitch);
  }
}

}  // namespace

std::vector<std::string> add_face_motion(const RigMotion& motion, const ReferenceFaces& references,
                                         Clip& clip) {
  std::vector<std::string> unknown;
  if (motion.expressions.empty() && !motion.gaze_at) return unknown;
  clip.rate = motion.rate;
  clip.length = motion.rate.time_of(static_cast<std::int64_t>(motion.frames));
  while (clip.times.size() < motion.frames) clip.times.push_back(motion.rate.time_of(std::ssize(clip.times)));
  clip.face.resize(motion.frames);
  for (const auto& [name, weight_at] : motion.expressions) {
    const FaceRole* role = meaning_of(name).role;
    if (role == nullptr) {
      if (name != "neutral") unknown.push_back(excerpt(name));
      continue;
    }
    const FacePose full = face_made_by(*role, references);
    for (const Fap fap : all_faps) {
      if (full[fap] != 0) clip.face_mask.set(index_of(fap));
    }
    for (std::size_t frame = 0; frame < motion.frames; ++frame)
      add_scaled(clip.face[frame], full, weight_at(frame));
  }
  if (motion.gaze_at) add_gaze(motion, clip);
  return unknown;
}

}  // namespace troupe

#pragma once

#include "player/export/take.h"
#include "runtime/base/output_file.h"
#include "runtime/body/clip.h"

namespace troupe {

/// The frames of one body and face, from a performance or straight from clips.
struct MotionFrames {
  std::string name;
  FrameRate rate;
  std::int64_t count = 0;
  Skeleton skeleton;
  Gender gender = Gender::female;
  bool has_face = true;
  bool has_body = true;
  FaceMask face_mask = ~FaceMask() << 2;  ///< Of the face as it is written.
  BodyMask body_mask = ~BodyMask();
  Vector2 origin = Vector2::Zero();  ///< The X and Z from which an `.fba` measures travel.
  std::function<ClipFrame(std::int64_t frame)> at;
};

/// Writes `.fba`, `.bap`, `.fap` or `.bvh`, a frame at a time.
Result<> write_motion(const MotionFrames& motion, OutputFormat format, const RenderRequest& request,
                      OutputFile& file);

/// The same, for one actor of a take.
Result<> write_motion(const Take& take, OutputFormat format, OutputFile& file);

/// Writes the lips of one speech, from its own start, as `.fap`.
Result<> write_lips(const Take& take, const SpeechAction& speech, OutputFile& file);

}  // namespace troupe

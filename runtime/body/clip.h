#pragma once

#include <memory>
#include <vector>

#include "runtime/base/time.h"
#include "runtime/body/pose.h"

namespace troupe {

/// A face as MPEG-4 files give it: visemes and expressions by number, beside the low-level parameters.
struct WrittenFace {
  std::array<float, 4> viseme{};      ///< Two visemes, the first one's share of 63, and a flag.
  std::array<float, 6> expression{};  ///< Twice an expression and its intensity up to 63, then two flags.
  FacePose low_level{};
};

struct ClipFrame {
  Pose pose;
  WrittenFace written;
};

/// Frames that are made when they are asked for, by any thread.
class FrameStore {
 public:
  virtual ~FrameStore() = default;

  virtual ClipFrame at(std::size_t frame) const = 0;

  /// The parameters that are not the same in every frame.
  virtual BodyMask changing() const = 0;
};

/// Recorded motion of a body, a face or both. Every frame is a whole pose.
struct Clip {
  FrameRate rate;
  std::vector<Time> times;  ///< Of each frame, rising from zero. Across a gap the earlier frame holds.
  Time length{};            ///< The last frame lasts as long as any other.
  BodyMask body_mask;       ///< What the clip drives.
  FaceMask face_mask;
  std::vector<BodyPose> body;  ///< One for each time, or none.
  std::vector<FacePose> face;
  std::optional<float> leg_length;   ///< Where known, the root's translation is scaled to the actor's legs.
  FaceMask written_mask;             ///< What the file marks, where it uses parameter 1 or 2; else none.
  std::vector<WrittenFace> written;  ///< One for each face, where `written_mask` has any.
  std::shared_ptr<const FrameStore> store;  ///< Where set, the three lists hold only the first frame.
};

/// Two neighbouring frames, and how far a moment is from the first to the second.
struct FramePair {
  std::size_t first = 0;
  std::size_t second = 0;
  float share = 0;
};

/// Before the first frame and after the last, the nearest one holds.
FramePair frames_around(const Clip& clip, Time time);

/// The body at a moment, correct in the parameters of `mask`.
BodyPose body_at(const Clip& clip, Time time, const BodyMask& mask);

FacePose face_at(const Clip& clip, Time time);

/// For a clip with a `written_mask`. Visemes and expressions are those of the nearer frame.
WrittenFace written_face_at(const Clip& clip, Time time);

/// Scales the root's translation in a pose of the clip to legs of this length, in metres.
void fit_to_legs(const Clip& clip, float leg_length, BodyPose& pose);

/// Whether any of the parameters of `mask` changes during the clip.
bool changes(const Clip& clip, const BodyMask& mask);

}  // namespace troupe

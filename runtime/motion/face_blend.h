#pragma once

#include "runtime/body/joints.h"
#include "runtime/figure/face_limits.h"

namespace troupe {

/// Adds up faces, and keeps the sum a face that someone could make. What one of them asks for by itself is
/// always allowed, so a lone face comes out exactly as it went in.
class FaceBlend {
 public:
  /// `weight` is from 0 to 1.
  void add(const FacePose& face, float weight);

  /// The sum, within `range` and with the lids clear of the pupils.
  FacePose within(const FaceRange& range) const;

 private:
  /// The most that any one face asks of an eye's lids.
  struct LidWishes {
    float upper_cover = 0;  ///< How far the lid closes toward the pupil, wherever that looks.
    float lower_cover = 0;
    float upper = 0;  ///< How far it closes.
    float lower = 0;
    float shut = 0;  ///< 1 where the eye is meant to be shut.
  };

  FacePose sum_{};
  FaceRange asked_;
  PerSide<LidWishes> lids_{};
  int faces_ = 0;
};

/// How far expressions may add up. It leaves the lips room to speak.
const FaceRange& expression_range();

/// Turns an eye up or down to `pitch`, in its parameter's unit. The lids of an open eye go with the pupil, so
/// that they hide no more of it than before.
void pitch_eye(Side side, float pitch, FacePose& face);

}  // namespace troupe

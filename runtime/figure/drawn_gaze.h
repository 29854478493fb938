#pragma once

#include "runtime/body/rotation.h"
#include "runtime/figure/face_form.h"

namespace troupe {

/// A large, flat eye carries its iris further for the same turn than a real one does. Wide turns are
/// drawn smaller, and so is a look up or down in a narrow eye, so that the iris never hides.
Rotation drawn_gaze(const Rotation& in_head, const EyeForm& eyes);

/// How far the pupil of an average eye is drawn below its place of rest, in the unit of the lids' parameters.
/// `pitch` is the value of the eyeball's parameter.
float pupil_drop(float pitch);

}  // namespace troupe

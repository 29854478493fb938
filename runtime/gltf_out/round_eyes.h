#pragma once

#include "runtime/figure/figure.h"

/// The renderer draws an iris on a patch that never moves. A file needs an eye that a bone can turn: a ball
/// that lies just under that patch.
namespace troupe {

/// In head space. `pupil` is its radius as a share of the iris's, and changes only where the vertices are.
Mesh round_eye(Side side, Colour iris, float pupil);

/// Where the ball's centre is, and how it turns to show its iris where the renderer draws it.
JointFrame round_eye_frame(const Proportions& body, const JointFrame& skull, const FacePose& face, Side side);

}  // namespace troupe

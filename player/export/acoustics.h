#pragma once

#include "player/export/take.h"
#include "runtime/sound/soundtrack.h"

/// How a scene sounds from where its camera is. The sounds refer to the take.
namespace troupe {

/// An actor's speech, on the side where the actor is, and quieter if that is far from what the camera is on.
PlacedSound heard_from_camera(PlacedSound speech, const Take& take, std::size_t actor);

/// Footsteps and doors, unless the scene does without.
std::vector<PlacedSound> foley_of(const Take& take);

}  // namespace troupe

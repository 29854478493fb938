#pragma once

#include "runtime/program/action.h"

namespace troupe {

/// The shots that a scene's author asks for. Where none is under way, the camera covers the scene by itself.
struct Shots {};

}  // namespace troupe

#pragma once

#include "runtime/formats/schedule_drawing.h"

namespace troupe {

/// What overrides what in a program, and how a scene is cut. The notes point into the program.
ScheduleNotes schedule_notes(const Program& program);

}  // namespace troupe

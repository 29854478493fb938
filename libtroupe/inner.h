#pragma once

// The public header shares names with Troupe's own types, and makes them ambiguous from there on. So every
// inner header that this folder needs is included here, before it, and those types get second names.
#include "compiler/driver/compiler.h"
#include "compiler/driver/script_batch.h"
#include "compiler/driver/script_search.h"
#include "compiler/source/printing.h"
#include "runtime/avatar/arkit.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/body/kinematics.h"
#include "runtime/fba/encoder.h"
#include "runtime/formats/bap_file.h"
#include "runtime/formats/motion_frames.h"
#include "runtime/formats/program_file.h"
#include "runtime/motion/performance.h"
#include "runtime/program/cast.h"
#include "runtime/program/film.h"
#include "runtime/speech/synthesiser.h"
#include "runtime/stage/directors.h"

namespace troupe::inner {
using troupe::Compilation;
using troupe::CompileOptions;
using troupe::Diagnostic;
using troupe::Performance;
using troupe::PerformanceOptions;
using troupe::Pose;
using troupe::Program;
}  // namespace troupe::inner

#include <troupe/troupe.h>

#pragma once

#include "runtime/scenery/fitting.h"
#include "runtime/scenery/survey.h"

namespace troupe {

/// Lines that tell a set's owner what was chosen and found, and how to change it. The model is fitted
/// already.
std::string report_on_set(const Model& model, const ModelFit& fit, const SetSurvey& survey);

}  // namespace troupe

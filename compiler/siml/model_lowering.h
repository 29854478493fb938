#pragma once

#include "compiler/siml/siml_files.h"
#include "runtime/social/groups/model.h"

namespace troupe::siml {

/// The default model, changed by the chosen preset and then by each `<Model>` of the files in turn. Nothing
/// where it is unfit to use, which has been reported.
std::optional<social::GroupModel> lower_model(const Roots& roots, const FrontEnd& front_end);

}  // namespace troupe::siml

#pragma once

#include "compiler/siml/siml_files.h"
#include "runtime/social/groups/model.h"

namespace troupe::siml {

/// Merges and checks all that the files say. Null where too little of it can be made out.
std::shared_ptr<const social::Society> lower_society(const SimlFiles& files, const FrontEnd& front_end);

}  // namespace troupe::siml

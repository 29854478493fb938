#include "compiler/bml/bml_lowering.h"

namespace troupe {

bool is_bml(std::string_view) { return false; }

std::optional<Draft> lower_bml(const Path&, std::string, const FrontEnd&) { return {}; }

}  // namespace troupe

#pragma once

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"
#include "runtime/social/groups/model.h"

namespace troupe::siml {

struct ModelDraft {
  social::GroupModel model;
  std::vector<std::string> rule_names;  ///< Of its reactions.
};

/// Applies one `<Model>`.
void change_model(ModelDraft& draft, const XmlElement& change, Diagnostics& diagnostics);

}  // namespace troupe::siml

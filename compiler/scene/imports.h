#pragma once

#include "compiler/rule_text/rule_files.h"
#include "compiler/scene/cast_files.h"
#include "compiler/siml/siml_files.h"
#include "runtime/social/groups/model.h"

namespace troupe {

/// What a scene's `<Import>` elements bring.
struct Imports {
  Imports();

  siml::Roots identities;
  std::shared_ptr<const social::Society> society;  ///< Null where there is no SIML, or it is unfit to use.
  std::vector<const XmlElement*> catalogues;       ///< Of SEDML.
  std::shared_ptr<rule_text::RuleFiles> roles;
  std::shared_ptr<rule_text::RuleFiles> networks;
  CastFiles casts;
  bool is_whole = true;
};

Imports read_imports(const XmlElement& scene, const FrontEnd& front_end);

/// For SIML that stands alone.
Imports imports_of_society(const XmlElement& root, const FrontEnd& front_end);

}  // namespace troupe

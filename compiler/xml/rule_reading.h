#pragma once

#include <map>
#include <mutex>
#include <xercesc/framework/psvi/XSModel.hpp>

#include "compiler/xml/rules.h"

/// Only this folder's source files include this.
namespace troupe {

struct RuleSet {
  std::map<const xercesc::XSTypeDefinition*, ElementRule> by_type;
  std::map<std::string, const ElementRule*, std::less<>> roots;
};

/// XSD 1.0 can say "in any order, some of them repeated" only as a repeated choice. In one, the rules take
/// each element's own minOccurs and maxOccurs to hold for the whole.
/// A rule holds `matching` while it has Xerces match a pattern.
RuleSet read_rules(xercesc::XSModel& model, std::mutex& matching);

}  // namespace troupe

#pragma once

#include <functional>

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"

namespace troupe {

/// What a formula may ask of the design that it is in.
struct FormulaScope {
  std::function<std::optional<double>(std::string_view)> value_of;
  std::function<std::vector<std::string>()> names;
  std::function<double()> chance;  ///< From 0 up to 1.
};

/// The values of a list of formulas with commas between. A colour is the number 0xrrggbb. Where there is a
/// slip, it is reported and there are none.
std::vector<double> evaluate(const XmlValue& formulas, const FormulaScope& scope, Diagnostics& diagnostics);

}  // namespace troupe

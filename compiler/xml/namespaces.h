#pragma once

#include <string_view>

namespace troupe {

inline constexpr std::string_view bml_namespace = "http://www.bml-initiative.org/bml/bml-1.0";
inline constexpr std::string_view bml_extensions_namespace =
    "http://www.bml-initiative.org/bml/coreextensions-1.0";

/// A checked tree has only local names. This is the namespace that an element and its children are in, where
/// that is not their parent's.
constexpr std::string_view namespace_opened_by(std::string_view element) {
  if (element == "faceFacs" || element == "facs") return bml_extensions_namespace;
  return element == "bml" ? bml_namespace : "";
}

}  // namespace troupe

#pragma once

#include <memory>

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"
#include "compiler/xml/rules.h"

namespace troupe {

/// The schemas of `schemas/`, loaded once. Several threads may share them.
class Schemas {
 public:
  Schemas();
  Schemas(const Schemas&) = delete;
  Schemas& operator=(const Schemas&) = delete;
  ~Schemas();

  /// The rule of a document's root element; null if no language has that root.
  const ElementRule* root(std::string_view name) const;

  /// Has Xerces validate a tidied tree. It has the last word, so that Troupe accepts no more than the
  /// schemas do.
  void validate(const XmlElement& root, Diagnostics& diagnostics) const;

 private:
  struct Loaded;

  std::unique_ptr<Loaded> loaded_;
};

}  // namespace troupe

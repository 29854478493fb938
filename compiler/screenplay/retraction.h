#pragma once

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"

namespace troupe::screenplay {

/// Takes the directions that the compiler refuses out of one scene, until the rest can be performed.
class Retraction {
 public:
  explicit Retraction(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  /// Takes what `found` blames out of both copies of the scene, with a warning. False if that is no
  /// direction.
  bool leave_out(std::span<const Diagnostic> found, XmlElement& scene, XmlElement& copy);

 private:
  Diagnostics& diagnostics_;
  int rounds_ = 0;
  std::set<std::size_t> warned_;  ///< Offsets in the file.
};

/// Drops the advice and the warnings that only an author of markup could act on.
void reword_for_screenplay(std::vector<Diagnostic>& found, const Path& screenplay);

}  // namespace troupe::screenplay

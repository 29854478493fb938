#pragma once

#include <map>

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"

namespace troupe {

/// Reports names that nothing declares. The slip may be in the declaration, so a name gets one message
/// however often it is used, and a note at the declaration that is nearest to it.
class UnknownNames {
 public:
  void declare(const std::string& name, const Span& span) { declared_.emplace(name, span); }

  /// Notes where the name that a message suggests is declared.
  void note_declarations(Diagnostic& diagnostic) const;

  /// After an error that cost some declarations, only a slip for a known name is still reported.
  void excuse_the_rest() { excused_ = true; }

  /// Adds this use to the message that the name already has, if it has one.
  bool repeats(const XmlValue& name);

  /// Offers the nearest of `known`. Null where no new message was needed.
  Diagnostic* report(Code code, const XmlValue& name, std::string message, std::span<const std::string> known,
                     Diagnostics& diagnostics);

 private:
  std::map<std::string, Span> declared_;
  std::map<std::string, Diagnostic*> reported_;
  bool excused_ = false;
};

/// Makes a message stand for one more place with the same mistake; its fix then mends that place too.
void add_place_of_same_mistake(Diagnostic& diagnostic, const Span& shown, const std::optional<Span>& mended);

}  // namespace troupe

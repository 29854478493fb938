#pragma once

#include "runtime/stage/encounters/mingling.h"

namespace troupe::encounters {

/// Writes people's spells into the log. A spell may lie ahead, and an earlier one that is written later
/// replaces it.
class Agenda {
 public:
  Agenda(const Company& company, const Mingling& mingling, Log& log);

  /// With no partners, the person is alone.
  Spell& begin(std::size_t person, Time start, Activity activity, People partners = {},
               std::optional<social::ActPart> act = {});

  /// Lingers with its companions, or is alone.
  void idle(std::size_t person, Time start);

  const Spell& last(std::size_t person) const { return log_.spells[person].back(); }

  /// Ends each spell where the next begins.
  void close();

 private:
  const Company& company_;
  const Mingling& mingling_;
  Log& log_;
};

}  // namespace troupe::encounters

#pragma once

#include "runtime/program/direction.h"
#include "runtime/program/library.h"
#include "runtime/program/program.h"

namespace troupe {

/// Brings what actions refer to from one library into another, which gains only the entries that it lacks.
class Adoption {
 public:
  Adoption(const Library& from, Library& into);

  /// Gives them the ids of the second library.
  void adopt(Action& action);
  void adopt(Direction& direction);

 private:
  template <class T>
  void adopt(Id<T>& id, Table<T> Library::*table);
  template <class T>
  void adopt(std::optional<Id<T>>& id, Table<T> Library::*table);

  const Library& from_;
  Library& into_;
};

/// Appends each actor's cues to those of the same actor in `into`. Returns how many there were.
std::size_t copy_cues(const Program& from, Program& into);

}  // namespace troupe

#pragma once

#include "runtime/stage/gatherings/mingling.h"

namespace troupe::gatherings {

/// Writes people's activities into the log. A new activity replaces all of that person's that start at the
/// same time or later. One who is lent begins none.
class Agenda {
 public:
  Agenda(const Attendees& attendees, const Mingling& mingling, Log& log);

  /// With no partners, the person is alone.
  void begin(std::size_t person, Time start, ActivityKind kind, People partners = {},
             std::optional<social::ActPart> act = {});

  /// Has a person linger with its companions, or be alone if it has none.
  void idle(std::size_t person, Time start);

  void lend(std::size_t person, Time start);
  void give_back(std::size_t person, Time start);

  const Activity& last(std::size_t person) const { return log_.activities[person].back(); }
  bool is_lent(std::size_t person) const {
    return !log_.activities[person].empty() && last(person).kind == ActivityKind::lent;
  }

  /// Ends each activity where the next begins, and the last at `end`.
  void close(Time end);

 private:
  void put(std::size_t person, Activity activity);

  const Attendees& attendees_;
  const Mingling& mingling_;
  Log& log_;
};

}  // namespace troupe::gatherings

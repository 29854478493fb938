#pragma once

#include "runtime/stage/deferred_cues.h"

namespace troupe::gatherings {

/// When the author, a client or a role has or will have one member's body, as far ahead as is known.
class Loans {
 public:
  enum class Kind : std::uint8_t {
    action,
    line,     ///< That it speaks or is spoken to in.
    waiting,  ///< Someone is coming to it. It may talk on, but stays where it is.
  };
  struct Loan {
    Kind kind;
    Interval span;
    std::string_view borrower;
  };
  /// A written line to one other, who should be at hand by then.
  struct Appointment {
    Id<Actor> with;
    Time at{};
    social::Category category;
  };

  Loans() = default;
  Loans(Id<Actor> actor, const TimelineEditor& editor, const DeferredCues& deferred);

  /// The first that has the body during a span; null if none has.
  const Loan* during(const Interval& span) const;
  bool has_line(const Interval& span) const;
  bool keeps_feet(const Interval& span) const;
  /// When the body is back, if it is lent at `time`.
  Time back_at(Time time) const;
  const std::optional<Appointment>& appointment() const { return appointment_; }

 private:
  void note(Id<Actor> owner, const Cue& cue, Time start, const TimelineEditor& editor);

  Id<Actor> actor_;
  std::vector<Loan> loans_;  ///< By their start.
  std::optional<Appointment> appointment_;
};

}  // namespace troupe::gatherings

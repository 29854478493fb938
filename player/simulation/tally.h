#pragma once

#include "runtime/social/groups/engine.h"

namespace troupe {

/// Counts of acts, which may be fractions where they are expected and not seen.
using ActCounts = social::PairTable<social::PerCategory<double>>;

/// What a run was asked for and what it did, in memory that does not grow.
class Tally {
 public:
  explicit Tally(std::size_t members);

  /// Before each step, and once after the last.
  void follow_rates(const social::GroupEngine& engine, bool is_last);

  /// In the order of their starts.
  void count(const social::Act& act);

  /// Of a member, or of all.
  double acts_by(std::optional<std::size_t> member, std::optional<social::Category> category = {}) const;

  /// Of the statements, those whose initiator makes the next act of either party, within 10 s.
  double went_on() const { return statements_ > 0 ? went_on_ / statements_ : 0; }

  /// Of the questions, those whose next act is the receiver's matching answer, within 10 s.
  double answered() const { return questions_ > 0 ? answered_ / questions_ : 0; }

  ActCounts asked;    ///< By the file and the traits.
  ActCounts planned;  ///< After the stages, the theories and the limit on the load.
  ActCounts produced;
  std::vector<double> least_scales;  ///< By which that limit has scaled each member's rates.
  double interrupted = 0;

 private:
  struct Awaited {
    social::Act act;
    std::int64_t serial = 0;
  };

  void settle(std::size_t member, const social::Act& next);

  social::RateTable asked_rates_;
  social::RateTable planned_rates_;
  std::uint64_t revision_ = 0;
  Time since_{};
  std::vector<std::optional<Awaited>>
      latest_;  ///< Each member's last act, until one of its parties has another.
  std::int64_t counted_ = 0;
  double statements_ = 0;
  double went_on_ = 0;
  double questions_ = 0;
  double answered_ = 0;
};

}  // namespace troupe

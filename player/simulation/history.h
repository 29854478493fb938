#pragma once

#include "runtime/social/groups/indicators.h"
#include "runtime/social/groups/sociogram.h"

namespace troupe {

/// A run at a number of moments that its length does not change.
class History {
 public:
  struct Moment {
    Time time;
    social::Indicators indicators;
    std::vector<std::size_t> present;
    std::vector<social::Sociogram::Place> places;
    social::PairTable<social::Bond> bonds;
    social::PairTable<int> acts;  ///< Since the moment before.
  };

  explicit History(std::size_t members) : sociogram_(members), acts_(members) {}

  /// Between the moments. A large group has fewer.
  static Time interval_for(std::size_t members, Time duration);

  void count(const social::Act& act) { ++acts_(act.initiator, act.receiver); }
  void record(const social::GroupEngine& engine);

  const std::vector<Moment>& moments() const { return moments_; }

 private:
  social::Sociogram sociogram_;
  social::PairTable<int> acts_;
  std::vector<Moment> moments_;
};

}  // namespace troupe

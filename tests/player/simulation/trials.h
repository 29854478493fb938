#pragma once

#include "player/simulation/run.h"
#include "tests/staging/societies.h"

/// Groups to try the model on, and the figures of section 10 of the equations.
namespace troupe::testing {

/// Adult strangers of either gender and one of two cultures, with traits and status drawn from 0.25 to 0.75.
std::string random_people(std::size_t count, std::uint64_t seed);

/// A finished run, with all its acts.
struct Trial {
  Trial(const std::string& siml_children, social::Mode mode, Time duration, std::uint64_t seed = 0,
        const std::vector<Watcher>& watchers = {});
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  const social::Bond& bond(std::size_t from, std::size_t to) const { return engine.state().bonds(from, to); }

  social::Society society;
  social::GroupEngine engine;
  std::vector<social::Act> acts;
  Tally tally;
};

/// How often something holds.
struct Frequency {
  void add(bool holds) {
    hits += holds ? 1 : 0;
    ++cases;
  }
  double share() const { return hits / cases; }

  double hits = 0;
  double cases = 0;
};

/// The next act that involves either party to an act between two, if it starts within 10 s. It may be null.
const social::Act* sequel_to(const std::vector<social::Act>& acts, std::size_t index);

/// That act, if it goes from the receiver to the initiator and is of that category.
bool is_answered_with(const std::vector<social::Act>& acts, std::size_t index, social::Category category);

/// Prints a figure, so that the tests are also how the docs' table is made.
double shown(std::string_view name, double value);

}  // namespace troupe::testing

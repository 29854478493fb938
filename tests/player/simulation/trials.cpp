#include "tests/player/simulation/trials.h"

#include <fmt/core.h>

namespace troupe::testing {

using social::Act;

std::string random_people(std::size_t count, std::uint64_t seed) {
  const RandomStream random(seed, std::to_string(count), "people");
  std::int64_t drawn = 0;
  const auto one_of = [&](std::size_t choices) {
    return static_cast<std::size_t>(random.uniform(drawn++) * static_cast<float>(choices));
  };
  const auto values_of = [&](const auto& names) {
    std::string values;
    for (const std::string_view name : names)
      values += tag(name, fmt::format("{:.3f}", 0.25 + random.uniform(drawn++) / 2));
    return values;
  };
  std::string people;
  for (std::size_t i = 0; i < count; ++i) {
    std::string traits = tag("Gender", social::gender_names[one_of(2)]);
    traits += tag("Culture", fmt::format("c{}", one_of(2)));
    traits += values_of(social::trait_names);
    people += agent(fmt::format("p{}", i), traits, values_of(social::status_names));
  }
  return people;
}

Trial::Trial(const std::string& siml_children, social::Mode mode, Time duration, std::uint64_t seed,
             const std::vector<Watcher>& watchers)
    : society(society_of(siml_children)),
      engine(society.groups.front(), society.model, mode, seed),
      tally(run_group(engine, duration, watchers, [this](const Act& act) { acts.push_back(act); })) {}

const Act* sequel_to(const std::vector<Act>& acts, std::size_t index) {
  const Act& act = acts[index];
  const auto is_party = [&](std::optional<Id<social::Member>> member) {
    return !member || member == act.initiator || member == act.receiver;
  };
  for (std::size_t next = index + 1;
       next < acts.size() && acts[next].start <= act.end + std::chrono::seconds(10); ++next) {
    if (acts[next].start >= act.end && (is_party(acts[next].initiator) || is_party(acts[next].receiver)))
      return &acts[next];
  }
  return nullptr;
}

bool is_answered_with(const std::vector<Act>& acts, std::size_t index, social::Category category) {
  const Act* next = sequel_to(acts, index);
  return next != nullptr && next->category == category && next->initiator == acts[index].receiver &&
         next->receiver == acts[index].initiator;
}

double shown(std::string_view name, double value) {
  fmt::print("    {}: {:.3f}\n", name, value);
  return value;
}

}  // namespace troupe::testing

#include "player/simulation/run.h"

namespace troupe {

Tally run_group(social::GroupEngine& engine, Time duration, const std::vector<Watcher>& watchers,
                const std::function<void(const social::Act&)>& take) {
  Tally tally(engine.state().size());
  const auto take_acts = [&] {
    while (const std::optional<social::Act> act = engine.take_act()) {
      tally.count(*act);
      if (take) take(*act);
    }
  };
  std::vector<Time> due(watchers.size());
  while (engine.now() < duration) {
    for (std::size_t i = 0; i < watchers.size(); ++i) {
      if (engine.now() < due[i]) continue;
      watchers[i].look(engine);
      due[i] = (engine.now() / watchers[i].interval + 1) * watchers[i].interval;
    }
    tally.follow_rates(engine, false);
    engine.step();
    take_acts();
  }
  engine.finish();
  take_acts();
  tally.follow_rates(engine, true);
  for (const Watcher& watcher : watchers) watcher.look(engine);
  return tally;
}

}  // namespace troupe

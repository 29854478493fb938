#include "player/simulation/history.h"

#include <algorithm>
#include <utility>

namespace troupe {

Time History::interval_for(std::size_t members, Time duration) {
  const auto count =
      static_cast<std::int64_t>(std::clamp<std::size_t>(100'000 / (members * members), 10, 240));
  return (duration + Time(count - 1)) / count;
}

void History::record(const social::GroupEngine& engine) {
  const social::GroupState& state = engine.state();
  // The first picture starts from a circle, and has further to go.
  for (int round = moments_.empty() ? 5 : 1; round > 0; --round) sociogram_.settle(state);
  moments_.push_back({engine.now(), indicators_of(engine), state.present, sociogram_.places(), state.bonds,
                      std::exchange(acts_, social::PairTable<int>(state.size()))});
}

}  // namespace troupe

#include "player/simulation/measures.h"

#include <fmt/core.h>

#include "runtime/social/groups/indicators.h"

namespace troupe {

std::vector<RunMeasure> measures_of(const social::GroupEngine& engine, const Tally& tally) {
  const social::GroupState& state = engine.state();
  const social::Indicators last = indicators_of(engine);
  const double acts = tally.acts_by({});
  const auto share = [acts](double part) { return acts > 0 ? part / acts : 0; };
  double most = 0;
  for (std::size_t member = 0; member < state.size(); ++member) most = std::max(most, tally.acts_by(member));
  std::vector<RunMeasure> measures = {{"acts", acts},
                                      {"top_share", share(most)},
                                      {"went_on", tally.went_on()},
                                      {"answered", tally.answered()},
                                      {"interrupted", share(tally.interrupted)},
                                      {"cohesion", last.cohesion},
                                      {"familiarity", last.familiarity},
                                      {"trust", last.trust},
                                      {"performance", last.performance}};
  for (std::size_t member = 0; member < state.size(); ++member)
    measures.push_back({fmt::format("member_{}", state.member(member).number), share(tally.acts_by(member))});
  for (const social::Category category : social::all_categories)
    measures.push_back({std::string(social::category_names[category]), share(tally.acts_by({}, category))});
  const std::size_t first_stage = measures.size();
  for (const social::Stage& stage : state.model->relationship_stages)
    measures.push_back({"stage_" + stage.name});
  state.for_each_pair([&](std::size_t from, std::size_t to) {
    measures[first_stage + state.bonds(from, to).stage.index].value +=
        1 / static_cast<double>(last.members * (last.members - 1));
  });
  return measures;
}

}  // namespace troupe

#include "player/simulation/tables.h"

#include <fmt/format.h>

#include "runtime/formats/csv_file.h"
#include "runtime/social/groups/indicators.h"

namespace troupe {

std::string interaction_row(const social::Act& act, const social::Group& group) {
  // Rounding up could make a failure read as a success.
  const double success = std::floor(act.success * 1e4 + 1e-9) / 1e4;
  return fmt::format(
      "{:.12g},{},{},{},{:.4f},{},{}\n", to_seconds(act.start), group.members[act.initiator.index].number,
      act.receiver ? group.members[act.receiver->index].number : 0, social::category_names[act.category],
      success, csv_field(group.members[act.initiator.index].person.name),
      act.receiver ? csv_field(group.members[act.receiver->index].person.name) : "");
}

std::string relationship_rows(const social::GroupEngine& engine) {
  const social::GroupState& state = engine.state();
  const std::string time = fmt::format("{:.12g}", to_seconds(engine.now()));
  std::string rows;
  state.for_each_pair([&](std::size_t from, std::size_t to) {
    const social::Bond& bond = state.bonds(from, to);
    fmt::format_to(std::back_inserter(rows), "{},{},{},{:.6f},{:.6f},{:.6f},{:.6f},{},{},{}\n", time,
                   state.member(from).number, state.member(to).number, bond.liking, bond.familiarity,
                   bond.trust, bond.commitment, state.model->relationship_stages[bond.stage.index].name,
                   csv_field(state.member(from).person.name), csv_field(state.member(to).person.name));
  });
  return rows;
}

std::string indicator_row(const social::GroupEngine& engine) {
  const social::Indicators now = indicators_of(engine);
  const std::array values = {now.cohesion,       now.familiarity,       now.trust,       now.performance,
                             now.status.range,   now.status.deviation,  now.power.range, now.power.deviation,
                             now.prestige.range, now.prestige.deviation};
  return fmt::format("{:.12g},{},{:.6f},{}\n", to_seconds(engine.now()), now.members, fmt::join(values, ","),
                     engine.state().model->group_stages[now.stage.index].name);
}

std::string runs_table(const SimulationSummary& summary, std::span<const std::vector<double>> values) {
  std::string table = "run,seed";
  for (const auto& [name, estimate] : summary.measures) table += "," + name;
  table += '\n';
  for (std::size_t run = 0; run < values.size(); ++run)
    table += fmt::format("{},{},{:.8g}\n", run + 1, summary.seed + run, fmt::join(values[run], ","));
  return table;
}

std::string summary_table(const SimulationSummary& summary) {
  std::string table = "measure,mean,low,high,deviation\n";
  for (const auto& [name, each] : summary.measures)
    table +=
        fmt::format("{},{:.8g},{:.8g},{:.8g},{:.8g}\n", name, each.mean, each.low, each.high, each.deviation);
  return table;
}

}  // namespace troupe

#pragma once

#include "player/simulation/summary.h"
#include "runtime/social/groups/engine.h"

/// The CSV files of a simulation. Rows end with their line end.
namespace troupe {

inline constexpr std::string_view interactions_header =
    "time,initiator,receiver,category,success,initiator_name,receiver_name\n";
std::string interaction_row(const social::Act& act, const social::Group& group);

inline constexpr std::string_view relationships_header =
    "time,from,to,liking,familiarity,trust,commitment,stage,from_name,to_name\n";
std::string relationship_rows(const social::GroupEngine& engine);

inline constexpr std::string_view indicators_header =
    "time,members,cohesion,familiarity,trust,performance,status_range,status_deviation,power_range,power_"
    "deviation,"
    "prestige_range,prestige_deviation,stage\n";
std::string indicator_row(const social::GroupEngine& engine);

/// `values` has a row for each run, in the order of the summary's measures.
std::string runs_table(const SimulationSummary& summary, std::span<const std::vector<double>> values);
std::string summary_table(const SimulationSummary& summary);

}  // namespace troupe

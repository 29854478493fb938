#include "player/simulation/report.h"

#include <nlohmann/json.hpp>

#include "runtime/json/parsing.h"

namespace troupe {
namespace {

using ReportJson = nlohmann::ordered_json;

constexpr std::string_view page =
#include "report_page.inc"
    ;

double brief(double value) { return std::round(value * 1000) / 1000; }

/// By initiator, then by receiver with the whole group last.
template <class T, class Write>
ReportJson pairs_json(const social::PairTable<T>& table, Write write) {
  ReportJson rows = ReportJson::array();
  for (std::size_t from = 0; from < table.everyone(); ++from) {
    ReportJson& row = rows.emplace_back(ReportJson::array());
    for (std::size_t to = 0; to <= table.everyone(); ++to) row.push_back(write(table(from, to)));
  }
  return rows;
}

ReportJson counts_json(const ActCounts& counts) {
  return pairs_json(counts, [](const social::PerCategory<double>& each) {
    ReportJson list = ReportJson::array();
    for (const double count : each) list.push_back(brief(count));
    return list;
  });
}

ReportJson moment_json(const History::Moment& moment) {
  ReportJson json = {{"time", to_seconds(moment.time)},
                     {"stage", moment.indicators.stage.index},
                     {"statusSpread", brief(moment.indicators.status.range)},
                     {"present", moment.present},
                     {"acts", pairs_json(moment.acts, std::identity())},
                     {"bonds", pairs_json(moment.bonds, [](const social::Bond& bond) {
                        return ReportJson{brief(bond.liking), brief(bond.familiarity), brief(bond.trust),
                                          brief(bond.commitment), bond.stage.index};
                      })}};
  for (const auto& [x, y] : moment.places) json["places"].push_back({brief(x), brief(y)});
  return json;
}

void add_model(ReportJson& data, const social::GroupModel& model) {
  data["preset"] = model.preset;
  data["theories"] = ReportJson::array();
  for (const social::Theory theory : social::all_theories) {
    if (model.theories[theory]) data["theories"].push_back(social::theory_names[theory]);
  }
  for (const std::string_view name : social::category_names) data["categories"].push_back(name);
  for (const social::Stage& stage : model.relationship_stages)
    data["relationshipStages"].push_back(stage.name);
  for (const social::Stage& stage : model.group_stages) data["groupStages"].push_back(stage.name);
}

}  // namespace

std::string first_run_json(const social::GroupState& state, const Tally& tally, const History& history) {
  ReportJson data;
  add_model(data, *state.model);
  for (const social::Member& member : state.group->members) {
    data["people"].push_back({{"number", member.number},
                              {"name", member.person.name},
                              {"roles", member.roles},
                              {"status", brief(mean_status(member.status))},
                              {"outside", member.is_outside}});
  }
  data["asked"] = counts_json(tally.asked);
  data["planned"] = counts_json(tally.planned);
  data["produced"] = counts_json(tally.produced);
  for (const History::Moment& moment : history.moments()) data["moments"].push_back(moment_json(moment));
  return json_line(data);
}

Result<std::string> report_html(const SimulationSummary& summary, std::string_view first_run,
                                std::span<const GroupCurves<Estimate>> curves) {
  // Twice what the largest group gives.
  constexpr std::size_t million_values = 4;
  if (const Result<> within = check_json_limits(first_run, million_values); !within) return within.error();
  ReportJson run = ReportJson::parse(first_run, nullptr, false);
  const auto moments = run.find("moments");
  if (moments == run.end() || !moments->is_array() || moments->size() != curves.size() ||
      !std::ranges::all_of(*moments, &ReportJson::is_object))
    return Error{"the history of the first run is malformed"};
  for (std::size_t i = 0; i < curves.size(); ++i) {
    ReportJson& list = (*moments)[i]["curves"] = ReportJson::array();
    for (const Estimate& each : curves[i])
      list.push_back({brief(each.mean), brief(each.low), brief(each.high)});
  }
  ReportJson data = ReportJson::parse(summary_json(summary));
  // A seed may have more digits than a script's numbers.
  data["seed"] = std::to_string(summary.seed);
  data["hasGivenRates"] = summary.has_given_rates;
  data.update(run);

  constexpr std::string_view slot = "{\"data\": \"goes here\"}";
  std::string html(page.substr(0, page.find(slot)));
  // A name could otherwise close the script element.
  for (const char c : json_line(data)) html += c == '<' ? "\\u003c" : std::string(1, c);
  return html.append(page.substr(page.find(slot) + slot.size()));
}

}  // namespace troupe

#include "player/simulation/report.h"

#include <nlohmann/json.hpp>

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

ReportJson moment_json(const History::Moment& moment, const GroupCurves<Estimate>& curves) {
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
  for (const Estimate& each : curves)
    json["curves"].push_back({brief(each.mean), brief(each.low), brief(each.high)});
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

std::string report_html(const ReportContent& content) {
  ReportJson data = ReportJson::parse(summary_json(content.summary));
  // A seed may have more digits than a script's numbers.
  data["seed"] = std::to_string(content.summary.seed);
  data["hasGivenRates"] = content.summary.has_given_rates;
  add_model(data, *content.state.model);
  for (const social::Member& member : content.state.group->members) {
    data["people"].push_back({{"number", member.number},
                              {"name", member.person.name},
                              {"roles", member.roles},
                              {"status", brief(mean_status(member.status))},
                              {"outside", member.is_outside}});
  }
  data["asked"] = counts_json(content.tally.asked);
  data["planned"] = counts_json(content.tally.planned);
  data["produced"] = counts_json(content.tally.produced);
  for (std::size_t i = 0; i < content.curves.size(); ++i)
    data["moments"].push_back(moment_json(content.history.moments()[i], content.curves[i]));

  constexpr std::string_view slot = "{\"data\": \"goes here\"}";
  std::string html(page.substr(0, page.find(slot)));
  // A name could otherwise close the script element.
  for (const char c : data.dump(-1, ' ', false, ReportJson::error_handler_t::replace))
    html += c == '<' ? "\\u003c" : std::string(1, c);
  return html.append(page.substr(page.find(slot) + slot.size()));
}

}  // namespace troupe

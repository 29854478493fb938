#include "player/simulation/summary.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace troupe {
namespace {

std::string length_in_words(Time time) {
  const double seconds = to_seconds(time);
  if (seconds >= 7200) return fmt::format("{:.4g} h", seconds / 3600);
  return seconds >= 120 ? fmt::format("{:.4g} min", seconds / 60) : fmt::format("{:.4g} s", seconds);
}

}  // namespace

std::string summary_text(const SimulationSummary& summary) {
  std::string text = fmt::format("{}: {} member{} for {} in {} mode", summary.title, summary.members,
                                 summary.members == 1 ? "" : "s", length_in_words(summary.duration),
                                 social::mode_names[summary.mode]);
  text += summary.runs > 1 ? fmt::format("; means of {} runs, with 95% intervals\n", summary.runs) : "\n";
  for (const auto& [name, each] : summary.measures) {
    // Those of each member, category and stage follow, and are left to the files.
    if (name.starts_with("member_")) break;
    const int digits = name == "acts" ? 0 : 3;
    text += fmt::format("  {:<12} {:>8.{}f}", name, each.mean, digits);
    text +=
        summary.runs > 1 ? fmt::format("  {:.{}f} to {:.{}f}\n", each.low, digits, each.high, digits) : "\n";
  }
  if (summary.scaled.empty() || !summary.has_given_rates) return text;
  const auto& [name, scale] =
      *std::ranges::min_element(summary.scaled, {}, [](const auto& each) { return each.second; });
  return text +
         fmt::format(
             "The rates of {} member{} did not fit in the time; {}'s were scaled to as little as {:.2g}.\n",
             summary.scaled.size(), summary.scaled.size() == 1 ? "" : "s", name, scale);
}

std::string summary_json(const SimulationSummary& summary) {
  nlohmann::ordered_json object = {{"group", summary.title},
                                   {"members", summary.members},
                                   {"mode", social::mode_names[summary.mode]},
                                   {"duration", to_seconds(summary.duration)},
                                   {"seed", summary.seed},
                                   {"runs", summary.runs},
                                   {"scaled", nlohmann::ordered_json::object()}};
  for (const auto& [name, scale] : summary.scaled) object["scaled"][name] = scale;
  for (const auto& [name, each] : summary.measures)
    object["measures"][name] = {
        {"mean", each.mean}, {"low", each.low}, {"high", each.high}, {"deviation", each.deviation}};
  return object.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

}  // namespace troupe

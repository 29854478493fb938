#include "runtime/formats/trace_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace troupe {
namespace {

std::string headline_of(const roles::TraceEntry& entry) {
  std::string line = entry.actor;
  if (entry.kind == roles::Happening::role) {
    line += " takes the role";
  } else {
    if (!entry.role.empty()) line += fmt::format(", as {},", entry.role);
    line += fmt::format(" {}", roles::happening_names[entry.kind]);
  }
  if (!entry.what.empty()) line += " " + entry.what;
  return entry.why.empty() ? line : fmt::format("{}: {}", line, entry.why);
}

}  // namespace

std::string trace_text(std::span<const roles::TraceEntry> entries, bool is_brief) {
  constexpr std::string_view indent = "           ";
  std::string text;
  for (const roles::TraceEntry& entry : entries) {
    if (is_brief && entry.kind == roles::Happening::waits) continue;
    text += fmt::format("{:6.1f}s  {}\n", to_seconds(entry.time), headline_of(entry));
    if (is_brief) continue;
    if (!entry.beliefs.empty()) {
      text += fmt::format("{}{}: {}\n", indent, entry.kind == roles::Happening::shows ? "where" : "believes",
                          fmt::join(entry.beliefs, "; "));
    }
    for (const roles::Loser& loser : entry.losers)
      text += fmt::format("{}not {} [{}, line {}]: {}\n", indent, loser.behaviour, loser.role, loser.line,
                          loser.reason);
  }
  return text;
}

std::string trace_json(std::span<const roles::TraceEntry> entries) {
  using Json = nlohmann::ordered_json;
  Json list = Json::array();
  for (const roles::TraceEntry& entry : entries) {
    Json losers = Json::array();
    for (const roles::Loser& loser : entry.losers)
      losers.push_back({{"behaviour", loser.behaviour},
                        {"role", loser.role},
                        {"line", loser.line},
                        {"why", loser.reason}});
    list.push_back({{"time", std::round(to_seconds(entry.time) * 1000) / 1000},
                    {"actor", entry.actor},
                    {"role", entry.role},
                    {"kind", roles::happening_names[entry.kind]},
                    {"what", entry.what},
                    {"why", entry.why},
                    {"beliefs", entry.beliefs},
                    {"losers", std::move(losers)}});
  }
  return Json{{"entries", std::move(list)}}.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace troupe

#include <fmt/core.h>

#include "compiler/demeanour/network_draft.h"
#include "runtime/base/text.h"

namespace troupe::demeanour {

std::vector<Setting> blend_of(std::span<const rule_text::WeightedName> adjectives, NetworkDraft& draft) {
  std::map<Id<Term>, double> values;
  for (const auto& [name, weight] : adjectives) {
    const std::optional<std::uint32_t> found = draft.adjective_names.use(name);
    for (const Setting& setting : found ? std::span(draft.adjectives[*found]) : std::span<Setting>()) {
      const double usual = draft.network.terms[setting.parameter].initial;
      values.try_emplace(setting.parameter, usual).first->second += weight * (setting.value - usual);
    }
  }
  std::vector<Setting> settings;
  for (const auto& [id, value] : values) {
    const Term& term = draft.network.terms[id];
    settings.push_back({id, std::clamp(value, term.lowest, term.highest)});
  }
  return settings;
}

std::optional<Profile> profile_of(const XmlElement& actor, NetworkDraft& draft, Diagnostics& diagnostics) {
  const XmlValue* asked = actor.value("demeanour");
  if (asked != nullptr && lower_case(asked->text) == "none") return std::nullopt;
  std::vector<const Profile*> named;
  std::vector<rule_text::WeightedName> adjectives;
  for (const rule_text::WeightedName& each : rule_text::weighted_names(asked, -1, 1, diagnostics)) {
    if (const auto found = draft.profiles.find(each.name.text); found != draft.profiles.end()) {
      named.push_back(&found->second);
      std::erase_if(draft.profile_names, [&](const XmlValue& name) { return name.text == each.name.text; });
    } else if (draft.adjective_names.find(each.name.text)) {
      adjectives.push_back(each);
    } else {
      std::vector<std::string> known = draft.adjective_names.all();
      for (const auto& [name, profile] : draft.profiles) known.push_back(name);
      diagnostics
          .report(Code::unknown_name, each.name.span,
                  fmt::format("there is no profile or adjective '{}'", excerpt(each.name.text)))
          .suggest(each.name.span, each.name.text, known);
    }
  }
  if (const auto own = draft.profiles.find(lower_case(actor.text_or("id")));
      named.empty() && own != draft.profiles.end())
    named.push_back(&own->second);
  Profile profile{draft.situations};
  for (const Profile* each : named)
    profile.parts.insert(profile.parts.end(), each->parts.begin(), each->parts.end());
  if (!adjectives.empty()) profile.parts.push_back({.settings = blend_of(adjectives, draft)});
  return profile;
}

}  // namespace troupe::demeanour

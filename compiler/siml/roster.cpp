#include "compiler/siml/roster.h"

#include <fmt/format.h>

#include "compiler/siml/values.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe::siml {
namespace {

std::string name_of(const Listing& listing) { return listing.agent->text_or("Name"); }

const XmlValue* number_of(const Listing& listing) {
  return listing.membership != nullptr ? listing.membership->value("IdInGroup") : nullptr;
}

bool clashes(const Listing& listing, const Roll& roll, Diagnostics& diagnostics) {
  const XmlValue* name = listing.agent->value("Name");
  for (const Listing& other : roll.members) {
    if (name != nullptr && name->text == name_of(other)) {
      const bool is_same = other.agent == listing.agent;
      diagnostics
          .report(Code::duplicate_id, is_same ? listing.membership->name_span : name->span,
                  fmt::format("group {} already has a member named '{}'", roll.number, excerpt(name->text)))
          .note(is_same ? other.membership->name_span : other.agent->value("Name")->span,
                "it is first given here");
      return true;
    }
    if (listing.number != 0 && listing.number == other.number) {
      diagnostics
          .report(Code::duplicate_id, number_of(listing)->span,
                  fmt::format("in group {}, the id {} is already taken by '{}'", roll.number, listing.number,
                              excerpt(name_of(other))))
          .note(number_of(other)->span, "it is first given here");
      return true;
    }
  }
  return false;
}

void number_the_rest(Roll& roll) {
  std::uint32_t next = 1;
  for (Listing& listing : roll.members) {
    if (listing.number != 0) continue;
    while (std::ranges::count(roll.members, next, &Listing::number) > 0) ++next;
    listing.number = next;
  }
  std::ranges::sort(roll.members, {}, &Listing::number);
}

std::vector<Listing> listings_in(const Roots& roots) {
  const std::vector<const XmlElement*> agents = gather(roots, "SocialAgent");
  std::vector<Listing> listings;
  for (const XmlElement* agent : agents) {
    for (const XmlElement& membership : agent->children_named("Group"))
      read_number(membership, "IdInGroup", listings.emplace_back(Listing{agent, &membership}).number);
  }
  std::set<std::string> grouped;
  for (const Listing& listing : listings) grouped.insert(name_of(listing));
  for (const XmlElement* agent : agents) {
    if (!grouped.contains(agent->text_or("Name"))) listings.push_back({agent});
  }
  return listings;
}

}  // namespace

std::optional<Id<social::Member>> Roll::find(std::string_view reference) const {
  const std::optional<double> wanted = parse_number(reference);
  for (std::uint32_t i = 0; i < members.size(); ++i) {
    if (wanted ? *wanted == members[i].number : name_of(members[i]) == reference)
      return Id<social::Member>{i};
  }
  return std::nullopt;
}

void Roll::report_unknown(Code code, const XmlValue& reference, std::string_view preamble,
                          Diagnostics& diagnostics) const {
  UnknownNames& unknown = unknown_names[code];
  if (unknown.repeats(reference)) return;
  std::vector<std::string> names;
  std::vector<std::string> numbered;
  for (const Listing& listing : members) {
    names.push_back(name_of(listing));
    numbered.push_back(fmt::format("{} ({})", listing.number, excerpt(names.back())));
    if (const XmlValue* name = listing.agent->value("Name")) unknown.declare(name->text, name->span);
  }
  if (parse_number(reference.text) || !nearest_name(reference.text, names)) names.clear();
  Diagnostic* diagnostic = unknown.report(
      code, reference,
      fmt::format("{}'{}' is no member of group {}", preamble, excerpt(reference.text), number), names,
      diagnostics);
  if (diagnostic == nullptr || !names.empty()) return;
  constexpr std::size_t most_listed = 12;
  if (members.size() <= most_listed)
    diagnostic->hint(fmt::format("group {} has {}", number, list_words(numbered, "and")));
  diagnostic->hint(R"(if another file has the member, add <Import file="..."/>)");
}

std::vector<Roll> call_rolls(const Roots& roots, Diagnostics& diagnostics) {
  std::map<std::uint32_t, Roll> by_number;
  std::size_t listed = 0;
  for (const Listing& listing : listings_in(roots)) {
    std::uint32_t group = 1;
    if (listing.membership != nullptr) {
      read_number(*listing.membership, "Id", group);
    } else if (by_number.size() == 1) {
      group = by_number.begin()->first;
    } else if (by_number.size() > 1) {
      diagnostics
          .report(Code::no_partner, listing.agent->name_span,
                  fmt::format("'{}' is in none of the groups, and takes no part", excerpt(name_of(listing))))
          .hint(R"(add <Group Id="..."/>)");
      continue;
    }
    Roll& roll = by_number.try_emplace(group, Roll{group}).first->second;
    if (roll.members.size() == limits::group_members || ++listed > limits::actors) {
      diagnostics.report(Code::limit_exceeded, listing.agent->name_span,
                         listed > limits::actors
                             ? "the groups are past the limit of 1,000 members in all"
                             : fmt::format("group {} is past the limit of 100 members", group));
      return {};
    }
    if (!clashes(listing, roll, diagnostics)) roll.members.push_back(listing);
  }
  std::vector<Roll> rolls;
  for (auto& [number, roll] : by_number) {
    number_the_rest(roll);
    rolls.push_back(std::move(roll));
  }
  return rolls;
}

bool is_whole_group(std::string_view reference) { return parse_number(reference) == 0.0; }

}  // namespace troupe::siml

#include "player/serve/social_reading.h"

#include <fmt/core.h>

#include "player/serve/social_messages.h"
#include "runtime/base/limits.h"

namespace troupe::live {
namespace {

using Heard = nlohmann::json;

constexpr double latest_second = 1e10;
constexpr double largest_count = 1e15;

/// Thrown and caught within this file, to leave a deep read at its first fault.
struct Unfit {};

void insist(bool holds) {
  if (!holds) throw Unfit();
}

double number_in(const Heard& value, double lowest, double highest) {
  const auto number = value.get<double>();
  insist(number >= lowest && number <= highest);
  return number;
}

double share_in(const Heard& value) { return number_in(value, 0, 1); }
Time time_in(const Heard& value) { return from_seconds(number_in(value, 0, latest_second)); }

Id<social::Stage> stage_in(const Heard& value, std::span<const std::string> stages) {
  return {static_cast<std::uint32_t>(number_in(value, 0, static_cast<double>(stages.size()) - 1))};
}

template <class Enum, std::size_t Size>
Enum choice_in(const Heard& value, const EnumNames<Enum, Size>& names) {
  const std::optional<Enum> found = find_name(names, value.get<std::string>());
  if (!found) throw Unfit();
  return *found;
}

const Heard& list_in(const Heard& value, std::size_t most) {
  insist(value.is_array() && value.size() <= most);
  return value;
}

GroupSnapshot::Member member_in(const Heard& entry) {
  GroupSnapshot::Member member{
      .person = {entry.at("name").get<std::string>(), choice_in(entry.at("gender"), social::gender_names),
                 choice_in(entry.at("age"), social::age_group_names), entry.at("culture").get<std::string>()},
      .number = static_cast<std::uint32_t>(number_in(entry.at("number"), 1, 2e9)),
      .roles = entry.at("roles").get<std::vector<std::string>>(),
      .is_outside = entry.at("outside").get<bool>(),
      .is_present = entry.at("present").get<bool>(),
      .acts_made = static_cast<std::int64_t>(number_in(entry.at("acts_made"), 0, largest_count)),
      .acts_received = static_cast<std::int64_t>(number_in(entry.at("acts_received"), 0, largest_count))};
  for (const social::Trait trait : social::all_traits)
    member.person.personality[trait] = share_in(entry.at("traits").at(social::trait_names[trait]));
  for (const social::StatusKind kind : social::all_status_kinds)
    member.status[kind] = share_in(entry.at("status").at(social::status_names[kind]));
  return member;
}

std::vector<social::Act> acts_heard(const Heard& list, const GroupSnapshot& group) {
  const auto member_named = [&](const Heard& name) {
    const auto found = std::ranges::find(group.members, name.get<std::string>(),
                                         [](const auto& each) -> auto& { return each.person.name; });
    insist(found != group.members.end());
    return Id<social::Member>{static_cast<std::uint32_t>(found - group.members.begin())};
  };
  std::vector<social::Act> acts;
  for (const Heard& act : list_in(list, most_recent_acts)) {
    acts.push_back({time_in(act.at("start")), time_in(act.at("end")), member_named(act.at("by")),
                    act.at("to").is_null() ? std::nullopt : std::optional(member_named(act.at("to"))),
                    choice_in(act.at("category"), social::category_names), share_in(act.at("success")),
                    act.at("interrupted").get<bool>()});
  }
  return acts;
}

social::PairTable<social::Bond> bonds_in(const Heard& tables, const GroupSnapshot& group) {
  social::PairTable<social::Bond> bonds(group.members.size());
  for (std::size_t from = 0; from < group.members.size(); ++from) {
    for (std::size_t to = 0; to < group.members.size(); ++to) {
      for (const auto& [name, field] : bond_fields)
        bonds(from, to).*field = share_in(tables.at(name).at(from).at(to));
      bonds(from, to).stage = stage_in(tables.at("stage").at(from).at(to), group.relationship_stages);
    }
  }
  return bonds;
}

social::Indicators indicators_in(const Heard& entry, const GroupSnapshot& group) {
  social::Indicators indicators{
      .members = static_cast<std::size_t>(number_in(entry.at("members"), 0, limits::group_members)),
      .stage = stage_in(entry.at("stage"), group.group_stages)};
  for (const auto& [name, field] : indicator_fields) indicators.*field = share_in(entry.at(name));
  for (const auto& [name, field] : spread_fields)
    indicators.*field = {share_in(entry.at(name).at("range")), share_in(entry.at(name).at("deviation"))};
  return indicators;
}

GroupSnapshot group_in(const Heard& message) {
  GroupSnapshot group{
      .title = message.at("title").get<std::string>(),
      .time = time_in(message.at("time")),
      .speed = number_in(message.at("speed"), 0, fastest_group),
      .mode = choice_in(message.at("mode"), social::mode_names),
      .bonds = social::PairTable<social::Bond>(),
      .relationship_stages = message.at("relationship_stages").get<std::vector<std::string>>(),
      .group_stages = message.at("group_stages").get<std::vector<std::string>>()};
  for (const Heard& entry : list_in(message.at("members"), limits::group_members))
    group.members.push_back(member_in(entry));
  insist(!group.members.empty());
  group.bonds = bonds_in(message.at("bonds"), group);
  group.indicators = indicators_in(message.at("indicators"), group);
  const Heard& parameters = message.at("parameters");
  for (const social::NumberParameter& each : social::number_parameters)
    group.parameters.*each.field = number_in(parameters.at(each.name), 0, each.highest);
  for (const social::SwitchParameter& each : social::switch_parameters)
    group.parameters.*each.field = parameters.at(each.name).get<bool>();
  for (const social::Theory theory : social::all_theories)
    group.theories[theory] = message.at("theories").at(social::theory_names[theory]).get<bool>();
  group.under_way = acts_heard(message.at("under_way"), group);
  group.recent = acts_heard(message.at("recent"), group);
  return group;
}

Dials dials_in(const Heard& message) {
  Dials dials;
  for (const Heard& actor : list_in(message.at("actors"), limits::actors)) {
    std::vector<Dial>& own = dials.emplace_back();
    for (const Heard& entry : actor.at("parameters")) {
      Dial dial{.name = entry.at("name").get<std::string>(),
                .lowest = number_in(entry.at("lowest"), -1e9, 1e9),
                .highest = number_in(entry.at("highest"), -1e9, 1e9),
                .choices = entry.at("choices").get<std::vector<std::string>>()};
      dial.value = number_in(entry.at("value"), dial.lowest, dial.highest);
      insist(dial.choices.empty() ||
             (dial.lowest == 0 && dial.highest < static_cast<double>(dial.choices.size())));
      own.push_back(std::move(dial));
    }
  }
  return dials;
}

template <class Value>
Result<Value> read_with(Value (*read)(const Heard&), const Heard& message, std::string_view type) {
  try {
    return read(message);
  } catch (const Heard::exception&) {
    return Error{fmt::format("its '{}' lacks a field, or has one of the wrong kind", type)};
  } catch (const Unfit&) {
    return Error{fmt::format("its '{}' holds a value that cannot be", type)};
  }
}

}  // namespace

Result<GroupSnapshot> read_group(const Heard& message) { return read_with(group_in, message, "group"); }

Result<Dials> read_attitudes(const Heard& message) { return read_with(dials_in, message, "attitudes"); }

}  // namespace troupe::live

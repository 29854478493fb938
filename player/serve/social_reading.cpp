#include "player/serve/social_reading.h"

#include "player/serve/social_messages.h"
#include "runtime/base/limits.h"

namespace troupe::live {
namespace {

constexpr double latest_second = 1e10;
constexpr double largest_count = 1e15;

double share_in(const JsonView& value) { return value.real_within(0, 1); }
Time time_in(const JsonView& value) { return from_seconds(value.real_within(0, latest_second)); }

Id<social::Stage> stage_in(const JsonView& value, std::span<const std::string> stages) {
  return {static_cast<std::uint32_t>(value.real_within(0, static_cast<double>(stages.size()) - 1))};
}

GroupSnapshot::Member member_in(const JsonView& entry) {
  GroupSnapshot::Member member{
      .person = {entry.required("name").text(), entry.required("gender").choice(social::gender_names),
                 entry.required("age").choice(social::age_group_names), entry.required("culture").text()},
      .number = static_cast<std::uint32_t>(entry.required("number").real_within(1, 2e9)),
      .roles = entry.required("roles").texts(),
      .is_outside = entry.required("outside").flag(),
      .is_present = entry.required("present").flag(),
      .acts_made = static_cast<std::int64_t>(entry.required("acts_made").real_within(0, largest_count)),
      .acts_received =
          static_cast<std::int64_t>(entry.required("acts_received").real_within(0, largest_count))};
  for (const social::Trait trait : social::all_traits)
    member.person.personality[trait] =
        share_in(entry.required("traits").required(social::trait_names[trait]));
  for (const social::StatusKind kind : social::all_status_kinds)
    member.status[kind] = share_in(entry.required("status").required(social::status_names[kind]));
  return member;
}

std::vector<social::Act> acts_heard(const JsonView& list, const GroupSnapshot& group) {
  const auto member_named = [&](const JsonView& name) {
    const auto found = std::ranges::find(group.members, name.text(),
                                         [](const auto& each) -> auto& { return each.person.name; });
    name.require(found != group.members.end(), "a member is expected");
    return Id<social::Member>{static_cast<std::uint32_t>(found - group.members.begin())};
  };
  std::vector<social::Act> acts;
  for (const JsonView& act : list.items(most_recent_acts)) {
    acts.push_back({time_in(act.required("start")), time_in(act.required("end")),
                    member_named(act.required("by")),
                    act["to"] ? std::optional(member_named(act["to"])) : std::nullopt,
                    act.required("category").choice(social::category_names),
                    share_in(act.required("success")), act.required("interrupted").flag()});
  }
  return acts;
}

social::PairTable<social::Bond> bonds_in(const JsonView& tables, const GroupSnapshot& group) {
  social::PairTable<social::Bond> bonds(group.members.size());
  for (std::size_t from = 0; from < group.members.size(); ++from) {
    for (std::size_t to = 0; to < group.members.size(); ++to) {
      for (const auto& [name, field] : bond_fields)
        bonds(from, to).*field = share_in(tables.required(name).at(from).at(to));
      bonds(from, to).stage = stage_in(tables.required("stage").at(from).at(to), group.relationship_stages);
    }
  }
  return bonds;
}

social::Indicators indicators_in(const JsonView& entry, const GroupSnapshot& group) {
  social::Indicators indicators{
      .members = static_cast<std::size_t>(entry.required("members").real_within(0, limits::group_members)),
      .stage = stage_in(entry.required("stage"), group.group_stages)};
  for (const auto& [name, field] : indicator_fields) indicators.*field = share_in(entry.required(name));
  for (const auto& [name, field] : spread_fields)
    indicators.*field = {share_in(entry.required(name).required("range")),
                         share_in(entry.required(name).required("deviation"))};
  return indicators;
}

}  // namespace

GroupSnapshot read_group(const JsonView& message) {
  GroupSnapshot group{.title = message.required("title").text(),
                      .time = time_in(message.required("time")),
                      .speed = message.required("speed").real_within(0, fastest_group),
                      .mode = message.required("mode").choice(social::mode_names),
                      .bonds = social::PairTable<social::Bond>(),
                      .relationship_stages = message.required("relationship_stages").texts(),
                      .group_stages = message.required("group_stages").texts()};
  for (const JsonView& entry : message.required("members").items(limits::group_members))
    group.members.push_back(member_in(entry));
  message.require(!group.members.empty(), "a group has members");
  group.bonds = bonds_in(message.required("bonds"), group);
  group.indicators = indicators_in(message.required("indicators"), group);
  const JsonView& parameters = message.required("parameters");
  for (const social::NumberParameter& each : social::number_parameters)
    group.parameters.*each.field = parameters.required(each.name).real_within(0, each.highest);
  for (const social::SwitchParameter& each : social::switch_parameters)
    group.parameters.*each.field = parameters.required(each.name).flag();
  for (const social::Theory theory : social::all_theories)
    group.theories[theory] = message.required("theories").required(social::theory_names[theory]).flag();
  group.under_way = acts_heard(message.required("under_way"), group);
  group.recent = acts_heard(message.required("recent"), group);
  return group;
}

Dials read_attitudes(const JsonView& message) {
  Dials dials;
  for (const JsonView& actor : message.required("actors").items(limits::actors)) {
    std::vector<Dial>& own = dials.emplace_back();
    for (const JsonView& entry : actor.required("parameters").items()) {
      Dial dial{.name = entry.required("name").text(),
                .lowest = entry.required("lowest").real_within(-1e9, 1e9),
                .highest = entry.required("highest").real_within(-1e9, 1e9),
                .choices = entry.required("choices").texts()};
      dial.value = entry.required("value").real_within(dial.lowest, dial.highest);
      entry.require(dial.choices.empty() ||
                        (dial.lowest == 0 && dial.highest < static_cast<double>(dial.choices.size())),
                    "its range must be that of its choices");
      own.push_back(std::move(dial));
    }
  }
  return dials;
}

}  // namespace troupe::live

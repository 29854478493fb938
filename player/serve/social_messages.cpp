#include "player/serve/social_messages.h"

namespace troupe::live {
namespace {

double to_millionths(double value) { return std::round(value * 1e6) / 1e6; }

template <class Enum, class Value, std::size_t Size>
Json by_name(const EnumArray<Enum, Value, Size>& values, const EnumNames<Enum, Size>& names) {
  Json named = Json::object();
  for (const Enum each : all_values<Enum, Size>()) named[std::string(names[each])] = values[each];
  return named;
}

Json acts_json(std::span<const social::Act> acts, const GroupSnapshot& group) {
  const auto name_of = [&](Id<social::Member> id) { return group.members[id.index].person.name; };
  Json list = Json::array();
  for (const social::Act& act : acts) {
    list.push_back(act_json(
        {name_of(act.initiator), act.receiver ? std::optional(name_of(*act.receiver)) : std::nullopt, act}));
  }
  return list;
}

Json bonds_json(const GroupSnapshot& group) {
  const auto table_of = [&](auto value_of) {
    Json table = Json::array();
    for (std::size_t from = 0; from < group.members.size(); ++from) {
      Json& row = table.emplace_back(Json::array());
      for (std::size_t to = 0; to < group.members.size(); ++to)
        row.push_back(value_of(group.bonds(from, to)));
    }
    return table;
  };
  Json bonds;
  for (const auto& field : bond_fields)
    bonds[field.first] =
        table_of([&](const social::Bond& bond) { return to_millionths(bond.*field.second); });
  bonds["stage"] = table_of([](const social::Bond& bond) { return bond.stage.index; });
  return bonds;
}

Json indicators_json(const social::Indicators& indicators) {
  Json made{{"members", indicators.members}, {"stage", indicators.stage.index}};
  for (const auto& [name, field] : indicator_fields) made[name] = to_millionths(indicators.*field);
  for (const auto& [name, field] : spread_fields) {
    made[name] = {{"range", to_millionths((indicators.*field).range)},
                  {"deviation", to_millionths((indicators.*field).deviation)}};
  }
  return made;
}

}  // namespace

Json act_json(const NamedAct& named) {
  return {{"by", named.by},
          {"to", named.to ? Json(*named.to) : Json()},
          {"category", social::category_names[named.act.category]},
          {"success", to_millionths(named.act.success)},
          {"start", seconds_of(named.act.start)},
          {"end", seconds_of(named.act.end)},
          {"interrupted", named.act.interrupted}};
}

Json newcomer_json(const group_command::AddMember& newcomer) {
  const social::Person& person = newcomer.person;
  return {{"name", person.name},
          {"gender", social::gender_names[person.gender]},
          {"age", social::age_group_names[person.age]},
          {"culture", person.culture},
          {"traits", by_name(person.personality, social::trait_names)},
          {"status", by_name(newcomer.status, social::status_names)},
          {"roles", newcomer.roles},
          {"outside", newcomer.is_outside}};
}

Json group_message(const GroupSnapshot& group, const Json& id) {
  Json made = reply("group", id,
                    {{"title", group.title},
                     {"time", seconds_of(group.time)},
                     {"speed", group.speed},
                     {"mode", social::mode_names[group.mode]},
                     {"theories", by_name(group.theories, social::theory_names)},
                     {"relationship_stages", group.relationship_stages},
                     {"group_stages", group.group_stages}});
  const auto add_parameter = [&](const auto& parameter) {
    made["parameters"][parameter.name] = group.parameters.*parameter.field;
  };
  std::ranges::for_each(social::number_parameters, add_parameter);
  std::ranges::for_each(social::switch_parameters, add_parameter);
  for (const GroupSnapshot::Member& member : group.members) {
    Json entry = newcomer_json({member.person, member.status, member.roles, member.is_outside});
    entry.update({{"number", member.number},
                  {"present", member.is_present},
                  {"acts_made", member.acts_made},
                  {"acts_received", member.acts_received}});
    made["members"].push_back(std::move(entry));
  }
  made["bonds"] = bonds_json(group);
  made["indicators"] = indicators_json(group.indicators);
  made["under_way"] = acts_json(group.under_way, group);
  made["recent"] = acts_json(group.recent, group);
  return made;
}

Json words_wanted_message(const gatherings::WordsWanted& wanted, const Program& program) {
  const auto json_of = [&](const gatherings::Remark& remark) {
    Json made{{"by", program.actors[remark.by.index].id},
              {"to", Json::array()},
              {"category", social::category_names[remark.category]},
              {"text", remark.text}};
    for (const Id<Actor> hearer : remark.to) made["to"].push_back(program.actors[hearer.index].id);
    return made;
  };
  Json made =
      message("words_wanted",
              {{"act", wanted.act}, {"success", to_millionths(wanted.success)}, {"before", Json::array()}});
  made.update(json_of(wanted.remark));
  for (const gatherings::Remark& remark : wanted.before) made["before"].push_back(json_of(remark));
  return made;
}

Json attitudes_message(const Dials* dials, const Program& program, const Json& id) {
  Json made = reply("attitudes", id);
  for (std::size_t actor = 0; actor < program.actors.size(); ++actor) {
    Json parameters = Json::array();
    for (const Dial& dial : dials != nullptr ? std::span((*dials)[actor]) : std::span<const Dial>()) {
      parameters.push_back({{"name", dial.name},
                            {"value", dial.value},
                            {"lowest", dial.lowest},
                            {"highest", dial.highest},
                            {"choices", dial.choices}});
    }
    made["actors"].push_back({{"id", program.actors[actor].id}, {"parameters", std::move(parameters)}});
  }
  return made;
}

}  // namespace troupe::live

#include "player/serve/social_requests.h"

#include <fmt/core.h>

#include "player/simulation/live_group.h"

namespace troupe::live {
namespace {

/// True is 1, and false is 0.
std::map<std::string, double> numbers_by_name(Fields& fields, const char* name) {
  std::map<std::string, double> found;
  const nlohmann::json* object = fields.any(name);
  if (object == nullptr) return found;
  for (auto item = object->begin(); object->is_object() && item != object->end(); ++item) {
    if (item->is_number()) found[item.key()] = item->get<double>();
    if (item->is_boolean()) found[item.key()] = item->get<bool>() ? 1 : 0;
  }
  if (!object->is_object() || found.size() != object->size())
    fields.fail(fmt::format("'{}' must be an object whose values are numbers, or true or false", name));
  return found;
}

template <class Enum, std::size_t Size>
void read_shares(Fields& fields, const char* name, const char* kind, const EnumNames<Enum, Size>& names,
                 EnumArray<Enum, double, Size>& shares) {
  for (const auto& [key, value] : numbers_by_name(fields, name)) {
    if (const std::optional<Enum> which = fields.choice_of(kind, key, names)) shares[*which] = value;
    if (value < 0 || value > 1) fields.fail(fmt::format("'{}' must be from 0 to 1", excerpt(key)));
  }
}

}  // namespace

std::optional<std::string> member_reference(Fields& fields, const char* name) {
  const nlohmann::json* value = fields.any(name);
  if (value == nullptr) return std::nullopt;
  if (value->is_string()) return value->get<std::string>();
  if (value->is_number()) return value->dump();
  fields.fail(fmt::format("'{}' must be a name or a number", name));
  return std::nullopt;
}

std::vector<GroupCommand> tuning_in(Fields& fields) {
  using namespace group_command;
  std::vector<GroupCommand> commands;
  if (const std::optional<double> speed = fields.number("speed", 0, fastest_group))
    commands.emplace_back(SetSpeed{*speed});
  if (const std::optional<social::Mode> mode =
          fields.choice_of("mode", fields.text("mode"), social::mode_names))
    commands.emplace_back(SetMode{*mode});
  social::GroupParameters trial;
  for (const auto& [name, value] : numbers_by_name(fields, "parameters")) {
    const SetParameter command{name, value};
    if (const Result<> fits = set_parameter(trial, command); !fits) fields.fail(fits.error().message);
    commands.emplace_back(command);
  }
  for (const auto& [name, value] : numbers_by_name(fields, "theories")) {
    if (const std::optional<social::Theory> theory = fields.choice_of("theory", name, social::theory_names))
      commands.emplace_back(SetTheory{*theory, value != 0});
  }
  return commands;
}

group_command::AddMember newcomer_in(Fields& fields) {
  group_command::AddMember newcomer;
  social::Person& person = newcomer.person;
  person.name = fields.text("name").value_or("");
  person.gender =
      fields.choice_of("gender", fields.text("gender"), social::gender_names).value_or(person.gender);
  person.age = fields.choice_of("age", fields.text("age"), social::age_group_names).value_or(person.age);
  person.culture = fields.text("culture").value_or("");
  read_shares(fields, "traits", "trait", social::trait_names, person.personality);
  read_shares(fields, "status", "status", social::status_names, newcomer.status);
  newcomer.roles = fields.texts("roles").value_or(newcomer.roles);
  newcomer.is_outside = fields.flag("outside").value_or(false);
  return newcomer;
}

}  // namespace troupe::live

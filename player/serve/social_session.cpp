// A session's answers about groups, gatherings and attitudes.
#include <fmt/core.h>

#include "player/serve/hosted_characters.h"
#include "player/serve/hosted_gathering.h"
#include "player/serve/hosted_group.h"
#include "player/serve/session.h"
#include "player/serve/social_messages.h"
#include "player/serve/social_requests.h"
#include "runtime/program/cast.h"

namespace troupe::live {

Result<HostedGroup*> Session::hosted_group(const Fields& fields) const {
  if (const Result<> read = fields.finish(); !read) return read.error();
  if (stage_.group() == nullptr) return Error{"this stage runs no group; serve a .siml file for that"};
  return stage_.group();
}

Result<> Session::command(const Fields& fields, std::span<const GroupCommand> commands, const Json& id) {
  const Result<HostedGroup*> group = hosted_group(fields);
  Result<> obeyed = group ? (*group)->obey(commands) : group.error();
  if (obeyed) post_ok(id);
  return obeyed;
}

Result<> Session::describe_group(Fields& fields, const Json& id) {
  const Result<HostedGroup*> group = hosted_group(fields);
  if (!group) return group.error();
  outbox_->post(group_message((*group)->snapshot(), id));
  return {};
}

Result<> Session::tune(Fields& fields, const Json& id) { return command(fields, tuning_in(fields), id); }

Result<> Session::add(Fields& fields, const Json& id) { return command(fields, {{newcomer_in(fields)}}, id); }

Result<> Session::set_presence(Fields& fields, const Json& id, bool is_present) {
  const std::optional<std::string> called = member_reference(fields, "member");
  if (!called) fields.fail("'member' is missing");
  const Result<HostedGroup*> group = hosted_group(fields);
  const Result<Id<social::Member>> member =
      group ? (*group)->member_called(called.value_or("")) : group.error();
  if (!member) return member.error();
  return command(fields, {{group_command::SetPresence{*member, is_present}}}, id);
}

Result<> Session::act(Fields& fields, const Json& id) {
  const std::optional<std::string> by = member_reference(fields, "by");
  const std::optional<std::string> to = member_reference(fields, "to");
  const std::optional<social::Category> category =
      fields.choice_of("category", fields.text("category"), social::category_names);
  const std::optional<double> success = fields.number("success", 0, 1);
  if (!by || !category) {
    fields.fail(by ? "'category' is missing" : "'by' is missing");
    return fields.finish();
  }
  if (const HostedGroup* group = stage_.group()) {
    const Result<Id<social::Member>> from = group->member_called(*by);
    const Result<Id<social::Member>> receiver = group->member_called(to.value_or(*by));
    if (!from || !receiver) return (from ? receiver : from).error();
    const group_command::InjectAct injected{*from, to ? std::optional(*receiver) : std::nullopt, *category,
                                            success};
    return command(fields, {{injected}}, id);
  }
  if (stage_.gathering() == nullptr)
    return Error{"an act needs a group: serve a .siml file, or a scene with <Simulate>"};
  const Id<Actor> initiator = actor_of(fields, by).value_or(Id<Actor>());
  const std::optional<Id<Actor>> receiver = actor_of(fields, to);
  if (Result<> read = fields.finish(); !read) return read;
  const Result<Time> start = stage_.gathering()->act(initiator, receiver, *category, success);
  if (!start) return start.error();
  post_ok(id, {{"start", seconds_of(*start)}});
  return {};
}

Result<> Session::attitudes(Fields& fields, const Json& id) {
  if (Result<> read = fields.finish(); !read) return read;
  const StageFrame now = stage_.now();
  outbox_->post(attitudes_message(now.events.dials.get(), now.program(), id));
  return {};
}

Result<> Session::adjust(Fields& fields, const Json& id) {
  const std::optional<std::string> name = fields.text("actor");
  const Id<Actor> actor = actor_of(fields, name).value_or(Id<Actor>());
  const std::optional<std::string> parameter = fields.text("parameter");
  const nlohmann::json* given = fields.any("value");
  if (!name && cast_of(stage_.now().program()).size() > 1)
    fields.fail("'actor' is missing, and there are several");
  if (!parameter || given == nullptr) {
    fields.fail(parameter ? "'value' is missing" : "'parameter' is missing");
    return fields.finish();
  }
  if (Result<> read = fields.finish(); !read) return read;
  const std::shared_ptr<const Dials> all = stage_.now().events.dials;
  if (!all || (*all)[actor.index].empty())
    return Error{fmt::format("'{}' has no attitudes to adjust", actor_ids_[actor.index])};
  const std::vector<Dial>& dials = (*all)[actor.index];
  std::vector<std::string> names(dials.size());
  std::ranges::transform(dials, names.begin(), &Dial::name);
  const std::optional<std::size_t> place = fields.place_of("parameter", *parameter, names);
  if (!place) return fields.finish();
  const Dial& dial = dials[*place];
  const double value =
      given->is_string() && !dial.choices.empty()
          ? static_cast<double>(
                fields.place_of("choice", given->get<std::string>(), dial.choices).value_or(0))
          : fields.number("value", dial.lowest, dial.highest).value_or(0);
  if (!dial.choices.empty() && value != std::floor(value))
    fields.fail(fmt::format("'value' must be {}", list_words(dial.choices)));
  if (Result<> read = fields.finish(); !read) return read;
  stage_.hosted_characters()->adjust(actor, *place, value);
  post_ok(id);
  return {};
}

}  // namespace troupe::live

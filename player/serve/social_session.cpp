// A session's answers about groups, gatherings and attitudes.
#include <fmt/core.h>

#include "player/serve/hosted_directors.h"
#include "player/serve/hosted_group.h"
#include "player/serve/session.h"
#include "player/serve/social_messages.h"
#include "player/serve/social_requests.h"
#include "runtime/base/text.h"
#include "runtime/program/cast.h"

namespace troupe::live {

Result<HostedGroup*> Session::hosted_group(const Fields& fields) const {
  if (const Result<> read = fields.finish(); !read) return read.error();
  if (stage_.group() == nullptr)
    return Error{"this stage runs no group; serve a .siml file, or a scene with <Simulate>"};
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

bool Session::has_gathering() const {
  return stage_.hosted_directors() != nullptr && stage_.hosted_directors()->has_gathering();
}

Result<> Session::add(Fields& fields, const Json& id) {
  const group_command::AddMember newcomer = newcomer_in(fields);
  if (!has_gathering()) return command(fields, {{newcomer}}, id);
  std::optional<std::string> player = fields.text("actor");
  if (const std::string namesake = lower_case(newcomer.person.name);
      !player && std::ranges::count(actor_ids_, namesake) > 0)
    player = namesake;
  if (!player) fields.fail("a member of a gathering needs a body: give the 'actor' who is to play it");
  const std::optional<Id<Actor>> actor = actor_of(fields, player);
  if (Result<> read = fields.finish(); !read || !actor) return read;
  if (Result<> admitted = stage_.hosted_directors()->admit(newcomer, *actor); !admitted) return admitted;
  stage_.group()->note_played(actor_ids_[actor->index],
                              *stage_.group()->member_called(std::string(trim(newcomer.person.name))));
  post_ok(id);
  return {};
}

Result<Id<Actor>> Session::gathered_actor(const std::string& called) const {
  if (const auto found = std::ranges::find(actor_ids_, called); found != actor_ids_.end())
    return Id<Actor>{static_cast<std::uint32_t>(found - actor_ids_.begin())};
  const Result<Id<social::Member>> member = stage_.group()->member_called(called);
  if (!member)
    return Error{fmt::format("there is no actor '{}'{}", excerpt(called), suggestion(called, actor_ids_))};
  const std::optional<Id<Actor>> actor = stage_.hosted_directors()->actor_playing(*member);
  if (!actor) return Error{fmt::format("no actor plays '{}'", excerpt(called))};
  return *actor;
}

Result<> Session::words(Fields& fields, const Json& id) {
  constexpr std::size_t longest = 1'000;
  const std::optional<double> act = fields.number("act", 0, 1e15);
  std::optional<std::string> text = fields.text("text");
  if (!act || !text) fields.fail(act ? "'text' is missing" : "'act' is missing");
  if (text && text->size() > longest) fields.fail("'text' is past the limit of 1,000 bytes");
  if (!has_gathering()) fields.fail("this stage has no gathering");
  if (Result<> read = fields.finish(); !read || !act || !text) return read;
  Result<> given = stage_.hosted_directors()->give_words(static_cast<std::int64_t>(*act), std::move(*text));
  if (given) post_ok(id);
  return given;
}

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
  if (const HostedGroup* group = has_gathering() ? nullptr : stage_.group()) {
    const Result<Id<social::Member>> from = group->member_called(*by);
    const Result<Id<social::Member>> receiver = group->member_called(to.value_or(*by));
    if (!from || !receiver) return (from ? receiver : from).error();
    const group_command::InjectAct injected{*from, to ? std::optional(*receiver) : std::nullopt, *category,
                                            success};
    return command(fields, {{injected}}, id);
  }
  if (!has_gathering()) return Error{"an act needs a group: serve a .siml file, or a scene with <Simulate>"};
  if (Result<> read = fields.finish(); !read) return read;
  const Result<Id<Actor>> initiator = gathered_actor(*by);
  const Result<Id<Actor>> receiver = gathered_actor(to.value_or(*by));
  if (!initiator || !receiver) return (initiator ? receiver : initiator).error();
  const Result<Time> start = stage_.hosted_directors()->interpose(
      {*initiator, to ? std::optional(*receiver) : std::nullopt, *category, success, "a client asks for it"});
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
  stage_.hosted_directors()->adjust(actor, *place, value);
  post_ok(id);
  return {};
}

}  // namespace troupe::live

#include "player/simulation/live_group.h"

#include <fmt/core.h>

#include "compiler/siml/society_additions.h"
#include "compiler/siml/society_saving.h"
#include "player/simulation/group_choice.h"
#include "runtime/base/map_to_vector.h"

namespace troupe {
namespace {

using namespace group_command;

/// Work is counted in pairs of members, and not timed, so that no clock reaches a result.
constexpr std::size_t most_work_at_once = 500'000;
constexpr std::size_t work_of_any_step = 100;
constexpr std::size_t steps_worth_of_new_rates = 5;

/// Short of the largest `Time`.
constexpr Time longest_life = std::chrono::hours(24 * 365 * 300);

Result<social::Group> compile_group(const std::string& source, std::uint32_t number, const Compiler& like) {
  const Path path = "<group>.siml";
  OverlayFiles files(like.files());
  files.add(path, source);
  const Compilation compiled = Compiler(like.options(), files, like.voices()).compile_society({&path, 1});
  if (!compiled.program) {
    const auto error = std::ranges::find_if(compiled.diagnostics, [](const Diagnostic& diagnostic) {
      return info_of(diagnostic.code).severity == Severity::error;
    });
    return Error{error->message};
  }
  const std::vector<social::Group>& groups = compiled.program->society->groups;
  return *std::ranges::find(groups, number, &social::Group::number);
}

Error no_such_parameter(const std::string& name) {
  std::vector<std::string> names;
  const auto add = [&](const auto& parameter) { names.emplace_back(parameter.name); };
  std::ranges::for_each(social::number_parameters, add);
  std::ranges::for_each(social::switch_parameters, add);
  return {fmt::format("there is no parameter '{}'{}", excerpt(name), suggestion(name, names))};
}

/// False for what is not a number, too.
bool is_within(double value, double lowest, double highest) { return value >= lowest && value <= highest; }

}  // namespace

Result<> set_parameter(social::GroupParameters& parameters, const SetParameter& command) {
  const auto is_named = [&](const auto& parameter) { return command.name == parameter.name; };
  if (const auto* number = std::ranges::find_if(social::number_parameters, is_named);
      number != social::number_parameters.end()) {
    if (!is_within(command.value, number->lowest, number->highest))
      return Error{
          fmt::format("{} must be from {:g} to {:g}", number->name, number->lowest, number->highest)};
    parameters.*number->field = command.value;
  } else if (const auto* toggle = std::ranges::find_if(social::switch_parameters, is_named);
             toggle != social::switch_parameters.end()) {
    if (command.value != 0 && command.value != 1)
      return Error{fmt::format("{} must be 0 or 1", toggle->name)};
    parameters.*toggle->field = command.value == 1;
  } else {
    return no_such_parameter(command.name);
  }
  return {};
}

Result<std::unique_ptr<LiveGroup>> LiveGroup::create(const Program& program,
                                                     const std::optional<std::string>& wanted,
                                                     social::Mode mode, const Compiler& compiler) {
  const bool takes_first = !wanted && program.society && !program.society->groups.empty();
  const Result<const social::Group*> group =
      takes_first ? &program.society->groups.front() : choose_group(program, wanted);
  if (!group) return group.error();
  return std::make_unique<LiveGroup>(program, **group, mode, compiler);
}

LiveGroup::LiveGroup(const Program& program, const social::Group& group, social::Mode mode,
                     const Compiler& compiler)
    : compiler_(compiler),
      seed_(program.seed),
      written_{.model = program.society->model, .source = program.society->source},
      group_(std::make_unique<const social::Group>(group)),
      model_(written_.model),
      engine_(*group_, model_, mode, seed_),
      counts_(group.members.size()) {}

void LiveGroup::advance(Time elapsed) {
  if (is_paused()) return;
  const Time step = from_seconds(model_.parameters.step);
  const Time longest = scaled(longest_life - clock_, 1 / fastest_group);
  const Time goal = clock_ + scaled(std::clamp(elapsed, Time(), longest), speed_);
  const std::size_t step_work = counts_.size() * counts_.size() + work_of_any_step;
  for (std::size_t work = 0; engine_.now() + step <= goal && work < most_work_at_once; work += step_work) {
    const std::uint64_t rates = engine_.rates_revision();
    engine_.step();
    take_acts();
    if (engine_.rates_revision() != rates) work += steps_worth_of_new_rates * step_work;
  }
  clock_ = engine_.now() + step <= goal ? std::max(clock_, engine_.now()) : goal;
}

social::GroupEngine& LiveGroup::embodied(std::span<const CastMember> cast) {
  has_body_.emplace(counts_.size());
  for (const CastMember& part : cast) (*has_body_)[part.member.index] = true;
  return engine_;
}

void LiveGroup::catch_up(Time elapsed) {
  clock_ = elapsed;
  take_acts();
}

void LiveGroup::take_acts() {
  while (const std::optional<social::Act> act = engine_.take_act()) {
    ++counts_[act->initiator.index].made;
    if (act->receiver) ++counts_[act->receiver->index].received;
    recent_.push_back(*act);
    if (recent_.size() > most_recent_acts) recent_.pop_front();
    if (follower_) follower_(*act);
  }
}

Result<> LiveGroup::obey(const GroupCommand& command) {
  Result<> obeyed = std::visit([this](const auto& each) { return apply(each); }, command);
  take_acts();
  return obeyed;
}

Result<> LiveGroup::apply(const SetSpeed& command) {
  if (!is_within(command.speed, 0, fastest_group))
    return Error{fmt::format("the speed must be from 0 to {:g}", fastest_group)};
  speed_ = command.speed;
  return {};
}

Result<> LiveGroup::apply(const SetMode& command) {
  engine_.set_mode(command.mode);
  return {};
}

Result<> LiveGroup::apply(const SetParameter& command) {
  if (Result<> set = set_parameter(model_.parameters, command); !set) return set;
  engine_.follow_model();
  return {};
}

Result<> LiveGroup::apply(const SetTheory& command) {
  model_.theories[command.theory] = command.is_on;
  engine_.follow_model();
  return {};
}

// The compiler checks the newcomer, and gives it the habits of its roles and the others theirs toward it.
Result<> LiveGroup::apply(const AddMember& command) {
  // Members are by rising number, so with the highest it takes nobody's place.
  social::Member member{command.person, group_->members.back().number + 1, command.roles, command.status,
                        command.is_outside};
  member.person.name = trim(command.person.name);
  if (member.person.name.empty()) return Error{"a new member needs a name"};
  // The compiler would take it for more about the member of that name, where that one has no <Group>.
  const auto is_namesake = [&](const social::Member& other) {
    return other.person.name == member.person.name;
  };
  if (std::ranges::any_of(group_->members, is_namesake))
    return Error{
        fmt::format("group {} already has a member named '{}'", group_->number, excerpt(member.person.name))};
  Result<std::string> source =
      siml::with_member(written_.source, group_->number, member, compiler_.schemas());
  Result<social::Group> compiled =
      source ? compile_group(*source, group_->number, compiler_) : source.error();
  if (!compiled) return compiled.error();
  if (compiled->members.size() != counts_.size() + 1)
    return Error{"the program is damaged: the SIML that it holds does not describe its group"};
  compiled->events = group_->events;
  auto larger = std::make_unique<const social::Group>(std::move(*compiled));
  engine_.grow_into(*larger, seed_);
  group_ = std::move(larger);
  written_.source = std::move(*source);
  counts_.emplace_back();
  if (has_body_) has_body_->push_back(true);
  return {};
}

Result<> LiveGroup::check_presence(Id<social::Member> member, bool is_present) const {
  if (member.index >= counts_.size()) return Error{"the group has no such member"};
  if (has_body_ && !(*has_body_)[member.index])
    return Error{fmt::format("no actor plays '{}'", excerpt(group_->members[member.index].person.name))};
  if (engine_.state().is_present(member.index) == is_present) return {};
  return Error{fmt::format("'{}' is {}", excerpt(group_->members[member.index].person.name),
                           is_present ? "not there" : "there already")};
}

Result<> LiveGroup::apply(const SetPresence& command) {
  if (Result<> can_move = check_presence(command.member, !command.is_present); !can_move) return can_move;
  engine_.set_present(command.member.index, command.is_present);
  return {};
}

Result<> LiveGroup::apply(const InjectAct& command) {
  for (const Id<social::Member> party : {command.from, command.to.value_or(command.from)}) {
    if (Result<> is_there = check_presence(party, true); !is_there) return is_there;
  }
  if (command.to == command.from) return Error{"one member cannot be both parties to an act"};
  if (engine_.state().present.size() < 2) return Error{"nobody else is there"};
  if (!is_within(command.success.value_or(0), 0, 1)) return Error{"the success must be from 0 to 1"};
  engine_.supply({.member = command.from,
                  .receiver = command.to,
                  .category = command.category,
                  .success = command.success});
  return {};
}

GroupSnapshot LiveGroup::snapshot() const {
  GroupSnapshot snapshot{
      .title = title_of(*group_),
      .time = clock_,
      .speed = speed_,
      .mode = engine_.mode(),
      .bonds = engine_.state().bonds,
      .indicators = indicators_of(engine_),
      .relationship_stages = map_to_vector(model_.relationship_stages, &social::Stage::name),
      .group_stages = map_to_vector(model_.group_stages, &social::Stage::name),
      .parameters = model_.parameters,
      .theories = model_.theories,
      .under_way = engine_.under_way(),
      .recent = {recent_.begin(), recent_.end()}};
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    const social::Member& member = group_->members[i];
    snapshot.members.push_back({member.person, member.number, member.roles, member.status, member.is_outside,
                                engine_.state().is_present(i), counts_[i].made, counts_[i].received});
  }
  return snapshot;
}

Result<std::string> LiveGroup::saved() const {
  social::GroupState state = engine_.state();
  // One whom no actor plays has not left the group.
  const social::GroupState first = state_at_start(*group_, model_);
  for (std::size_t member = 0; has_body_ && member < has_body_->size(); ++member) {
    if (!(*has_body_)[member]) state.set_present(member, first.is_present(member));
  }
  const siml::GroupClock clock =
      has_body_ ? siml::GroupClock{clock_} : siml::GroupClock{engine_.now(), engine_.step_length()};
  const Result<std::string> source = siml::saved_society(written_, state, clock, compiler_.schemas());
  return source ? siml::with_model_changes(*source, written_.model, model_, compiler_.schemas()) : source;
}

}  // namespace troupe

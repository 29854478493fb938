#include "player/serve/hosted_group.h"

#include <fmt/core.h>

#include "runtime/program/direction.h"
#include "runtime/program/gathering.h"

namespace troupe::live {
namespace {

constexpr Time between_snapshots = std::chrono::milliseconds(80);

}  // namespace

HostedGroup::HostedGroup(std::unique_ptr<LiveGroup> group, const Program& opening, Stage& stage)
    : stage_(stage), group_(std::move(group)) {
  const Gathering* gathering = opening.direction ? opening.direction->gathering.get() : nullptr;
  if (gathering != nullptr && opening.society->groups[gathering->group].number == group_->group().number) {
    for (const CastMember& cast : gathering->cast)
      by_actor_[opening.actors[cast.actor.index].id] = cast.member;
  }
  group_->follow([this](const social::Act& act) {
    const auto name_of = [&](Id<social::Member> id) { return group_->group().members[id.index].person.name; };
    ended_.push_back(
        {name_of(act.initiator), act.receiver ? std::optional(name_of(*act.receiver)) : std::nullopt, act});
  });
}

void HostedGroup::announce(bool with_snapshot) {
  std::shared_ptr<const GroupSnapshot> snapshot;
  if (with_snapshot && is_watched_) {
    snapshot = std::make_shared<const GroupSnapshot>(group_->snapshot());
    next_snapshot_ = reached_ + between_snapshots;
  }
  stage_.edit_next_events([&](FrameEvents& events) {
    if (snapshot) events.group = std::move(snapshot);
    if (ended_.empty()) return;
    if (events.group_acts)
      ended_.insert(ended_.begin(), events.group_acts->begin(), events.group_acts->end());
    events.group_acts = std::make_shared<const std::vector<NamedAct>>(std::exchange(ended_, {}));
  });
}

void HostedGroup::keep_up() {
  const std::scoped_lock lock(mutex_);
  const StageFrame shown = stage_.now();
  const Time next = shown.program().rate.time_of(shown.number + 1);
  if (next == reached_) return;
  group_->advance(next - std::exchange(reached_, next));
  announce(reached_ >= next_snapshot_ && !group_->is_paused());
}

void HostedGroup::watch() {
  const std::scoped_lock lock(mutex_);
  is_watched_ = true;
  announce(true);
}

Result<> HostedGroup::obey(std::span<const GroupCommand> commands) {
  const std::scoped_lock lock(mutex_);
  Result<> obeyed;
  for (std::size_t i = 0; i < commands.size() && obeyed; ++i) obeyed = group_->obey(commands[i]);
  announce(true);
  return obeyed;
}

Result<Id<social::Member>> HostedGroup::member_called(const std::string& called) const {
  const std::scoped_lock lock(mutex_);
  const std::vector<social::Member>& members = group_->group().members;
  const std::optional<double> number = parse_number(called);
  std::vector<std::string> names;
  for (Id<social::Member> id; id.index < members.size(); ++id.index) {
    const social::Member& member = members[id.index];
    if (number ? *number == member.number : called == member.person.name) return id;
    names.push_back(member.person.name);
  }
  if (const auto found = by_actor_.find(called); found != by_actor_.end()) return found->second;
  return Error{fmt::format("there is no member '{}'{}", excerpt(called), suggestion(called, names))};
}

GroupSnapshot HostedGroup::snapshot() const {
  const std::scoped_lock lock(mutex_);
  return group_->snapshot();
}

Result<std::string> HostedGroup::saved() const {
  const std::scoped_lock lock(mutex_);
  return group_->saved();
}

}  // namespace troupe::live

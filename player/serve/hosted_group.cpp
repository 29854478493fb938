#include "player/serve/hosted_group.h"

#include <fmt/core.h>

#include "runtime/program/direction.h"
#include "runtime/program/gathering.h"
#include "runtime/stage/society_director.h"

namespace troupe::live {
namespace {

constexpr Time between_snapshots = std::chrono::milliseconds(80);

}  // namespace

HostedGroup::HostedGroup(std::unique_ptr<LiveGroup> group, bool is_gathered, const Program& opening,
                         Stage& stage)
    : stage_(stage), is_gathered_(is_gathered), group_(std::move(group)) {
  const Gathering* gathering = gathering_of(opening);
  if (gathering != nullptr && opening.society->groups[gathering->group].number == group_->group().number) {
    for (const CastMember& cast : gathering->cast)
      by_actor_[opening.actors[cast.actor.index].id] = cast.member;
  }
  if (is_gathered) return;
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
    add_events(events.acts, std::exchange(ended_, {}));
  });
}

void HostedGroup::keep_up() {
  const std::scoped_lock lock(stage_.directing);
  const StageFrame shown = stage_.now();
  const Time next = shown.program().rate.time_of(shown.number + 1);
  if (next == reached_) return;
  const Time elapsed = next - std::exchange(reached_, next);
  if (!is_gathered_) group_->advance(elapsed);
  announce(reached_ >= next_snapshot_ && !group_->is_paused());
}

void HostedGroup::watch() {
  const std::scoped_lock lock(stage_.directing);
  is_watched_ = true;
  announce(true);
}

Result<> HostedGroup::obey(std::span<const GroupCommand> commands) {
  const std::scoped_lock lock(stage_.directing);
  Result<> obeyed;
  for (std::size_t i = 0; i < commands.size() && obeyed; ++i) obeyed = group_->obey(commands[i]);
  announce(true);
  return obeyed;
}

Result<Id<social::Member>> HostedGroup::member_called(const std::string& called) const {
  const std::scoped_lock lock(stage_.directing);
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

void HostedGroup::note_played(const std::string& actor, Id<social::Member> member) {
  const std::scoped_lock lock(stage_.directing);
  by_actor_[actor] = member;
  announce(true);
}

GroupSnapshot HostedGroup::snapshot() const {
  const std::scoped_lock lock(stage_.directing);
  return group_->snapshot();
}

Result<std::string> HostedGroup::saved() const {
  const std::scoped_lock lock(stage_.directing);
  return group_->saved();
}

}  // namespace troupe::live

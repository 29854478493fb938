#include "player/serve/hosted_gathering.h"

#include <fmt/core.h>

#include "runtime/program/direction.h"
#include "runtime/stage/redirection.h"

namespace troupe::live {
namespace {

/// Longer than the step to which a walker is committed.
constexpr Time first_notice = std::chrono::seconds(1);

/// So that no rounding of the group's own clock puts the act before the change.
constexpr Time just_after_change = std::chrono::milliseconds(1);

std::vector<NamedAct> acts_in(const gatherings::Log& log, const Gathering& gathering,
                              const Program& program) {
  const auto id_of = [&](std::size_t person) {
    return program.actors[gathering.cast[person].actor.index].id;
  };
  std::vector<NamedAct> acts;
  for (std::size_t person = 0; person < log.activities.size(); ++person) {
    for (const gatherings::Activity& activity : log.activities[person]) {
      if (activity.kind != gatherings::ActivityKind::speaking || !activity.act) continue;
      NamedAct& named = acts.emplace_back(NamedAct{id_of(person)});
      named.act = {
          .start = activity.start,
          .end = activity.end,
          .initiator = gathering.cast[person].member,
          .category = activity.act->category,
          .success = activity.act->success,
          .interrupted = activity.speech && activity.start + activity.speech->timing.length > activity.end};
      if (activity.partners.size() != 1) continue;
      named.to = id_of(activity.partners.front());
      named.act.receiver = gathering.cast[activity.partners.front()].member;
    }
  }
  std::ranges::stable_sort(acts, {}, [](const NamedAct& each) { return each.act.end; });
  return acts;
}

/// An act that is staged is the next that its initiator makes.
std::optional<Time> start_of_staged(const social::Event& event, Time at, std::span<const NamedAct> acts) {
  const auto next = std::ranges::find_if(
      acts, [&](const NamedAct& each) { return each.act.initiator == event.member && each.act.start > at; });
  const bool is_it = next != acts.end() && next->act.category == event.category &&
                     (!event.receiver || next->act.receiver == event.receiver);
  return is_it ? std::optional(next->act.start) : std::nullopt;
}

}  // namespace

HostedGathering::HostedGathering(Program opening, Stage& stage)
    : stage_(stage),
      gathering_(opening.direction->gathering),
      end_(std::min(opening.duration, gathering_->start + gathering_->length.value_or(opening.duration))),
      opening_(std::move(opening)) {
  stage.edit_next_events([&](FrameEvents& events) { events.gathering_ends = end_; });
}

Result<> HostedGathering::ensure_plan() {
  if (gathering_plan_) return {};
  Result<gatherings::GatheringPlan> gathering_plan = gatherings::act_out(opening_, nullptr);
  if (!gathering_plan) return gathering_plan.error();
  gathering_plan_ = std::move(*gathering_plan);
  announce();
  return {};
}

void HostedGathering::announce() const {
  auto acts =
      std::make_shared<const std::vector<NamedAct>>(acts_in(gathering_plan_->log, *gathering_, opening_));
  stage_.edit_next_events([&](FrameEvents& events) { events.gathering_acts = std::move(acts); });
}

Result<> HostedGathering::watch() {
  const std::scoped_lock lock(mutex_);
  return ensure_plan();
}

Result<Id<social::Member>> HostedGathering::member_played_by(Id<Actor> actor) const {
  const auto cast = std::ranges::find(gathering_->cast, actor, &CastMember::actor);
  if (cast != gathering_->cast.end()) return cast->member;
  return Error{fmt::format("'{}' takes no part in the gathering", opening_.actors[actor.index].id)};
}

Program HostedGathering::with_event(const social::Event& event) const {
  social::Society society = *opening_.society;
  std::vector<social::Event>& events = society.groups[gathering_->group].events;
  events.insert(std::ranges::upper_bound(events, event.at, {}, &social::Event::at), event);
  Program program = opening_;
  program.society = std::make_shared<const social::Society>(std::move(society));
  return program;
}

Result<Time> HostedGathering::act(Id<Actor> by, std::optional<Id<Actor>> to, social::Category category,
                                  std::optional<double> success) {
  const std::scoped_lock lock(mutex_);
  if (by == to) return Error{"one actor cannot be both parties to an act"};
  const std::array parties = {by, to.value_or(by)};
  const Result<Id<social::Member>> initiator = member_played_by(parties[0]);
  const Result<Id<social::Member>> receiver = member_played_by(parties[1]);
  if (!initiator || !receiver) return (initiator ? receiver : initiator).error();
  if (const Result<> recalled = ensure_plan(); !recalled) return recalled.error();
  const social::Event event{.member = *initiator,
                            .receiver = to ? std::optional(*receiver) : std::nullopt,
                            .category = category,
                            .success = success};
  for (Time notice = first_notice;; notice *= 2) {
    const Time now = stage_.now().time();
    const Time at = std::max({now + notice, last_joined_, gathering_->start});
    if (at >= end_)
      return Error{fmt::format("the gathering {} at {:g} s", now < end_ ? "ends too soon," : "was over",
                               to_seconds(end_))};
    if (std::optional<Result<Time>> outcome = try_at(at, event, parties)) return std::move(*outcome);
  }
}

std::optional<Result<Time>> HostedGathering::try_at(Time at, social::Event event,
                                                    std::span<const Id<Actor>> parties) {
  event.at = at - gathering_->start + just_after_change;
  Program changed = with_event(event);
  Result<gatherings::GatheringPlan> gathering_plan = gatherings::act_out(changed, nullptr);
  if (!gathering_plan) return gathering_plan.error();
  const std::optional<Time> start =
      start_of_staged(event, at, acts_in(gathering_plan->log, *gathering_, changed));
  if (!start)
    return Error{"the act cannot be played: a party is not there, or they have no room or time to meet"};
  const Redirection redirection{changed, gathering_plan_->cues, gathering_plan->cues, at};
  std::optional<Result<Time>> outcome;
  const auto swap = [&](Timeline& timeline, Time shown) {
    if (!can_change_at(timeline.program(), shown, at)) return false;
    const std::vector<Id<Actor>> followers = followers_of(timeline.program(), redirection);
    for (const Id<Actor> party : parties) {
      if (std::ranges::count(followers, party) > 0) continue;
      outcome =
          Error{fmt::format("a script has taken '{}' out of the gathering", changed.actors[party.index].id)};
      return false;
    }
    timeline.redirect(redirection, followers);
    return true;
  };
  if (!stage_.change(swap, [](const Revision&) {})) return outcome;
  opening_ = std::move(changed);
  gathering_plan_ = std::move(*gathering_plan);
  last_joined_ = at;
  announce();
  return *start;
}

}  // namespace troupe::live

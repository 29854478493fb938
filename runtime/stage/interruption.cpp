#include "runtime/stage/interruption.h"

#include <map>
#include <set>

#include "runtime/base/map_to_vector.h"
#include "runtime/motion/clip_motion.h"
#include "runtime/motion/gesture_timing.h"
#include "runtime/motion/obstruction.h"
#include "runtime/motion/walking.h"
#include "runtime/program/gathering_cues.h"
#include "runtime/schedule/schedule.h"

namespace troupe {
namespace {

struct CutFades {
  Time body = std::chrono::milliseconds(550);    ///< A raised arm needs as long to fall.
  Time speech = std::chrono::milliseconds(180);  ///< No less than the speaker's sway takes to begin to ebb.
  Time stopping = std::chrono::milliseconds(1100);  ///< Before a walker would run into someone.
};

constexpr CutFades cut_fades;

using CueSet = std::set<CueId>;

template <class Chosen>
CueSet cues_where(const Program& program, Chosen is_chosen) {
  CueSet chosen;
  for (std::uint32_t actor = 0; actor < program.actors.size(); ++actor) {
    for (CueId id{actor, 0}; id.cue < program.actors[actor].cues.size(); ++id.cue) {
      if (is_chosen(id, cue_of(program, id))) chosen.insert(id);
    }
  }
  return chosen;
}

/// False for a cue of which nothing will have been seen.
bool interrupt(Cue& cue, const Travel& travel, Time from, Time committed) {
  if (cue.start > from && !(may_travel(cue.action) && cue.start < committed)) return false;
  const Time end = std::holds_alternative<SpeechAction>(cue.action)
                       ? from + cut_fades.speech
                       : std::max(from + cut_fades.body, committed);
  const auto* touch = std::get_if<TouchAction>(&cue.action);
  const bool changes_seat = traits_of(cue.action).footwork == Footwork::changes_seat;
  const bool runs_its_course =
      cue.end <= end || (cue.interruption && cue.interruption->time <= from) || is_lasting(cue.action) ||
      std::holds_alternative<ResetAction>(cue.action) || (changes_seat && travel.stepping.start < end) ||
      (touch != nullptr && touch->kind == TouchKind::give && time_of(cue, Point::stroke) < end) ||
      // Nobody stops with a thing half put down, nor in the air.
      (touch == nullptr && keeps_ground(cue.action) && time_of(cue, Point::ready) < end);
  if (runs_its_course) return true;
  cue.interruption = {from, cue.interruption ? cue.interruption->planned_end : cue.end};
  cue.end = end;
  return true;
}

class Cutter {
 public:
  Cutter(Program& program, Time time) : program_(program), time_(time) {
    for (const Actor& actor : program.actors) {
      const Skeleton skeleton = skeleton_of(actor, program.library);
      TravelPlan plan = plan_travel(actor, program.library, skeleton);
      cast_.push_back({skeleton, std::move(plan.ground)});
      travels_.push_back(std::move(plan.travels));
    }
  }

  /// The cues stop at `from`, which is not before the time of the change.
  std::vector<Id<Actor>> cut(CueSet chosen, Time from) {
    const std::map<Id<Actor>, Time> diverted = add_travel_after(chosen, from);
    const std::vector<Time> committed =
        map_to_vector(travels_, [&](const auto& travels) { return feet_committed_until(travels, from); });
    for (std::uint32_t actor = 0; actor < program_.actors.size(); ++actor) {
      std::vector<Cue> left;
      std::vector<Cue>& cues = program_.actors[actor].cues;
      for (CueId id{actor, 0}; id.cue < cues.size(); ++id.cue) {
        const auto* touch = std::get_if<TouchAction>(&cues[id.cue].action);
        const Time feet =
            std::max(committed[actor], committed[touch != nullptr ? touch->partner.index : actor]);
        if (!chosen.contains(id) || interrupt(cues[id.cue], travels_[actor][id.cue], from, feet))
          left.push_back(std::move(cues[id.cue]));
      }
      cues = std::move(left);
    }
    return map_to_vector(diverted, [](const auto& entry) { return entry.first; });
  }

  /// The first walk that would run into one of the actors, and the time from which it must be stopped.
  std::optional<std::pair<Time, CueId>> first_collision(std::span<const Id<Actor>> actors,
                                                        std::uint64_t spared) const {
    std::optional<std::pair<Time, CueId>> first;
    const auto walks_on = [&](CueId, const Cue& cue) {
      return walk_of(cue.action) != nullptr && !cue.interruption && cue.arrival.script != spared &&
             cue.end > time_ + cut_fades.body;
    };
    for (const CueId id : cues_where(program_, walks_on)) {
      for (const Id<Actor> other : actors) {
        const std::optional<Time> met =
            other.index != id.actor ? meeting(id, cast_[other.index]) : std::nullopt;
        if (met && (!first || *met < first->first)) first = {*met, id};
      }
    }
    if (first) first->first = std::max(first->first - cut_fades.stopping, time_);
    return first;
  }

 private:
  std::optional<Time> meeting(CueId walk, const Presence& other) const {
    constexpr Time glance = std::chrono::milliseconds(60);
    const Presence& own = cast_[walk.actor];
    const Interval& stepping = travels_[walk.actor][walk.cue].stepping;
    const auto apart = [&](Time time) { return (body_middle(own, time) - body_middle(other, time)).norm(); };
    const Time from = std::max(stepping.start, time_);
    const float room = std::min(body_radius(own.skeleton) + body_radius(other.skeleton), 0.9F * apart(from));
    for (Time time = from; time < stepping.end; time += glance) {
      if (apart(time) < room) return time;
    }
    return std::nullopt;
  }

  /// Returns from when each actor's travel is chosen.
  std::map<Id<Actor>, Time> add_travel_after(CueSet& chosen, Time from) const {
    std::map<Id<Actor>, Time> diverted;
    for (std::size_t before = 0; before != chosen.size();) {
      before = chosen.size();
      for (const CueId id : chosen) {
        const Cue& cue = cue_of(program_, id);
        if (!is_travel(cue.action) || cue.end <= from) continue;
        const auto* touch = std::get_if<TouchAction>(&cue.action);
        for (const Id<Actor> actor :
             {Id<Actor>{id.actor}, touch != nullptr ? touch->partner : Id<Actor>{id.actor}}) {
          Time& since = diverted.try_emplace(actor, cue.start).first->second;
          since = std::min(since, cue.start);
        }
      }
      chosen.merge(cues_where(program_, [&](CueId id, const Cue& cue) {
        const auto since = diverted.find({id.actor});
        return is_travel(cue.action) && since != diverted.end() && cue.start >= since->second;
      }));
    }
    return diverted;
  }

  Program& program_;
  Time time_;
  std::vector<Presence> cast_;
  std::vector<std::vector<Travel>> travels_;
};

/// A point or a look that is still to come may now need a turn, or no longer need one.
void settle_lengths(Program& program) {
  Script script{std::move(program)};
  for (const Actor& actor : script.program.actors)
    script.constraints.push_back(map_to_vector(actor.cues, keeping));
  schedule(script);
  program = std::move(script.program);
}

}  // namespace

std::vector<Id<Actor>> cut_cues(Program& program, const std::function<bool(CueId)>& is_chosen, Time time) {
  // In a script of several speakers the others go on, and are still listened to.
  std::map<std::uint64_t, bool> silenced;
  for (const CueId id : cues_where(program, [&](CueId, const Cue& cue) {
         return cue.end > time && std::holds_alternative<SpeechAction>(cue.action);
       })) {
    silenced.try_emplace(cue_of(program, id).arrival.script, true).first->second &= is_chosen(id);
  }
  CueSet chosen = cues_where(program, [&](CueId id, const Cue& cue) {
    return is_chosen(id) || (is_automatic(cue) && !is_of_gathering(cue) && silenced[cue.arrival.script]);
  });
  std::vector<Id<Actor>> diverted = Cutter(program, time).cut(std::move(chosen), time);
  settle_lengths(program);
  return diverted;
}

void stop_short_of(Program& program, std::vector<Id<Actor>> actors, std::uint64_t spared, Time time) {
  // Whoever stops short may stand in the way of another.
  for (std::size_t round = 0; !actors.empty() && round < program.actors.size(); ++round) {
    Cutter cutter(program, time);
    const auto collision = cutter.first_collision(actors, spared);
    if (!collision) break;
    std::ranges::copy(cutter.cut({collision->second}, collision->first), std::back_inserter(actors));
    settle_lengths(program);
  }
  settle_lengths(program);
}

void withdraw_cues(Actor& actor, const std::function<bool(const Cue&)>& is_chosen, Time from) {
  std::vector<Cue> left;
  for (Cue& cue : actor.cues) {
    if (!is_chosen(cue) || interrupt(cue, {}, from, from)) left.push_back(std::move(cue));
  }
  actor.cues = std::move(left);
}

Time feet_busy_until(const Actor& actor, const TravelPlan& plan, const Library& library, bool from_all) {
  Time until{};
  for (std::size_t i = 0; i < actor.cues.size(); ++i) {
    const Cue& cue = actor.cues[i];
    if (!from_all && !cue.interruption) continue;
    const auto* clip = std::get_if<ClipAction>(&cue.action);
    const bool has_ground =
        clip != nullptr ? clip_travels(*library.clips[clip->clip].clip, cue.mask) : keeps_ground(cue.action);
    until = std::max({until, plan.travels[i].stepping.end, has_ground ? cue.end : Time()});
  }
  return until;
}

}  // namespace troupe

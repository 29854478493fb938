#include "runtime/stage/cutting.h"

#include <set>
#include <utility>

#include "runtime/motion/clip_motion.h"
#include "runtime/motion/gesture_timing.h"
#include "runtime/motion/walking.h"

namespace troupe {
namespace {

struct CutFades {
  Time body = std::chrono::milliseconds(550);    ///< A raised arm needs as long to fall.
  Time speech = std::chrono::milliseconds(180);  ///< No less than the speaker's sway takes to begin to ebb.
};

constexpr CutFades cut_fades;

class Cutter {
 public:
  Cutter(Program& program, Time time) : program_(program), time_(time) {
    for (const Actor& actor : program.actors) {
      travels_.push_back(plan_travel(actor, program.library, skeleton_of(actor, program.library)).travels);
      committed_.push_back(feet_committed_until(travels_.back(), time));
    }
  }

  template <class Chosen>
  void cut(std::size_t actor, Chosen is_chosen) {
    std::vector<Cue> left;
    std::vector<Cue>& cues = program_.actors[actor].cues;
    for (std::size_t i = 0; i < cues.size(); ++i) {
      if (!is_chosen(cues[i]) || interrupt(actor, cues[i], travels_[actor][i]))
        left.push_back(std::move(cues[i]));
    }
    cues = std::move(left);
  }

 private:
  /// False for a cue of which nothing has been seen.
  bool interrupt(std::size_t actor, Cue& cue, const Travel& travel) const {
    const auto* touch = std::get_if<TouchAction>(&cue.action);
    const Time committed =
        std::max(committed_[actor], committed_[touch != nullptr ? touch->partner.index : actor]);
    if (cue.start > time_ && !(may_travel(cue.action) && cue.start < committed)) return false;
    const Time end = std::holds_alternative<SpeechAction>(cue.action)
                         ? time_ + cut_fades.speech
                         : std::max(time_ + cut_fades.body, committed);
    const bool changes_seat =
        std::holds_alternative<SitAction>(cue.action) || std::holds_alternative<StandAction>(cue.action);
    const bool runs_its_course =
        cue.end <= end || cue.interruption || is_lasting(cue.action) ||
        std::holds_alternative<ResetAction>(cue.action) || (changes_seat && travel.stepping.start < end) ||
        (touch != nullptr && touch->kind == TouchKind::give && time_of(cue, Point::stroke) < end);
    if (!runs_its_course) cue.interruption = {time_, std::exchange(cue.end, end)};
    return true;
  }

  Program& program_;
  Time time_;
  std::vector<std::vector<Travel>> travels_;
  std::vector<Time> committed_;
};

}  // namespace

void cut_cues(Program& program, Id<Actor> actor, Time time) {
  std::set<std::uint64_t> silenced;
  for (const Cue& cue : program.actors[actor.index].cues) {
    if (cue.end > time && std::holds_alternative<SpeechAction>(cue.action))
      silenced.insert(cue.arrival.script);
  }
  // In a script of several speakers the others go on, and are still listened to.
  for (std::size_t other = 0; other < program.actors.size(); ++other) {
    for (const Cue& cue : program.actors[other].cues) {
      if (other != actor.index && cue.end > time && std::holds_alternative<SpeechAction>(cue.action))
        silenced.erase(cue.arrival.script);
    }
  }
  Cutter cutter(program, time);
  for (std::size_t other = 0; other < program.actors.size(); ++other) {
    cutter.cut(other, [&](const Cue& cue) {
      const auto* touch = std::get_if<TouchAction>(&cue.action);
      return other == actor.index || (touch != nullptr && touch->partner == actor) ||
             (is_automatic(cue) && silenced.contains(cue.arrival.script));
    });
  }
}

Time feet_busy_until(const Actor& actor, const TravelPlan& plan, const Library& library, bool from_all) {
  Time until{};
  for (std::size_t i = 0; i < actor.cues.size(); ++i) {
    const Cue& cue = actor.cues[i];
    if (!from_all && !cue.interruption) continue;
    const auto* clip = std::get_if<ClipAction>(&cue.action);
    const bool keeps_ground = clip != nullptr ? clip_travels(*library.clips[clip->clip].clip, cue.mask)
                                              : std::holds_alternative<TouchAction>(cue.action);
    until = std::max({until, plan.travels[i].stepping.end, keeps_ground ? cue.end : Time()});
  }
  return until;
}

}  // namespace troupe

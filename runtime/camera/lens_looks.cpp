#include "runtime/camera/lens_looks.h"

#include "runtime/body/body_masks.h"
#include "runtime/camera/addressing.h"
#include "runtime/camera/camera_placing.h"
#include "runtime/motion/travel.h"
#include "runtime/motion/viewer.h"

namespace troupe {
namespace {

struct LensAiming {
  float near_enough = radians(2);                    ///< A look toward +Z that misses by less is left alone.
  float far_off = 200;                               ///< Metres: a camera that travels is only a direction.
  Time before_cut = std::chrono::milliseconds(150);  ///< The eyes are on the new lens as its shot begins.
};

constexpr LensAiming lens_aiming;

/// Finds the lenses of a program as it was before any cue was aimed.
class Lenses {
 public:
  explicit Lenses(const Program& program)
      : stand_ins_(program, false),
        setups_(setups_of(stand_ins_.program(), *program.shots)),
        placed_(setups_.size()) {}

  /// The shots within `span` whose lens the actor looks into.
  std::vector<std::size_t> addressed(Id<Actor> actor, const Interval& span) const {
    std::vector<std::size_t> found;
    auto setup =
        std::ranges::upper_bound(setups_, span.start, {}, [](const Setup& each) { return each.span.end; });
    for (; setup != setups_.end() && setup->span.start < span.end; ++setup) {
      if (std::ranges::count(setup->lookers, actor) > 0)
        found.push_back(static_cast<std::size_t>(setup - setups_.begin()));
    }
    return found;
  }

  Time start_of(std::size_t setup) const { return setups_[setup].span.start; }

  Target target(std::size_t setup, Id<Actor> actor, Time time) {
    if (!placed_[setup]) placed_[setup] = place_camera(setups_[setup], stand_ins_, usual_aspect);
    const PlacedCamera& placed = *placed_[setup];
    time = std::clamp(time, setups_[setup].span.start, setups_[setup].span.end);
    const Vector3 eye = placed.at(stand_ins_, time).eye;
    const Vector3 way = (eye - stand_ins_.at(actor, time).head.centre).normalized();
    if (way.z() > std::cos(lens_aiming.near_enough)) return {};
    const bool travels = !placed.follows.empty() && !placed.only_pans;
    return {eye + (travels ? lens_aiming.far_off : 0) * way, std::nullopt, std::string(lens_name)};
  }

 private:
  StandIns stand_ins_;
  std::vector<Setup> setups_;
  std::vector<std::optional<PlacedCamera>> placed_;
};

/// Ends the look at `time`, and returns the rest of it.
Cue split_look(Cue& look, Time time) {
  Cue rest = look;
  const Time returning = look.phases[Point::end] - look.phases[Point::relax];
  const Time skipped = time - look.start;
  rest.id.clear();
  rest.anchor.reset();
  rest.start = time;
  rest.mask &= ~travel_mask();
  rest.phases[Point::relax] -= skipped;
  rest.phases[Point::end] -= skipped;
  for (const Point point : {Point::ready, Point::stroke})
    rest.phases[point] = std::min(rest.phases[point], rest.phases[Point::relax]);
  look.phases[Point::relax] = skipped;
  look.phases[Point::end] = skipped + returning;
  look.end = std::min(look.end, time + returning);
  return rest;
}

/// A look that lasts over a cut goes on as another, to the next lens. One that has not arrived by
/// then makes straight for that.
void aim_look(Cue look, Id<Actor> actor, Lenses& lenses, std::vector<Cue>& aimed) {
  const auto target_of = [](Cue& cue) -> Target& { return std::get<GazeAction>(cue.action).target; };
  const Time release = std::min(time_of(look, Point::relax), look.end);
  bool is_first = true;
  for (const std::size_t setup : lenses.addressed(actor, {look.start, release})) {
    const Target lens = lenses.target(setup, actor, (look.start + release) / 2);
    const Time change = std::max(lenses.start_of(setup) - lens_aiming.before_cut, look.start);
    if (!std::exchange(is_first, false) && lens.point != target_of(look).point &&
        change > time_of(look, Point::stroke)) {
      aimed.push_back(look);
      look = split_look(aimed.back(), change);
    }
    target_of(look) = lens;
  }
  aimed.push_back(std::move(look));
}

/// Where a written shot fixes the lens, a turn to the camera goes there, unless that would hold up a later
/// step. Any other shot goes where the actor has turned.
void aim_turns(Actor& actor, const Program& program) {
  for (Cue& cue : actor.cues) {
    auto* turn = std::get_if<FaceAction>(&cue.action);
    if (turn == nullptr || !is_lens(turn->target)) continue;
    const std::vector<ShotRun> runs = runs_of(*program.shots, program.duration);
    const auto run =
        std::ranges::upper_bound(runs, cue.end, {}, [](const ShotRun& each) { return each.span.end; });
    const Shot* shot = run != runs.end() && run->shot ? &program.shots->list[*run->shot] : nullptr;
    if (shot == nullptr || (!shot->from && !shot->orbit)) continue;
    const std::vector<Travel> before = plan_travel(actor, program.library).travels;
    turn->target.point =
        shot->from ? *shot->from : Vector3(lens_aiming.far_off * along_heading(*shot->orbit));
    const auto sets_off_then = [](const Travel& one, const Travel& other) {
      return one.outcome != TravelOutcome::made ||
             (other.outcome == TravelOutcome::made && one.stepping.start == other.stepping.start &&
              !other.interrupts);
    };
    if (!std::ranges::equal(before, plan_travel(actor, program.library).travels, sets_off_then))
      turn->target.point.reset();
  }
}

}  // namespace

void aim_at_lenses(Program& program) {
  if (!program.shots) return;
  for (Actor& actor : program.actors) aim_turns(actor, program);
  std::optional<Lenses> lenses;
  for (Id<Actor> id; id.index < program.actors.size(); ++id.index) {
    const Addressing addressing(program.actors[id.index]);
    std::vector<Cue>& cues = program.actors[id.index].cues;
    std::vector<Cue> sequels;
    for (Cue& cue : cues) {
      auto* point = std::get_if<PointAction>(&cue.action);
      if (!addressing.seeks_lens(cue) || std::holds_alternative<FaceAction>(cue.action)) continue;
      if (!lenses) lenses.emplace(program);
      if (point != nullptr) {
        const Time stroke = time_of(cue, Point::stroke);
        for (const std::size_t setup : lenses->addressed(id, {stroke, stroke + Time(1)}))
          point->target = lenses->target(setup, id, stroke);
        continue;
      }
      std::vector<Cue> aimed;
      aim_look(cue, id, *lenses, aimed);
      cue = std::move(aimed.front());
      std::move(aimed.begin() + 1, aimed.end(), std::back_inserter(sequels));
    }
    std::ranges::move(sequels, std::back_inserter(cues));
  }
}

}  // namespace troupe

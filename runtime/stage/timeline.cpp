#include "runtime/stage/timeline.h"

#include <utility>

#include "runtime/motion/holding.h"
#include "runtime/motion/walking.h"
#include "runtime/program/adoption.h"
#include "runtime/stage/cutting.h"
#include "runtime/stage/directors.h"
#include "runtime/stage/folding.h"

namespace troupe {
namespace {

/// A cue that starts on a frame may show in it, so a script starts just after the last one shown.
constexpr Time just_after = std::chrono::milliseconds(1);
constexpr Time between_turns = std::chrono::milliseconds(300);

TravelPlan plan_of(const Actor& actor, const Library& library) {
  return plan_travel(actor, library, skeleton_of(actor, library));
}

/// The cues that are wanted, with only the part of the library that they need.
template <class Wanted>
Program selection_of(const Program& program, Wanted is_wanted) {
  Program part{.name = program.name,
               .rate = program.rate,
               .seed = program.seed,
               .actors = program.actors,
               .library = {.avatars = program.library.avatars},
               .scenery = program.scenery};
  Adoption adoption(program.library, part.library);
  for (Actor& actor : part.actors) {
    std::erase_if(actor.cues, std::not_fn(is_wanted));
    for (Cue& cue : actor.cues) adoption.adopt(cue.action);
  }
  return part;
}

Time end_of_turns(const Program& program, std::span<const Id<Actor>> actors, bool takes_turns) {
  Time end{};
  for (Id<Actor> actor; actor.index < program.actors.size(); ++actor.index) {
    const bool is_own = std::ranges::count(actors, actor) > 0;
    for (const Cue& cue : program.actors[actor.index].cues) {
      const bool is_turn = takes_turns && std::holds_alternative<SpeechAction>(cue.action);
      if (is_turn || (is_own && !is_automatic(cue)))
        end = std::max(end, cue.end + (is_turn ? between_turns : Time()));
    }
  }
  return end;
}

}  // namespace

Timeline::Timeline(Program opening) : program_(std::move(opening)) {
  direct(program_);
  number_new_cues(std::vector<std::size_t>(program_.actors.size()));
  if (!program_.scenery) return;
  // A later gift must not change the hand that a prop has been seen in.
  Scenery scenery = *program_.scenery;
  for (Prop& prop : scenery.props) {
    if (prop.holder) prop.hand = holdings_of(program_, prop).front().hand;
  }
  program_.scenery = std::make_shared<const Scenery>(std::move(scenery));
}

void Timeline::cut(Id<Actor> actor, Time time) { cut_cues(program_, actor, time); }

Backdrop Timeline::prepare(std::span<const Id<Actor>> actors, Joining joining, bool takes_turns, Time time) {
  if (joining == Joining::replace) {
    for (const Id<Actor> actor : actors) cut(actor, time);
  }
  Backdrop backdrop{program_, time + just_after};
  if (joining == Joining::append)
    backdrop.origin = std::max(backdrop.origin, end_of_turns(program_, actors, takes_turns));
  for (Id<Actor> id; id.index < program_.actors.size(); ++id.index) {
    const Actor& actor = program_.actors[id.index];
    const TravelPlan plan = plan_of(actor, program_.library);
    const bool starts_afresh = joining != Joining::merge && std::ranges::count(actors, id) > 0;
    backdrop.feet_free.push_back(std::max(feet_committed_until(plan.travels, time),
                                          feet_busy_until(actor, plan, program_.library, starts_afresh)));
  }
  return backdrop;
}

void Timeline::add(Program program, Time origin) {
  std::vector<std::size_t> firsts;
  firsts.reserve(program_.actors.size());
  for (const Actor& actor : program_.actors) firsts.push_back(actor.cues.size());
  program_ = std::move(program);
  direct_addition(program_, firsts, origin, ++scripts_);
  number_new_cues(firsts);
}

// Tracks of one name are one track, so that a face which one script leaves gives way to the next script's.
void Timeline::number_new_cues(std::span<const std::size_t> firsts) {
  std::uint32_t place = 0;
  for (std::size_t actor = 0; actor < firsts.size(); ++actor) {
    std::map<int, int> numbers;
    std::map<std::string, std::size_t> namesakes;
    for (Cue& cue : std::span(program_.actors[actor].cues).subspan(firsts[actor])) {
      const auto [number, is_new] = numbers.try_emplace(cue.track_number);
      if (is_new) {
        const int unused = static_cast<int>(tracks_.size());
        number->second = tracks_.try_emplace({cue.track, namesakes[cue.track]++}, unused).first->second;
      }
      cue.track_number = number->second;
      cue.arrival = {scripts_, place++};
      cue.anchor.reset();
      if (sets_off(cue) == cue.start) cue.feet_free.reset();
    }
  }
}

Program Timeline::fold(Time shown) {
  const Time before = std::exchange(folded_, shown);
  Program ended =
      selection_of(program_, [&](const Cue& cue) { return before < cue.end && cue.end <= shown; });
  fold_cues(program_, shown);
  program_ = selection_of(program_, [](const Cue&) { return true; });
  return ended;
}

Program Timeline::unfinished() const {
  return selection_of(program_, [&](const Cue& cue) { return cue.end > folded_; });
}

Program stage_at(const Program& program, Time time) {
  Program stage = selection_of(program, [](const Cue&) { return false; });
  for (std::size_t actor = 0; actor < stage.actors.size(); ++actor)
    start_from(plan_of(program.actors[actor], program.library).ground, time, stage.actors[actor]);
  return stage;
}

}  // namespace troupe

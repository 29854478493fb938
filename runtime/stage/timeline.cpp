#include "runtime/stage/timeline.h"

#include <utility>

#include "runtime/base/map_to_vector.h"
#include "runtime/motion/holding.h"
#include "runtime/motion/walking.h"
#include "runtime/program/adoption.h"
#include "runtime/program/direction.h"
#include "runtime/program/gathering_cues.h"
#include "runtime/stage/dialogue/attending.h"
#include "runtime/stage/directors.h"
#include "runtime/stage/folding.h"
#include "runtime/stage/interruption.h"

namespace troupe {
namespace {

/// A cue that starts on a frame may show in it, so a script starts just after the last one shown.
constexpr Time just_after = std::chrono::milliseconds(1);
constexpr Time between_turns = std::chrono::milliseconds(300);
constexpr Time before_speaking = std::chrono::milliseconds(400);  ///< One who attends lets go by then.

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

/// What may move the feet was planned round other travel, and so keeps its time. So does a
/// sequel whose gestures have set out, or would have to, by `now`.
bool move_script(Program& program, std::uint64_t script, Time by, Time now) {
  std::vector<Cue*> cues;
  for (Actor& actor : program.actors) {
    for (Cue& cue : actor.cues) {
      if (cue.arrival.script != script) continue;
      if (may_travel(cue.action) || cue.interruption || std::min(cue.start, cue.start + by) <= now)
        return false;
      cues.push_back(&cue);
    }
  }
  for (Cue* cue : cues) {
    cue->start += by;
    cue->end += by;
  }
  return true;
}

}  // namespace

Timeline::Timeline(Program opening) : program_(std::move(opening)) {
  number_new_cues(std::vector<std::size_t>(program_.actors.size()));
  if (!program_.scenery) return;
  // A later gift must not change the hand that a prop has been seen in.
  Scenery scenery = *program_.scenery;
  const std::vector<PropTrack> tracks = prop_tracks(program_);
  for (std::size_t i = 0; i < tracks.size(); ++i) scenery.props[i].hand = tracks[i].front().state.hand;
  program_.scenery = std::make_shared<const Scenery>(std::move(scenery));
}

void Timeline::stop(std::span<const Id<Actor>> actors, const std::optional<std::set<std::uint64_t>>& scripts,
                    Time time) {
  const auto is_chosen = [&](CueId id) {
    return std::ranges::count(actors, Id<Actor>{id.actor}) > 0 &&
           (!scripts || scripts->contains(cue_of(program_, id).arrival.script));
  };
  diverted_ = cut_cues(program_, is_chosen, time);
  recover_from_cut(scripts_ + 1, time);
}

Time Timeline::turn_of(const Entrance& entrance, const std::set<std::uint64_t>& passed_over) const {
  Time turn = entrance.time + just_after;
  for (Id<Actor> actor; actor.index < program_.actors.size(); ++actor.index) {
    const bool is_own = std::ranges::count(entrance.actors, actor) > 0;
    for (const Cue& cue : program_.actors[actor.index].cues) {
      if (passed_over.contains(cue.arrival.script)) continue;
      const auto* speech = std::get_if<SpeechAction>(&cue.action);
      if (const std::optional<Sequel>& sequel = entrance.sequel) {
        // A speech goes on through whatever else the speaker has been given to do.
        if (speech != nullptr && (is_own || (sequel->takes_turns && !is_of_gathering(cue))))
          turn = std::max(turn, cue.end + (is_own ? sequel->pause : between_turns));
        continue;
      }
      // Other conversations of a gathering go on all the time, and are not waited for.
      if (entrance.takes_turns && speech != nullptr &&
          (!is_of_gathering(cue) || is_own ||
           std::ranges::find_first_of(speech->listeners, entrance.actors) != speech->listeners.end()))
        turn = std::max(turn, cue.end + between_turns);
      if (is_own && !is_automatic(cue)) turn = std::max(turn, cue.end);
    }
  }
  return turn;
}

// The others' plans counted on what was cut: their turns to speak, and their ways.
void Timeline::recover_from_cut(std::uint64_t spared, Time time) {
  std::erase_if(waiting_, [&](const auto& script) { return script.second.origin <= time; });
  std::set<std::uint64_t> unplaced;
  for (const auto& [script, waiting] : waiting_) unplaced.insert(script);
  for (auto& [script, waiting] : waiting_) {
    waiting.entrance.time = time;
    const Time turn = turn_of(waiting.entrance, unplaced);
    if (move_script(program_, script, turn - waiting.origin, time)) waiting.origin = turn;
    unplaced.erase(script);
  }
  stop_short_of(program_, std::exchange(diverted_, {}), spared, time);
}

Backdrop Timeline::prepare(const Entrance& entrance) {
  const auto is_own = [&](std::uint32_t actor) {
    return std::ranges::count(entrance.actors, Id<Actor>{actor}) > 0;
  };
  if (entrance.joining == Joining::replace)
    diverted_ = cut_cues(
        program_, [&](CueId id) { return is_own(id.actor); }, entrance.time);
  Backdrop backdrop{program_,
                    entrance.joining == Joining::append ? turn_of(entrance, {}) : entrance.time + just_after};
  for (std::uint32_t index = 0; index < program_.actors.size(); ++index) {
    const Actor& actor = program_.actors[index];
    const TravelPlan plan = plan_travel(actor, program_.library);
    const bool starts_afresh = entrance.joining != Joining::merge && is_own(index);
    backdrop.feet_free.push_back(std::max(feet_committed_until(plan.travels, entrance.time),
                                          feet_busy_until(actor, plan, program_.library, starts_afresh)));
  }
  return backdrop;
}

void Timeline::add(Program program, const Entrance& entrance, Time origin) {
  std::vector<std::size_t> firsts;
  firsts.reserve(program_.actors.size());
  for (const Actor& actor : program_.actors) firsts.push_back(actor.cues.size());
  program_ = std::move(program);
  make_way(firsts, entrance.sequel, entrance.time);
  ++scripts_;
  if (const std::optional<Sequel>& sequel = entrance.sequel) {
    direct_addition(program_, firsts, origin, sequel->first, {sequel->passage, entrance.time + just_after});
  } else {
    direct_addition(program_, firsts, origin, scripts_);
  }
  number_new_cues(firsts);
  if (entrance.joining == Joining::replace) recover_from_cut(scripts_, entrance.time);
  if (entrance.joining == Joining::append) waiting_[scripts_] = {entrance, origin};
}

void Timeline::amend(const Amendment& amendment, const Library& library, const Direction* direction,
                     Time time) {
  Time delay{};
  for (const auto& [actor, cue] : amendment.cues) delay = std::max(delay, time + just_after - cue.start);
  for (const Amendment::Withdrawal& withdrawal : amendment.withdrawals)
    withdraw_cues(program_.actors[withdrawal.actor.index], withdrawal.is_chosen,
                  std::max(withdrawal.from + delay, time));
  auto firsts = map_to_vector(program_.actors, [](const Actor& actor) { return actor.cues.size(); });
  Adoption adoption(library, program_.library);
  for (const auto& [actor, cue] : amendment.cues) {
    Cue& added = program_.actors[actor.index].cues.emplace_back(cue);
    adoption.adopt(added.action);
    added.start += delay;
    added.end += delay;
  }
  make_way(firsts, std::nullopt, time);
  if (direction != nullptr) program_.direction = dialogue_part_of(*direction, library, program_.library);
  direct_addition(program_, firsts, time + just_after, ++scripts_);
  number_new_cues(firsts);
}

// A new line ends its speaker's attending, and the part of its passage that is still to come is acted afresh.
void Timeline::make_way(std::span<std::size_t> firsts, const std::optional<Sequel>& sequel, Time time) {
  for (std::size_t index = 0; index < firsts.size(); ++index) {
    Actor& actor = program_.actors[index];
    const std::size_t added = actor.cues.size() - firsts[index];
    Time speaks = Time::max();
    for (const Cue& cue : std::span(actor.cues).last(added)) {
      if (std::holds_alternative<SpeechAction>(cue.action)) speaks = std::min(speaks, cue.start);
    }
    if (speaks != Time::max())
      withdraw_cues(actor, dialogue::is_attending, std::max(speaks - before_speaking, time));
    std::erase_if(actor.cues, [&](const Cue& cue) {
      return sequel && sequel->passage.contains(cue.arrival.script) && is_automatic(cue) && cue.start > time;
    });
    firsts[index] = actor.cues.size() - added;
  }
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
  std::erase_if(waiting_, [&](const auto& script) { return script.second.origin <= shown; });
  program_ = selection_of(program_, [](const Cue&) { return true; });
  return ended;
}

Program Timeline::unfinished() const {
  return selection_of(program_, [&](const Cue& cue) { return cue.end > folded_; });
}

Program stage_at(const Program& program, Time time) {
  Program stage = selection_of(program, [&](const Cue& cue) {
    return std::holds_alternative<MoodAction>(cue.action) && cue.start <= time;
  });
  for (std::size_t actor = 0; actor < stage.actors.size(); ++actor)
    start_from(plan_travel(program.actors[actor], program.library).ground, time, stage.actors[actor]);
  return stage;
}

}  // namespace troupe

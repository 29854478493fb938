#include "runtime/stage/timeline_editor.h"

#include <fmt/core.h>
#include <ranges>

#include "runtime/base/text.h"
#include "runtime/motion/holding.h"
#include "runtime/motion/obstruction.h"
#include "runtime/motion/walking.h"
#include "runtime/program/adoption.h"
#include "runtime/program/gathering_cues.h"
#include "runtime/schedule/floor_plan.h"
#include "runtime/schedule/schedule.h"
#include "runtime/stage/directors.h"
#include "runtime/stage/perception.h"

namespace troupe {
namespace {

/// Metres. Those who are not present are at least this far from all else, and from each other.
constexpr float far_away = 1e6F;

std::optional<std::string> trouble_with(const Hindrance& hindrance, bool is_wary) {
  using Kind = Hindrance::Kind;
  switch (hindrance.kind) {
    case Kind::through_furniture:
    case Kind::gives_way:
    case Kind::clip_through_actor:
      return is_wary ? std::optional(hindrance.what + " is in the way") : std::nullopt;
    case Kind::through_actor: return hindrance.what + " is in the way";
    case Kind::no_way: return "there is no way there";
    case Kind::goal_in_furniture: return "that spot is in " + hindrance.what;
    case Kind::seat_taken: return hindrance.what + " has the seat";
    case Kind::out_of_reach:
      return (hindrance.prop.empty() ? "the other" : hindrance.prop) + " is out of reach";
    case Kind::moves_away: return hindrance.what + " moves away";
    case Kind::not_holding: return "the giver does not have " + hindrance.prop;
    case Kind::other_hand: return "the giver does not have the prop in that hand";
    case Kind::hands_full: return "both hands are full";
    case Kind::held_by_another: return hindrance.what + " holds " + hindrance.prop;
    case Kind::seat_laden: return hindrance.prop + " lies on the seat";
    case Kind::shut_away: return hindrance.what + " is shut";
    case Kind::no_room: return "there is no room for it";
    case Kind::not_present: return hindrance.what + " is not present";
    case Kind::already_present: return hindrance.what + " is already present";
    case Kind::hand_full:
    case Kind::hand_busy: break;
  }
  return fmt::format("the hand of {} is not free", hindrance.what);
}

/// Gives where each move's cue is.
std::vector<CueId> write_moves(Id<Actor> actor, std::span<const Move> moves, const Reason& reason,
                               const Backdrop& backdrop, Adoption adoption, Script& script) {
  std::vector<CueId> ids;
  std::map<std::string, int> tracks;
  for (const Move& move : moves) {
    const std::uint32_t who = move.actor.value_or(actor).index;
    std::vector<Cue>& cues = script.program.actors[who].cues;
    ids.push_back({who, static_cast<std::uint32_t>(cues.size())});
    const int track = tracks.try_emplace(move.track, static_cast<int>(tracks.size())).first->second;
    Cue& cue = cues.emplace_back(Cue{move.id, move.track, track, move.action, move.priority, move.mask});
    cue.reason = reason;
    adoption.adopt(cue.action);
    if (may_travel(cue.action)) cue.feet_free = backdrop.feet_free[who];
  }
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const Move& move = moves[i];
    script.constraints[ids[i].actor].push_back(
        {move.own, move.after ? std::optional(ids[move.after->index]) : std::nullopt, move.after_point,
         from_seconds(move.offset) + (move.after ? Time() : script.origin), true,
         move.cut_at ? script.origin + *move.cut_at : Time::max()});
  }
  return ids;
}

std::optional<std::string> trouble_with(const Schedule& solved, std::span<const CueId> added, bool is_wary) {
  if (!solved.cycles.empty()) return "its cues wait for each other";
  for (const Hindrance& hindrance : solved.hindrances) {
    if (std::ranges::count(added, hindrance.cue) == 0) continue;
    if (std::optional<std::string> trouble = trouble_with(hindrance, is_wary)) return trouble;
  }
  const auto clashes = [&](CueId id) {
    return solved.travels[id.actor][id.cue].outcome == TravelOutcome::clashes;
  };
  return std::ranges::any_of(added, clashes) ? std::optional("it would travel two ways at once")
                                             : std::nullopt;
}

}  // namespace

void add_in_turn(Move move, std::vector<Action> actions, Id<Actor> actor, std::vector<Move>& moves) {
  for (Action& action : actions) {
    move.action = std::move(action);
    moves.push_back(move);
    move.after = Id<Move>{static_cast<std::uint32_t>(moves.size() - 1)};
    move.after_point = Point::end;
  }
  auto* touch = std::get_if<TouchAction>(&move.action);
  if (touch == nullptr) return;
  move.actor = std::exchange(touch->partner, actor);
  touch->leads = false;
  move.after_point = Point::start;
  moves.push_back(std::move(move));
}

TimelineEditor::TimelineEditor(const Program& opening, Venue& venue)
    : opening_(opening), venue_(venue), custodies_(opening.actors.size()) {
  for (Id<Actor> id; id.index < opening.actors.size(); ++id.index) {
    const Actor& actor = opening.actors[id.index];
    things_.push_back(
        {.name = lower_case(actor.id), .is_person = true, .traits = traits_of(actor.appearance)});
    targets_.push_back({Vector3::Zero(), id, actor.id});
  }
  for (const Place& place : opening.scenery ? std::span(opening.scenery->places) : std::span<const Place>()) {
    const Vector2 at = prop_named(opening.scenery.get(), place.name) != nullptr
                           ? Vector2(on_floor(place.sight))
                           : place.stand.position;
    things_.push_back({lower_case(place.name), at.x(), at.y()});
    targets_.push_back({place.sight, std::nullopt, place.name});
  }
}

void TimelineEditor::look(Time now) {
  now_ = now;
  if (std::shared_ptr<const Timeline> present = venue_.timeline(); present != timeline_) {
    timeline_ = std::move(present);
    cast_.resize(program().actors.size());
    travels_.resize(cast_.size());
    for (std::size_t i = 0; i < cast_.size(); ++i) {
      cast_[i].skeleton = skeleton_of(program().actors[i], program().library);
      TravelPlan plan = plan_travel(program().actors[i], program().library, cast_[i].skeleton);
      cast_[i].ground = std::move(plan.ground);
      travels_[i] = std::move(plan.travels);
    }
    tracks_ = troupe::prop_tracks(program());
    note_carried(program(), tracks_, cast_);
  }
  for (std::size_t i = 0; i < things_.size(); ++i) {
    const std::optional<Carrier> carrier = carrier_of(targets_[i], cast_, now);
    const std::optional<Id<Actor>> person = carrier ? carrier->actor : targets_[i].actor;
    const Prop* prop = person ? nullptr : prop_named(program().scenery.get(), targets_[i].name);
    if (!person && (prop == nullptr || !prop->grip)) continue;
    const Vector2 at = !person                ? on_floor(resting_position(*prop, program(), tracks_, now))
                       : !is_present(*person) ? Vector2(far_away * static_cast<float>(person->index + 1), 0)
                       : carrier              ? on_floor(carrier->point)
                                              : body_middle(cast_[i], now);
    things_[i].x = at.x();
    things_[i].z = at.y();
  }
}

std::optional<Target> TimelineEditor::target(const std::string& name) const {
  const auto found = std::ranges::find(things_, name, &roles::Thing::name);
  if (found == things_.end()) return std::nullopt;
  return targets_[static_cast<std::size_t>(found - things_.begin())];
}

Target TimelineEditor::target(Id<Actor> actor) const { return targets_[actor.index]; }

bool TimelineEditor::is_in_earshot(Id<Actor> speaker, Id<Actor> hearer) const {
  return !is_present(speaker) || distance(speaker, hearer) < earshot;
}

std::vector<std::size_t> TimelineEditor::seen_by(Id<Actor> actor, const roles::Sight& sight) const {
  const float heading = presence(actor).ground.place_at(now_).heading;
  const Vector3 eyes = presence(actor).eyes_at(now_);
  std::vector<std::pair<float, std::size_t>> found;
  for (std::size_t i = 0; i < things_.size(); ++i) {
    const Vector2 way = Vector2(things_[i].x, things_[i].z) - position(actor);
    if (i == actor.index || way.norm() > sight.range ||
        std::abs(wrap_angle(heading_of(way) - heading)) > radians(static_cast<float>(sight.angle / 2)))
      continue;
    if (!things_[i].is_person || is_view_clear(program().scenery.get(), eyes, cast_[i].eyes_at(now_)))
      found.emplace_back(way.norm(), i);
  }
  std::ranges::sort(found);
  const auto places = found | std::views::values;
  return {places.begin(), places.end()};
}

roles::Reach TimelineEditor::freedom(Id<Actor> actor) const {
  // About what a line and an errand take.
  constexpr std::chrono::seconds for_a_line(2);
  constexpr std::chrono::seconds for_an_errand(10);
  if (custody(actor).is_promised || custody(actor).written_from <= now_ + for_a_line)
    return roles::Reach::thought;
  roles::Reach free =
      custody(actor).written_travel_from <= now_ + for_an_errand ? roles::Reach::body : roles::Reach::feet;
  for (const Cue& cue : cues(actor)) {
    if (is_automatic(cue) || cue.end <= now_) continue;
    if (traits_of(cue.action).occupies && cue.start <= now_ + director_tick) return roles::Reach::thought;
    if (is_travel(cue.action)) free = std::min(free, roles::Reach::body);
  }
  return free;
}

Time TimelineEditor::still_from(Id<Actor> actor) const {
  Time still = feet_committed_until(travels_[actor.index], now_);
  for (std::size_t i = 0; i < cues(actor).size(); ++i) {
    const Cue& cue = cues(actor)[i];
    still =
        std::max({still, travels_[actor.index][i].stepping.end, is_travel(cue.action) ? cue.end : Time()});
  }
  return still;
}

Time TimelineEditor::travels_until(Id<Actor> actor) const {
  Time until{};
  for (const Cue& cue : cues(actor)) {
    if (is_travel(cue.action) && (is_automatic(cue) || cue.start <= now_)) until = std::max(until, cue.end);
  }
  return until;
}

Result<AddedScript> TimelineEditor::add(Id<Actor> actor, std::span<const Move> moves, const Reason& reason,
                                        Time earliest, bool is_wary) {
  const auto speaks = [](const Move& move) { return std::holds_alternative<SpeechAction>(move.action); };
  Result<AddedScript> result = AddedScript();
  venue_.change([&](Timeline& timeline, Time time) {
    const Entrance entrance{{actor}, Joining::merge, false, time};
    Backdrop backdrop = timeline.prepare(entrance);
    Script script{std::move(backdrop.program), {}, std::max(backdrop.origin, earliest)};
    Program& program = script.program;
    for (const Actor& each : program.actors)
      std::ranges::transform(each.cues, std::back_inserter(script.constraints.emplace_back()), keeping);
    const std::vector<CueId> ids =
        write_moves(actor, moves, reason, backdrop, {opening_.library, program.library}, script);
    if (std::optional<std::string> trouble = trouble_with(schedule(script), ids, is_wary)) {
      result = Error{std::move(*trouble)};
      return false;
    }
    AddedScript entry{timeline.scripts() + 1, script.origin};
    for (const CueId id : ids) {
      const Cue& cue = cue_of(program, id);
      if (ids.size() == 1 || !std::holds_alternative<ExpressionAction>(cue.action))
        entry.end = std::max(entry.end, cue.end);
    }
    for (Actor& each : program.actors) {
      std::erase_if(each.cues, [](const Cue& cue) {
        const auto* handle = std::get_if<HandleAction>(&cue.action);
        return (is_cut(cue) && cue.end <= cue.start && !cue.interruption) ||
               (handle != nullptr && handle->is_needless);
      });
    }
    if (venue_.is_live() && std::ranges::any_of(moves, speaks))
      program.direction = dialogue_part_of(*opening_.direction, opening_.library, program.library);
    timeline.add(std::move(program), entrance, script.origin);
    result = entry;
    return true;
  });
  look(now_);
  return result;
}

void TimelineEditor::amend(const Amendment& amendment) {
  if (amendment.cues.empty() && amendment.withdrawals.empty()) return;
  const bool has_lines = std::ranges::any_of(amendment.cues, [](const auto& each) {
    return std::holds_alternative<SpeechAction>(each.second.action) && !is_of_gathering(each.second);
  });
  venue_.change([&](Timeline& timeline, Time time) {
    timeline.amend(amendment, opening_.library, has_lines && is_live() ? opening_.direction.get() : nullptr,
                   time);
    return true;
  });
  look(now_);
}

void TimelineEditor::stop(std::span<const Id<Actor>> actors, const std::set<std::uint64_t>& scripts) {
  if (scripts.empty()) return;
  venue_.change([&](Timeline& timeline, Time time) {
    timeline.stop(actors, scripts, time);
    return true;
  });
  look(now_);
}

}  // namespace troupe

#include "runtime/stage/characters/demeanour_director.h"

#include <fmt/core.h>

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/motion/mood.h"
#include "runtime/stage/perception.h"

namespace troupe::characters {
namespace {

using demeanour::OutputKind;
using std::chrono::milliseconds;

/// Lengths are metres.
struct Deportment {
  double least_weight = 0.12;
  double least_for_hands = 0.25;  ///< Arms cannot be half folded.
  double worth_changing = 0.2;
  Time shortest_hold = milliseconds(2000);
  Time longest_hold = std::chrono::seconds(60);
  Time commanded_hold = milliseconds(3000);
  Time unfolding = milliseconds(500);
  Time face_onset = milliseconds(600);
  double seconds_between_gestures = 1.5;  ///< On average, at a weight of 1.
  Interval glance{milliseconds(1600), milliseconds(3200)};
  float aversion = 1.4F;  ///< Of the usual angle: an attitude is meant to be seen.
  GazeStyle gaze{.head_share = 0.8F, .trunk_share = 0.3F};  ///< The trunk is left to the postures.
  float near_enough = 0.2F;
  float longest_step = 0.45F;
  float longest_retreat = 0.8F;
  float nearest = 0.5F;
  float askew = radians(50);
  int approaches = 4;  ///< After which one does not pursue.
  Time reaction = milliseconds(900);
  EnumArray<OutputKind, double, 5> priorities = {{{0.5, 0.6, 0.5, 0.15, 0.4}}};
};

constexpr Deportment deportment;
constexpr std::string_view demeanour_director = "demeanour";

/// The ways of bending that a posture uses. Postures that use different ones add up, and are not averaged.
BodyMask bent_by(const std::optional<Bend>& bend, const BodyMask& part) {
  BodyMask mask;
  for_each_in(bend ? part : BodyMask(), [&](Bap bap) {
    const Axis axis = info_of(bap).axis;
    mask[index_of(bap)] = axis.x * bend->bow != 0 || axis.y * bend->turn != 0 || axis.z * bend->lean != 0;
  });
  return mask;
}

}  // namespace

DemeanourDirector::DemeanourDirector(const Characters& characters, const Character& character,
                                     const Library& library, TimelineEditor& editor)
    : characters_(characters),
      actor_(character.actor),
      library_(library),
      editor_(editor),
      gestures_({editor.program().seed, editor.name(actor_), "demeanour gestures"}),
      glances_({editor.program().seed, editor.name(actor_), "demeanour gaze"}),
      main_hand_(gestures_.chance(0.5F) ? Hands::left : Hands::right),
      shown_(characters.network.outputs.size()),
      contact_(deportment.glance.end) {}

Move DemeanourDirector::move_for(const demeanour::Signal& signal, double weight, Time length) const {
  const auto size = static_cast<float>(std::min(weight, 1.0));
  Move move{.priority = deportment.priorities[signal.kind]};
  if (signal.face) {
    move.track = "demeanour " + library_.expressions[*signal.face].name;
    move.action = ExpressionAction{*signal.face,
                                   {{Shape::linear, deportment.face_onset, size},
                                    {Shape::linear, length, size},
                                    {Shape::linear, deportment.face_onset, 0}}};
    return move;
  }
  const Gesture& gesture = library_.gestures[*signal.gesture];
  GestureAction action{
      *signal.gesture, main_hand_, {.extent = dialogue::uses_hands(gesture) ? 1 : 0.5F + 0.7F * size}};
  move.track = "demeanour " + gesture.name;
  move.mask = arms_mask() | head_mask() | spine_mask();
  if (signal.kind == OutputKind::posture) {
    const KeyPose& key = gesture.stroke.back();
    action.hold = length;
    move.mask = dialogue::uses_hands(gesture) ? arms_mask()
                                              : shoulder_girdle_mask() | bent_by(key.trunk, spine_mask()) |
                                                    bent_by(key.head, head_mask());
  }
  move.action = signal.kind == OutputKind::posture ? Action(PostureAction{action}) : Action(action);
  return move;
}

AddedScript DemeanourDirector::add(const Move& move, std::string_view director, const std::string& rule,
                                   Time delay) {
  const Result<AddedScript> entry = editor_.add(
      actor_, {&move, 1}, {.director = std::string(director), .rule = rule}, editor_.now() + delay, true);
  return entry ? *entry : AddedScript();
}

Time DemeanourDirector::perform(const demeanour::Command& command) {
  Time delay{};
  for (const Id<demeanour::Signal> id : command.signals) {
    const demeanour::Signal& signal = characters_.signals[id];
    Move move = move_for(signal, 0.7, deportment.commanded_hold);
    move.priority = role_priority;
    move.mask.set();
    move.track += " asked for";
    if (auto* gesture = std::get_if<GestureAction>(&move.action)) gesture->hands = Hands::right;
    const Time end = add(move, commands_director, command.text, signal.face ? Time() : delay).end;
    if (!signal.face) delay = std::max(end - editor_.now(), Time());
  }
  return editor_.now() + delay;
}

bool DemeanourDirector::needs_hands(Id<demeanour::Output> id) const {
  const std::optional<Id<demeanour::Signal>> signal = characters_.network.outputs[id].signal;
  const std::optional<Id<Gesture>> gesture = signal ? characters_.signals[*signal].gesture : std::nullopt;
  return gesture && dialogue::uses_hands(library_.gestures[*gesture]);
}

std::optional<std::string> DemeanourDirector::hold(Id<demeanour::Output> id, double weight, bool is_barred) {
  const demeanour::Output& output = characters_.network.outputs[id];
  const demeanour::Signal& signal = characters_.signals[*output.signal];
  Shown& shown = shown_[id.index];
  const Time now = editor_.now();
  const bool has_hands = needs_hands(id);
  std::optional<std::string> ended;
  const double least = has_hands ? deportment.least_for_hands : deportment.least_weight;
  if (shown.entry.end > now) {
    const bool stays =
        weight >= least / 2 && (has_hands || std::abs(weight - shown.weight) < deportment.worth_changing);
    if (!is_barred && (stays || now < shown.since + deportment.shortest_hold)) return std::nullopt;
    ended = "no more " + output.name;
    editor_.stop({&actor_, 1}, {std::exchange(shown.entry, {}).script});
    if (has_hands) arms_free_ = now + deportment.unfolding;
  }
  const auto is_held = [&](Id<demeanour::Output> rival) { return shown_[rival.index].entry.end > now; };
  if (is_barred || weight < least || std::ranges::any_of(output.clashes, is_held) ||
      (has_hands && now < arms_free_))
    return ended;
  shown = {add(move_for(signal, weight, deportment.longest_hold), demeanour_director, output.name), weight,
           now};
  return fmt::format("{} {:.2f}", output.name, weight);
}

void DemeanourDirector::make_gesture(Id<demeanour::Output> id, double weight) {
  const demeanour::Output& output = characters_.network.outputs[id];
  Shown& shown = shown_[id.index];
  if (gestures_.roll() < weight * to_seconds(director_tick) / deportment.seconds_between_gestures &&
      shown.entry.end <= editor_.now())
    shown.entry =
        add(move_for(characters_.signals[*output.signal], weight, {}), demeanour_director, output.name);
}

void DemeanourDirector::look(double share, const Situation& situation) {
  if (!situation.partner || editor_.now() < next_glance_) return;
  const Time length = glances_.between(deportment.glance);
  const bool meets = contact_.is_look_due(share);
  contact_.spend(length, share, meets);
  const float heading = editor_.presence(actor_).ground.place_at(editor_.now()).heading;
  const float bearing =
      wrap_angle(heading_of(editor_.position(*situation.partner) - editor_.position(actor_)) - heading);
  const social::Style style = editor_.opening().direction->style_of(actor_.index);
  const Vector2 offset = meets ? Vector2::Zero()
                               : aversion(glances_, aversion_side(glances_, bearing), false,
                                          style.aversion ? aversion_size(style) : deportment.aversion);
  const GazeAction gaze = gaze_at(editor_.target(*situation.partner), offset, length, deportment.gaze);
  next_glance_ = editor_.now() + length;
  add({gaze, "demeanour gaze", deportment.priorities[OutputKind::gaze]}, demeanour_director, "gaze");
}

std::optional<std::string> DemeanourDirector::keep_distance(double wanted, const Situation& situation) {
  const Time now = editor_.now();
  if (!situation.is_conversing) return std::nullopt;
  if (situation.partner != placed_for_ || std::abs(wanted - placed_at_) > deportment.near_enough) {
    next_step_ = std::max(next_step_, now + deportment.reaction);
    approaches_left_ = deportment.approaches;
    placed_for_ = situation.partner;
    placed_at_ = wanted;
  }
  if (editor_.travels_until(*situation.partner) > now)
    next_step_ = std::max(next_step_, now + 2 * director_tick);
  const GroundTrack& ground = editor_.presence(actor_).ground;
  if (!situation.may_step || now < next_step_ || editor_.travels_until(actor_) > now ||
      ground.seating_at(now).depth > 0)
    return std::nullopt;
  const Placement place = ground.place_at(now);
  const Vector2 way = editor_.position(*situation.partner) - place.position;
  const float excess = way.norm() - std::max(static_cast<float>(wanted), deportment.nearest);
  const bool steps =
      excess < -deportment.near_enough || (excess > deportment.near_enough && approaches_left_ > 0);
  const bool turns =
      approaches_left_ > 0 && std::abs(wrap_angle(heading_of(way) - place.heading)) > deportment.askew;
  if (!steps && !turns) {
    approaches_left_ = 0;
    return std::nullopt;
  }
  // One who has been backed away from does not follow.
  approaches_left_ = excess > deportment.longest_step + deportment.near_enough ? approaches_left_ - 1 : 0;
  WalkAction walk{.heading = turns ? heading_of(way) : place.heading};
  const float stride = excess > 2 * deportment.longest_step
                           ? excess
                           : std::clamp(excess, -deportment.longest_retreat, deportment.longest_step);
  if (steps) walk.points = {place.position + turned({0, stride}, heading_of(way))};
  const AddedScript entry = add({walk, "demeanour steps", deportment.priorities[OutputKind::distance]},
                                demeanour_director, "distance");
  next_step_ = std::max(entry.end, now + deportment.shortest_hold);
  if (!steps || entry.script == 0) return std::nullopt;
  return fmt::format("a step {}, to be {:.2f} m apart", excess > 0 ? "closer" : "back", wanted);
}

std::vector<std::string> DemeanourDirector::show(std::span<const double> weights,
                                                 const Situation& situation) {
  std::vector<std::string> news;
  const auto& dials = editor_.program().actors[actor_.index].manner.dials;
  const bool looks = dials[Automatic::gaze] > 0;
  const bool has_mood =
      feeling_at(editor_.program().actors[actor_.index], editor_.program().library, editor_.now())
          .has_value();
  for (Id<demeanour::Output> id; id.index < weights.size(); ++id.index) {
    const double weight = std::min(weights[id.index], 1.0);
    // The hands do one thing at a time.
    bool is_barred = needs_hands(id) && !situation.has_free_hands;
    for (Id<demeanour::Output> other; needs_hands(id) && other.index < weights.size(); ++other.index)
      is_barred |= other != id && shown_[other.index].entry.end > editor_.now() && needs_hands(other);
    std::optional<std::string> change;
    switch (characters_.network.outputs[id].kind) {
      case OutputKind::posture: change = hold(id, weight, is_barred); break;
      case OutputKind::face: change = hold(id, weight, has_mood); break;
      case OutputKind::gesture: make_gesture(id, is_barred ? 0 : weights[id.index]); break;
      case OutputKind::gaze: look(weight, looks && situation.is_conversing ? situation : Situation()); break;
      case OutputKind::distance: change = keep_distance(weights[id.index], situation); break;
    }
    if (change) news.push_back(std::move(*change));
  }
  return news;
}

}  // namespace troupe::characters

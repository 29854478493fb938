#include "compiler/aml/stage_actions.h"

#include <fmt/core.h>

#include "compiler/aml/prop_actions.h"
#include "runtime/base/text.h"
#include "runtime/motion/preparing.h"

namespace troupe {
namespace {

/// A place that `suits`, which messages call a `noun`.
const Place* read_place(const XmlValue& name, std::string_view noun, bool (*suits)(const Place&),
                        std::string hint, const Lowering& lowering) {
  std::vector<std::string> names;
  const std::shared_ptr<const Scenery>& scenery = lowering.draft.program.scenery;
  for (const Place& place : scenery ? std::span(scenery->places) : std::span<const Place>()) {
    if (suits(place) && place.name == name.text) return &place;
    if (suits(place)) names.push_back(place.name);
  }
  Diagnostic* diagnostic = lowering.unknown_names.report(
      Code::unknown_place, name, fmt::format("there is no {} '{}'", noun, excerpt(name.text)), names,
      lowering.diagnostics);
  if (diagnostic != nullptr && names.empty()) diagnostic->hint(std::move(hint));
  return nullptr;
}

const Place* read_seat(const XmlValue& name, Stance stance, const Lowering& lowering) {
  if (stance == Stance::lie) {
    return read_place(
        name, "bed or sofa", [](const Place& place) { return place.berth.has_value(); },
        "add a bed to the scene, or name nothing to lie on the floor", lowering);
  }
  return read_place(
      name, "seat", [](const Place& place) { return place.seat_height.has_value(); },
      "add a chair to the scene, or leave out <Target> to sit on a stool", lowering);
}

/// One who enters goes to the first of the others who is there, or else to the middle.
Target company_for(const Lowering& lowering) {
  const std::vector<Actor>& actors = lowering.draft.program.actors;
  for (Id<Actor> other; other.index < actors.size(); ++other.index) {
    if (other != lowering.actor && actors[other.index].has_body && !lowering.absent.contains(other))
      return {Vector3::Zero(), other, actors[other.index].id};
  }
  const auto middle = lowering.names.find("middle");
  return middle != lowering.names.end() ? middle->second : Target{Vector3::Zero()};
}

bool read_goal(const XmlValue& name, WalkAction& walk, const Lowering& lowering) {
  if (!lowering.read_target(name, walk.goal.emplace())) return false;
  if (walk.goal->point || walk.goal->actor) return true;
  lowering.diagnostics.report(Code::no_way, name.span, "the camera is not a place to walk to")
      .hint("name an actor, a prop or a place, or give X, Y and Z in metres, such as '0 0 2'");
  return false;
}

bool read_gift(const XmlElement& element, TouchAction& touch, const Lowering& lowering) {
  const XmlValue* name = element.value("Prop");
  if ((name != nullptr) != (touch.kind == TouchKind::give)) {
    lowering.diagnostics.report(Code::bad_touch, name != nullptr ? name->span : element.name_span,
                                name != nullptr ? "only a touch of the kind 'give' takes a <Prop>"
                                                : "a touch of the kind 'give' needs a <Prop>");
    return false;
  }
  if (name == nullptr) return true;
  touch.prop = name->text;
  return read_portable(*name, lowering) != nullptr;
}

std::optional<TouchAction> read_touch(const XmlElement& element, const Lowering& lowering) {
  const XmlValue* name = element.value("Target");
  const std::optional<Id<Actor>> partner = name != nullptr ? lowering.find_actor(*name) : std::nullopt;
  if (!partner) return std::nullopt;
  if (*partner == lowering.actor) {
    lowering.diagnostics.report(Code::bad_touch, name->span,
                                fmt::format("a touch needs another actor than '{}'", name->text));
    return std::nullopt;
  }
  const std::string usual = element.text_or("kind", element.child("Prop") != nullptr ? "give" : "handshake");
  TouchAction touch{.kind = *find_name(touch_kind_names, element.text_or("Kind", usual)),
                    .partner = *partner,
                    .hand = *find_name(side_names, element.text_or("Hand", "right")),
                    .speed = speed_of(element),
                    .hold = element.time("Duration")};
  touch.is_any_hand = element.value("Hand") == nullptr;
  touch.approach.speed = errand_pace * touch.speed;
  return read_gift(element, touch, lowering) ? std::optional(touch) : std::nullopt;
}

}  // namespace

std::optional<Action> read_walk(const XmlElement& element, const Lowering& lowering) {
  WalkAction walk{{}, *find_name(walk_style_names, element.text_or("Style", "normal")), speed_of(element)};
  for (const XmlElement& point : element.children_named("ControlPoint"))
    walk.points.emplace_back(point.number_or("XCoor", 0), point.number_or("ZCoor", 0));
  if (element.value("Heading") != nullptr)
    walk.heading = wrap_angle(radians(element.number_or("Heading", 0)));
  const XmlElement* target = element.child("Target");
  if (target == nullptr) {
    if (!walk.points.empty()) return walk;
    if (!element.faulty) {
      lowering.diagnostics.report(Code::missing_element, element.name_span,
                                  "<WalkingAction> needs a <ControlPoint>, or a <Target>");
    }
    return std::nullopt;
  }
  if (!walk.points.empty()) {
    lowering.diagnostics.report(Code::conflicting_values, target->name_span,
                                "<WalkingAction> has both a <Target> and control points; keep one");
    return std::nullopt;
  }
  return target->content.valid && read_goal(target->content, walk, lowering) ? std::optional<Action>(walk)
                                                                             : std::nullopt;
}

void add_in_turn(const XmlElement& element, std::vector<Action> actions, Track& track, Lowering& lowering) {
  std::vector<DraftCue>& cues = lowering.draft.cues;
  const std::size_t from = cues.size();
  // Only the name is read again, so that a wrong time is reported once.
  const XmlElement rest{.name = element.name, .name_span = element.name_span, .faulty = element.faulty};
  for (Action& action : actions) track.add(cues.size() == from ? element : rest, std::move(action));
  DraftCue& first = cues[from];
  DraftCue& last = cues.back();
  if (&first == &last) return;
  std::swap(first.cue.id, last.cue.id);
  last.id_span = first.id_span;
  for (DraftCue& cue : std::span(cues).subspan(from)) {
    cue.cue.priority = first.cue.priority;
    cue.is_implied = &cue != &last;
  }
  if (const std::string point = lower_case(first.own_point.name); point == "start" || point == "ready")
    return;
  // The time is a moment of the last, so the others are timed back from it.
  last.start = first.start;
  last.start_span = first.start_span;
  last.previous = first.previous;
  last.own_point = first.own_point;
  for (std::size_t i = from; i + 1 < cues.size(); ++i) {
    cues[i].start = {TimeExpression::Base::autosynch};
    cues[i].previous = i + 1;
    cues[i].own_point = {"end"};
  }
}

void add_taking_seat(const XmlElement& element, Stance stance, Track& track, Lowering& lowering) {
  const XmlValue* name = element.value("Target");
  const Place* seat = name != nullptr ? read_seat(*name, stance, lowering) : nullptr;
  if (const XmlElement* height = element.child("SeatHeight"); height != nullptr && seat != nullptr) {
    lowering.diagnostics.report(Code::conflicting_values, height->name_span,
                                "a seat has its own height; keep <Target> or <SeatHeight>");
    seat = nullptr;
  }
  if (seat == nullptr) {
    track.add(element, std::nullopt);
    return;
  }
  add_in_turn(element, actions_to_sit(*seat, *lowering.draft.program.scenery, stance, speed_of(element)),
              track, lowering);
}

void add_entrance_or_exit(const XmlElement& element, Track& track, Lowering& lowering) {
  const bool enters = element.name == "EnteringAction";
  const XmlValue* name = element.value(enters ? "From" : "Target");
  const Scenery none;
  const Scenery& scenery = lowering.draft.program.scenery ? *lowering.draft.program.scenery : none;
  const bool is_usual = name == nullptr || name->text == "door";
  const Place* way = is_usual
                         ? nullptr
                         : read_place(
                               *name, "way in or out", [](const Place& place) { return !place.seat_height; },
                               "leave it out, to use the side of the stage", lowering);
  const Placement outside = entrance_of(way, scenery);
  WalkAction walk{.style = *find_name(walk_style_names, element.text_or("Style", "normal")),
                  .speed = speed_of(element),
                  .goal = enters ? company_for(lowering)
                                 : Target{Vector3(outside.position.x(), 0, outside.position.y())}};
  if (walk.style == WalkStyle::normal) walk.speed *= errand_pace;
  const XmlValue* goal = enters ? element.value("Target") : nullptr;
  if (enters) lowering.absent.erase(lowering.actor);
  if (!enters) lowering.absent.insert(lowering.actor);
  if ((!is_usual && way == nullptr) || (goal != nullptr && !read_goal(*goal, walk, lowering))) {
    track.add(element, std::nullopt);
  } else if (enters) {
    add_in_turn(element, {PresenceAction{outside}, walk}, track, lowering);
  } else {
    add_in_turn(element, {walk, PresenceAction()}, track, lowering);
  }
}

void add_touch(const XmlElement& element, Track& track, Lowering& lowering) {
  std::optional<TouchAction> touch = read_touch(element, lowering);
  if (!touch) {
    track.add(element, std::nullopt);
    return;
  }
  add_in_turn(element, with_access(actions_to_touch(*touch), lowering), track, lowering);
  const DraftCue& leader = lowering.draft.cues.back();
  if (!std::holds_alternative<TouchAction>(leader.cue.action)) return;
  DraftCue follower{.cue = leader.cue,
                    .span = leader.span,
                    .start_span = leader.start_span,
                    .start = {TimeExpression::Base::autosynch},
                    .previous = lowering.draft.cues.size() - 1,
                    .part = leader.part,
                    .actor = touch->partner.index};
  touch->partner = lowering.actor;
  touch->leads = false;
  follower.cue.id.clear();
  follower.cue.track = "touch";
  follower.cue.track_number = lowering.tracks++;
  follower.cue.mask.set();
  follower.cue.action = *touch;
  lowering.draft.cues.push_back(std::move(follower));
}

}  // namespace troupe

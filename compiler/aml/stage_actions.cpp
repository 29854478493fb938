#include "compiler/aml/stage_actions.h"

#include <fmt/core.h>

#include "runtime/base/text.h"
#include "runtime/motion/holding.h"

namespace troupe {
namespace {

const Place* read_seat(const XmlValue& name, const Lowering& lowering) {
  std::vector<std::string> seats;
  const std::shared_ptr<const Scenery>& scenery = lowering.draft.program.scenery;
  for (const Place& place : scenery ? std::span(scenery->places) : std::span<const Place>()) {
    if (place.seat_height && place.name == name.text) return &place;
    if (place.seat_height) seats.push_back(place.name);
  }
  Diagnostic* diagnostic = lowering.unknown_names.report(
      Code::unknown_place, name, fmt::format("there is no seat '{}'", excerpt(name.text)), seats,
      lowering.diagnostics);
  if (diagnostic != nullptr && seats.empty())
    diagnostic->hint("add a chair to the scene, or leave out <Target> to sit on a stool");
  return nullptr;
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
  const Program& program = lowering.draft.program;
  if (prop_named(program, name->text) != nullptr) return true;
  std::vector<std::string> ids;
  for (const Prop& prop : program.scenery ? std::span(program.scenery->props) : std::span<const Prop>())
    ids.push_back(prop.id);
  lowering.unknown_names.report(Code::unknown_target, *name,
                                fmt::format("there is no prop '{}'", excerpt(name->text)), ids,
                                lowering.diagnostics);
  return false;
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
  touch.approach.speed = touch.speed;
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
  if (!target->content.valid || !lowering.read_target(target->content, walk.goal.emplace()))
    return std::nullopt;
  if (walk.goal->point || walk.goal->actor) return walk;
  lowering.diagnostics.report(Code::no_way, target->content.span, "the camera is not a place to walk to")
      .hint("name an actor, a prop or a place, or give X, Y and Z in metres, such as '0 0 2'");
  return std::nullopt;
}

void add_taking_seat(const XmlElement& element, Track& track, Lowering& lowering) {
  const XmlValue* name = element.value("Target");
  const Place* seat = name != nullptr ? read_seat(*name, lowering) : nullptr;
  if (const XmlElement* height = element.child("SeatHeight"); height != nullptr && seat != nullptr) {
    lowering.diagnostics.report(Code::conflicting_values, height->name_span,
                                "a seat has its own height; keep <Target> or <SeatHeight>");
    seat = nullptr;
  }
  if (seat == nullptr) {
    track.add(element, std::nullopt);
    return;
  }
  const double speed = speed_of(element);
  std::vector<DraftCue>& cues = lowering.draft.cues;
  track.add(element, WalkAction{.speed = speed, .goal = Target{seat->sight, std::nullopt, seat->name}});
  // Only the name is read again, so that a wrong time is reported once.
  track.add({.name = element.name, .name_span = element.name_span},
            SitAction{speed, seat->seat_height, seat->name});
  DraftCue& walk = cues[cues.size() - 2];
  DraftCue& sit = cues.back();
  std::swap(walk.cue.id, sit.cue.id);
  sit.id_span = walk.id_span;
  sit.cue.priority = walk.cue.priority;
  if (const std::string point = lower_case(walk.own_point.name); point == "start" || point == "ready") return;
  // The time is that of being seated, so the walk is timed back from the sitting.
  sit.start = walk.start;
  sit.start_span = walk.start_span;
  sit.previous = walk.previous;
  sit.own_point = walk.own_point;
  walk.start = {TimeExpression::Base::autosynch};
  walk.previous = cues.size() - 1;
  walk.own_point = {"end"};
}

void add_touch(const XmlElement& element, Track& track, Lowering& lowering) {
  std::optional<TouchAction> touch = read_touch(element, lowering);
  const DraftCue& leader = track.add(element, touch ? std::optional<Action>(*touch) : std::nullopt);
  if (!touch || !std::holds_alternative<TouchAction>(leader.cue.action)) return;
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

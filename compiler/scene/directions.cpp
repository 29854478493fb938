#include "compiler/scene/directions.h"

#include <fmt/core.h>

#include "compiler/scene/reactions.h"
#include "runtime/program/scenery.h"

namespace troupe {
namespace {

using Renaming = std::pair<std::string_view, std::string_view>;

constexpr std::array<Renaming, 19> aml_actions = {{
    {"Walk", "WalkingAction"},    {"Sit", "SittingAction"},     {"Stand", "StandingAction"},
    {"Turn", "FacingAction"},     {"Look", "GazeAction"},       {"Point", "PointingAction"},
    {"Gesture", "GestureAction"}, {"Posture", "PostureAction"}, {"Touch", "TouchAction"},
    {"Give", "TouchAction"},      {"Take", "TakingAction"},     {"Put", "PuttingAction"},
    {"Use", "UsingAction"},       {"Open", "OpeningAction"},    {"Close", "ClosingAction"},
    {"Enter", "EnteringAction"},  {"Exit", "LeavingAction"},    {"Mood", "MoodAction"},
    {"Wait", "WaitingAction"},
}};

constexpr std::array<Renaming, 13> aml_children = {{
    {"to", "Target"},
    {"on", "Target"},
    {"at", "Target"},
    {"from", "From"},
    {"prop", "Prop"},
    {"name", "Name"},
    {"kind", "Kind"},
    {"style", "Style"},
    {"hand", "Hand"},
    {"speed", "Speed"},
    {"for", "Duration"},
    {"as", "Purpose"},
    {"intensity", "Intensity"},
}};

XmlElement as_aml(const XmlElement& direction, std::string_view name) {
  XmlElement action{.name = std::string(name), .name_span = direction.name_span, .faulty = direction.faulty};
  for (const XmlAttribute& attribute : direction.attributes) {
    if (attribute.name == "id") action.attributes.push_back(attribute);
    const auto* child = std::ranges::find(aml_children, attribute.name, &Renaming::first);
    if (child == aml_children.end()) continue;
    action.children.push_back(
        {.name = std::string(child->second), .name_span = attribute.name_span, .content = attribute.value});
  }
  return action;
}

/// The seat that the actor had last, or else the first that nobody else has at any time.
std::optional<std::string> seat_for(const XmlElement& scene, const Lowering& lowering) {
  std::set<std::string> others;
  std::optional<std::string> own;
  const auto note = [&](bool is_own, const std::string& seat) {
    if (!seat.empty() && is_own) own = seat;
    if (!seat.empty() && !is_own) others.insert(seat);
  };
  for (const Actor& actor : lowering.draft.program.actors)
    note(&actor == &lowering.performer(), actor.seated ? actor.seated->seat : "");
  for (const DraftCue& cue : lowering.draft.cues) {
    if (const auto* sit = std::get_if<SitAction>(&cue.cue.action))
      note(cue.actor == lowering.actor.index, sit->seat);
  }
  for (const XmlElement& dialogue : scene.children_named("Dialogue")) {
    for (const XmlElement& sit : dialogue.children_named("Sit")) {
      if (sit.text_or("by") != lowering.performer().id) note(false, sit.text_or("on"));
    }
  }
  if (own && !others.contains(*own)) return own;
  const Scenery* scenery = lowering.draft.program.scenery.get();
  // Near the others, if any of them sits.
  const Place* company = place_named(scenery, others.empty() ? "middle" : *others.begin());
  const Place* best = nullptr;
  const auto distance = [&](const Place& seat) {
    return (seat.stand.position - company->stand.position).norm();
  };
  for (const Place& seat : company != nullptr ? std::span(scenery->places) : std::span<const Place>()) {
    const auto is_beside = [&](const std::string& other) {
      const Place* taken = place_named(scenery, other);
      return taken != nullptr && (taken->stand.position - seat.stand.position).norm() < 0.45F;
    };
    if (seat.seat_height && std::ranges::none_of(others, is_beside) &&
        (best == nullptr || distance(seat) < distance(*best)))
      best = &seat;
  }
  return best != nullptr ? std::optional(best->name) : std::nullopt;
}

/// Whether the next thing written takes the same actor somewhere.
bool goes_on_at_once(const XmlElement& entrance, const XmlElement& scene) {
  constexpr std::array<std::string_view, 5> errands = {"Walk", "Sit", "Take", "Put", "Open"};
  for (const XmlElement& dialogue :
       scene.name == "Dialogue" ? std::span(&scene, 1) : std::span(scene.children)) {
    const auto found = std::ranges::adjacent_find(
        dialogue.children, [&](const XmlElement& first, const XmlElement&) { return &first == &entrance; });
    if (found != dialogue.children.end())
      return found[1].text_or("by") == entrance.text_or("by") &&
             std::ranges::count(errands, found[1].name) > 0;
  }
  return false;
}

}  // namespace

void lower_direction_element(const XmlElement& element, const XmlElement& scene, Track& track,
                             Lowering& lowering) {
  const auto* renaming = std::ranges::find(aml_actions, element.name, &Renaming::first);
  const XmlValue* by = element.value("by");
  const std::optional<Id<Actor>> actor = by != nullptr ? lowering.find_actor(*by) : std::nullopt;
  lowering.actor = actor.value_or(lowering.actor);
  if (element.name == "React" && actor && !element.faulty) {
    track.add(as_aml(element, element.name), reaction_of(element, lowering));
    return;
  }
  if (element.name == "Show" || element.name == "Sound" || element.name == "Caption")
    lowering.diagnostics.report(Code::unknown_element, element.name_span,
                                fmt::format("a live stage takes no <{}>", element.name));
  if (renaming == aml_actions.end() || element.faulty || (!actor && element.name != "Wait")) {
    track.add(as_aml(element, element.name), std::nullopt);
    return;
  }
  XmlElement action = as_aml(element, renaming->second);
  if (element.name == "Sit" && element.value("on") == nullptr) {
    if (const std::optional<std::string> seat = seat_for(scene, lowering))
      action.children.push_back(
          {.name = "Target", .name_span = element.name_span, .content = {*seat, element.name_span}});
  }
  if (element.name == "Enter" && element.value("to") == nullptr && goes_on_at_once(element, scene)) {
    const Place* way = place_named(lowering.draft.program.scenery.get(), element.text_or("from", "door"));
    if (way != nullptr && way->outside)
      action.children.push_back(
          {.name = "Target", .name_span = element.name_span, .content = {way->name, element.name_span}});
  }
  if (element.name == "Touch" && element.text_or("kind") == "give") {
    lowering.diagnostics.report(Code::bad_touch, element.value("kind")->span,
                                R"(to hand a thing over, write <Give by="..." prop="..." to="..."/>)");
    track.add(action, std::nullopt);
    return;
  }
  lower_body_action(action, lowering.search_path(element), track, lowering);
}

void settle_presence(const XmlElement& scene, Lowering& lowering) {
  std::map<std::string, bool> first_enters;
  for (const XmlElement& dialogue : scene.children_named("Dialogue")) {
    for (const XmlElement& element : dialogue.children) {
      if (element.name == "Enter" || element.name == "Exit")
        first_enters.emplace(element.text_or("by"), element.name == "Enter");
    }
  }
  Id<Actor> id;
  for (const XmlElement& element : scene.children_named("Actor")) {
    Actor& actor = lowering.draft.program.actors[id.index];
    const bool is_placed = std::ranges::any_of(
        std::array{"sit", "at", "x", "z"}, [&](const char* name) { return element.value(name) != nullptr; });
    actor.is_present =
        actor.has_body &&
        element.text_or("present", first_enters[actor.id] && !is_placed ? "false" : "true") != "false";
    if (!actor.is_present) lowering.absent.insert(id);
    if (const XmlValue* present = element.value("present");
        present != nullptr && !actor.is_present && is_placed) {
      lowering.diagnostics
          .report(Code::conflicting_values, present->span,
                  fmt::format("'{}' is not present, and so has no place", actor.id))
          .hint(R"(say where the actor goes with <Enter by="..." to="..."/>)");
    }
    ++id.index;
  }
}

}  // namespace troupe

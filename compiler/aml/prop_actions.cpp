#include "compiler/aml/prop_actions.h"

#include <fmt/core.h>

#include "compiler/aml/stage_actions.h"
#include "runtime/base/text.h"
#include "runtime/motion/preparing.h"
#include "runtime/motion/stowing.h"

namespace troupe {
namespace {

constexpr EnumNames<Handling, 4> handling_elements = {
    {"TakingAction", "PuttingAction", "OpeningAction", "ClosingAction"}};

const Prop* read_prop(const XmlValue& name, const Lowering& lowering) {
  const Scenery* scenery = lowering.draft.program.scenery.get();
  if (const Prop* prop = prop_named(scenery, name.text)) return prop;
  std::vector<std::string> ids;
  for (const Prop& prop : props_of(scenery)) ids.push_back(prop.id);
  Diagnostic* unknown = lowering.unknown_names.report(
      Code::unknown_target, name, fmt::format("there is no prop '{}'", excerpt(name.text)), ids,
      lowering.diagnostics);
  if (unknown != nullptr && !nearest_name(name.text, ids))
    unknown->hint(
        fmt::format(R"(a scene gives its props as in <Prop id="{}" kind="..."/>)", excerpt(name.text)));
  return nullptr;
}

std::vector<Action> handling_of(Handling kind, const XmlElement& element, const XmlValue& name,
                                const Lowering& lowering) {
  const bool lifts = kind == Handling::take || kind == Handling::put;
  const Prop* prop = lifts ? read_portable(name, lowering) : read_prop(name, lowering);
  if (prop == nullptr) return {};
  if (!lifts && !prop->hinge) {
    lowering.diagnostics
        .report(Code::bad_handling, name.span, fmt::format("'{}' has nothing that opens", prop->id))
        .hint("a door, a laptop and a book do; 'troupe list props' names the others");
    return {};
  }
  HandleAction handle = implied(kind, prop->id, speed_of(element));
  handle.is_implied = false;
  handle.hand = *find_name(side_names, element.text_or("Hand", "right"));
  handle.is_any_hand = element.value("Hand") == nullptr;
  if (kind != Handling::put) return {handle};
  const XmlValue* onto = element.value("Target");
  if (onto != nullptr && !is_support(*onto, *prop, *lowering.draft.program.scenery, lowering)) return {};
  handle.onto = element.text_or("Target");
  return actions_to_handle(handle);
}

std::vector<Action> use_of(const XmlElement& element, const XmlValue& name, const Lowering& lowering) {
  const Prop* prop = read_prop(name, lowering);
  if (prop == nullptr) return {};
  const XmlValue* written = element.value("Purpose");
  const std::optional<Purpose> purpose =
      written != nullptr ? find_name(purpose_names, written->text) : usual_purpose(*prop);
  std::vector<Action> actions;
  if (purpose)
    actions = actions_to_use(*prop, {prop->id, *purpose, speed_of(element), element.time("Duration")},
                             lowering.names.at(prop->id));
  if (actions.empty()) {
    lowering.diagnostics
        .report(Code::bad_handling, written != nullptr ? written->span : name.span,
                purpose ? fmt::format("'{}' cannot be lifted, which that use needs", prop->id)
                        : fmt::format("'{}' has no use of its own", prop->id))
        .hint(prop->hinge ? "write <Open>, or as=\"work\" to be busy at it"
                          : "write as=\"work\" to be busy at it, or <Sit>, <Look> or <Walk>");
  }
  return actions;
}

/// How the actions that are written so far leave a prop, but for where it rests.
PropState written_state(const Prop& prop, const Draft& draft) {
  PropState state = prop;
  for (const DraftCue& each : draft.cues) {
    const auto* touch = std::get_if<TouchAction>(&each.cue.action);
    if (touch != nullptr && touch->leads && touch->prop == prop.id) state.holder = touch->partner;
    const auto* handle = std::get_if<HandleAction>(&each.cue.action);
    if (handle == nullptr || handle->prop != prop.id) continue;
    if (handle->kind == Handling::take) state = {.holder = Id<Actor>{each.actor}, .is_open = state.is_open};
    if (handle->kind == Handling::put && state.holder)
      state = {.is_open = state.is_open, .rides_on = handle->onto};
    if (handle->kind == Handling::open || handle->kind == Handling::close)
      state.is_open = handle->kind == Handling::open;
  }
  return state;
}

/// The container that an action puts a thing into, or takes it out of.
const Prop* container_for(const HandleAction& handle, const Draft& draft) {
  const Scenery* scenery = draft.program.scenery.get();
  if ((handle.kind != Handling::put && handle.kind != Handling::take) ||
      std::ranges::none_of(scenery->props, is_container))
    return nullptr;
  const Prop* prop =
      prop_named(scenery, handle.kind == Handling::put
                              ? handle.onto
                              : written_state(*prop_named(scenery, handle.prop), draft).rides_on);
  return prop != nullptr && is_container(*prop) ? prop : nullptr;
}

}  // namespace

std::vector<Action> with_access(std::vector<Action> actions, const Lowering& lowering) {
  std::vector<Action> all;
  for (Action& action : actions) {
    const auto* handle = std::get_if<HandleAction>(&action);
    const Prop* container = handle != nullptr ? container_for(*handle, lowering.draft) : nullptr;
    if (container == nullptr) {
      all.push_back(std::move(action));
      continue;
    }
    const PropState state = written_state(*container, lowering.draft);
    const bool is_held = state.holder == lowering.actor;
    const bool is_shut = container->hinge && !state.is_open;
    const auto add = [&](Handling kind) { all.emplace_back(implied(kind, container->id, handle->speed)); };
    if (is_held) add(Handling::put);
    if (is_shut) add(Handling::open);
    all.push_back(action);
    const bool hangs = container->grip && container->grip->style == GripStyle::handle;
    if (is_shut && (hangs || has_shelf(*container))) add(Handling::close);
    if (is_held && hangs) add(Handling::take);
  }
  return all;
}

bool is_prop_action(std::string_view element_name) {
  return element_name == "UsingAction" || find_name(handling_elements, element_name);
}

void add_prop_action(const XmlElement& element, Track& track, Lowering& lowering) {
  const XmlValue* name = element.value("Prop");
  const std::optional<Handling> kind = find_name(handling_elements, element.name);
  std::vector<Action> actions;
  if (name != nullptr)
    actions = kind ? handling_of(*kind, element, *name, lowering) : use_of(element, *name, lowering);
  if (actions.empty()) {
    track.add(element, std::nullopt);
  } else {
    add_in_turn(element, with_access(std::move(actions), lowering), track, lowering);
  }
}

const Prop* read_portable(const XmlValue& name, const Lowering& lowering) {
  const Prop* prop = read_prop(name, lowering);
  if (prop == nullptr || prop->grip) return prop;
  lowering.diagnostics.report(Code::bad_handling, name.span, fmt::format("'{}' cannot be lifted", prop->id))
      .hint("give its <Prop> a grip, as in grip=\"side\", or <Walk> to it instead");
  return nullptr;
}

bool is_support(const XmlValue& name, const Prop& thing, const Scenery& scenery, const Lowering& lowering) {
  const std::vector<std::string> names = supports_for(thing, scenery);
  if (std::ranges::count(names, name.text) > 0) return true;
  if (const Prop* box = prop_named(&scenery, name.text);
      name.text == pocket_name || (box != nullptr && is_container(*box))) {
    lowering.diagnostics
        .report(Code::bad_handling, name.span,
                fmt::format("'{}' does not fit in {}", thing.id,
                            box != nullptr ? fmt::format("'{}'", box->id) : "a pocket"))
        .hint(box == nullptr      ? "a phone, a card, money and keys do; put this on furniture or in a bag"
              : thing.tray_height ? "what holds other things goes only on furniture or the floor"
                                  : "give that prop a larger 'width', or name furniture or the floor");
    return false;
  }
  const bool is_known = place_named(&scenery, name.text) != nullptr;
  Diagnostic* unknown = lowering.unknown_names.report(
      Code::unknown_place, name,
      is_known ? fmt::format("'{}' has no top that '{}' could rest on", name.text, thing.id)
               : fmt::format("there is no '{}' to put a thing on", excerpt(name.text)),
      names, lowering.diagnostics);
  if (unknown != nullptr && unknown->notes.empty() && unknown->fixes.empty())
    unknown->hint("write floor, a seat, or a top such as those that 'troupe list sets' names");
  return false;
}

}  // namespace troupe

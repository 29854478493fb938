#include "compiler/aml/prop_actions.h"

#include <fmt/core.h>

#include "compiler/aml/stage_actions.h"
#include "runtime/base/text.h"
#include "runtime/motion/using.h"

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
  return {implied(Handling::take, prop->id, handle.speed), handle};
}

std::vector<Action> use_of(const XmlElement& element, const XmlValue& name, const Lowering& lowering) {
  const Prop* prop = read_prop(name, lowering);
  if (prop == nullptr) return {};
  const double speed = speed_of(element);
  const XmlValue* written = element.value("Purpose");
  std::optional<Purpose> purpose =
      written != nullptr ? find_name(purpose_names, written->text) : prop->purpose;
  if (!purpose && prop->grip) purpose = Purpose::show;
  const bool suits_fixture =
      purpose == Purpose::type || purpose == Purpose::work || purpose == Purpose::write;
  const bool is_looked_at = purpose == Purpose::watch || purpose == Purpose::read;
  if (!prop->grip && !suits_fixture && !is_looked_at) {
    lowering.diagnostics
        .report(Code::bad_handling, written != nullptr ? written->span : name.span,
                purpose ? fmt::format("'{}' cannot be lifted, which that use needs", prop->id)
                        : fmt::format("'{}' has no use of its own", prop->id))
        .hint(prop->hinge ? "write <Open>, or as=\"work\" to be busy at it"
                          : "write as=\"work\" to be busy at it, or <Sit>, <Look> or <Walk>");
    return {};
  }
  if (!prop->grip && is_looked_at)
    return {GazeAction{lowering.names.at(prop->id), speed, element.time("Duration")}};
  const UseAction use{prop->id, *purpose, speed, element.time("Duration")};
  if (!is_used_in_place(*prop, *purpose)) return {implied(Handling::take, prop->id, speed), use};
  std::vector<Action> actions;
  if (prop->grip) actions.emplace_back(implied(Handling::put, prop->id, speed));
  actions.emplace_back(implied(Handling::attend, prop->id, speed));
  if (prop->grip && prop->hinge) actions.emplace_back(implied(Handling::open, prop->id, speed));
  actions.emplace_back(use);
  return actions;
}

}  // namespace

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
    add_in_turn(element, std::move(actions), track, lowering);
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
  std::vector<std::string> names = {"floor"};
  for (const Tabletop& table : scenery.tabletops) {
    if (!table.name.empty() && std::ranges::count(names, table.name) == 0) names.push_back(table.name);
  }
  for (const Prop& tray : scenery.props) {
    if (tray.tray_height && tray.id != thing.id && !thing.tray_height) names.push_back(tray.id);
  }
  if (std::ranges::count(names, name.text) > 0) return true;
  const bool is_known = place_named(&scenery, name.text) != nullptr;
  lowering.unknown_names.report(
      Code::unknown_place, name,
      is_known ? fmt::format("'{}' has no top that '{}' could rest on", name.text, thing.id)
               : fmt::format("there is no '{}' to put a thing on", excerpt(name.text)),
      names, lowering.diagnostics);
  return false;
}

HandleAction implied(Handling kind, std::string prop, double speed) {
  return {.kind = kind,
          .prop = std::move(prop),
          .is_implied = true,
          .speed = speed,
          .approach = {.speed = speed}};
}

}  // namespace troupe

#include "runtime/motion/preparing.h"

#include "runtime/motion/stowing.h"
#include "runtime/motion/using.h"
#include "runtime/scenery/resting_spots.h"

namespace troupe {

HandleAction implied(Handling kind, std::string prop, double speed) {
  return {.kind = kind,
          .prop = std::move(prop),
          .is_implied = true,
          .speed = speed,
          .approach = {.speed = errand_pace * speed}};
}

std::vector<Action> actions_to_sit(const Place& seat, const Scenery& scenery, Stance stance, double speed) {
  SitAction sit = sitting_on(seat, scenery, stance);
  sit.speed = speed;
  std::vector<Action> actions = {
      WalkAction{.speed = errand_pace * speed, .goal = Target{seat.sight, std::nullopt, seat.name}}, sit};
  if (sit.tuck > 0) actions.insert(actions.begin(), implied(Handling::pull, seat.name, speed));
  return actions;
}

std::vector<Action> actions_to_handle(const HandleAction& handle) {
  if (handle.kind != Handling::put) return {handle};
  return {implied(Handling::take, handle.prop, handle.speed), handle};
}

std::vector<Action> actions_to_touch(const TouchAction& touch) {
  if (touch.kind != TouchKind::give) return {touch};
  HandleAction take = implied(Handling::take, touch.prop, touch.speed);
  take.hand = touch.hand;
  take.is_any_hand = touch.is_any_hand;
  return {take, touch};
}

std::vector<Action> actions_to_use(const Prop& prop, const UseAction& use, const Target& seen) {
  const Purpose purpose = use.purpose;
  if (!prop.grip && (purpose == Purpose::watch || purpose == Purpose::read))
    return {GazeAction{seen, use.speed, use.hold}};
  if (!prop.grip && purpose != Purpose::type && purpose != Purpose::work && purpose != Purpose::write)
    return {};
  if (!is_used_in_place(prop, purpose)) return {implied(Handling::take, prop.id, use.speed), use};
  std::vector<Action> actions;
  if (prop.grip) actions.emplace_back(implied(Handling::put, prop.id, use.speed));
  actions.emplace_back(implied(Handling::attend, prop.id, use.speed));
  if (prop.grip && prop.hinge) actions.emplace_back(implied(Handling::open, prop.id, use.speed));
  actions.emplace_back(use);
  return actions;
}

std::optional<Purpose> usual_purpose(const Prop& prop) {
  return prop.purpose || !prop.grip ? prop.purpose : Purpose::show;
}

std::vector<std::string> supports_for(const Prop& thing, const Scenery& scenery) {
  std::vector<std::string> names = {"floor"};
  for (const Tabletop& table : scenery.tabletops) {
    if (!table.name.empty() && std::ranges::count(names, table.name) == 0) names.push_back(table.name);
  }
  for (const Prop& tray : scenery.props) {
    if (tray.tray_height && !thing.tray_height && (!is_container(tray) || fits_in(thing, tray)))
      names.push_back(tray.id);
  }
  if (fits_in_pocket(thing)) names.emplace_back(pocket_name);
  for (const Place& place : scenery.places) {
    if (std::ranges::count(names, place.name) == 0 && !tops_named(scenery, place.name).empty())
      names.push_back(place.name);
  }
  return names;
}

Placement entrance_of(const Place* way, const Scenery& scenery) {
  constexpr float offstage = 5;
  if (way == nullptr) way = place_named(&scenery, "door");
  if (way != nullptr)
    return way->outside ? Placement{*way->outside, heading_of(way->stand.position - *way->outside)}
                        : way->stand;
  const Place* middle = place_named(&scenery, "middle");
  return {(middle != nullptr ? middle->stand.position : Vector2(0, 0)) - Vector2(offstage, 0), pi / 2};
}

}  // namespace troupe

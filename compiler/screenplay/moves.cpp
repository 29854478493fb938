// The part of `Blocking` that keeps track of where people are.
#include "compiler/screenplay/blocking.h"
#include "compiler/screenplay/marks.h"

namespace troupe::screenplay {

std::string Blocking::place_near(const std::string& id) {
  const Player* person = holder_of(id) != nullptr ? holder_of(id) : find(id);
  std::string place = person != nullptr ? person->place : id;
  if (const Player* other = find(place)) place = other->place;
  const auto put = put_on_.find(place);
  const XmlElement* prop = room.prop(place);
  return put != put_on_.end() ? put->second : prop != nullptr ? prop->text_or("on", place) : place;
}

Placement Blocking::spot_of(const Player& player) {
  // Those with no place stand round the middle, from left to right, and face it.
  constexpr float from_middle = 0.6F;
  if (const std::optional<Placement> known = stand_at(place_near(player.id()), room)) return *known;
  const auto is_unplaced = [](const Player& each) {
    return each.is_seen && each.actor.attributes.size() == 1;
  };
  if (std::ranges::count_if(players_, is_unplaced) < 2) return {};
  const float side = &*std::ranges::find_if(players_, is_unplaced) == &player ? -1.0F : 1.0F;
  return {{side * from_middle, 0}, -side * pi / 2};
}

bool Blocking::is_within_reach(const Player& doer, const std::string& id) {
  if (id.empty() || holder_of(id) == &doer || doer.place == id) return true;
  return doer.seat.empty()
             ? !doer.place.empty() && doer.place == place_near(id)
             : room.is_beside(doer.seat, place_near(id)) || (room.is_portable(id) && place_near(id) == id);
}

bool Blocking::settle_move(Player& doer, XmlElement& action) {
  const bool is_here = is_on_stage(doer);
  // Whoever is first named at a door indoors is on the far side of it.
  const bool is_outside = !is_here && !room.is_outdoors && action.text_or("unless") == "outside";
  action.remove("unless");
  doer.has_knocked |= is_outside;
  if (is_outside) return false;
  if (action.text_or("name") == "lie" && action.value("on") == nullptr &&
      room.find_place(doer.seat) != nullptr && room.find_place(doer.seat)->berth)
    action.set("on", doer.seat);
  if (action.text_or("name") == "lie" && action.value("on") == nullptr)
    act(doer, XmlElement{.name = "Near", .name_span = action.name_span}
                  .set("by", doer.id())
                  .set("to", "middle")
                  .set("state", "true"));
  const bool is_awaited =
      std::ranges::any_of(players_, [&](const Player& each) { return is_on_stage(each); });
  if (action.name == "Open" && action.text_or("prop") == "door" && !is_here && is_awaited &&
      !room.is_outdoors) {
    // One who is first seen opening the door is coming in.
    action.name = "Enter";
    action.set("to", "door").remove("prop");
  } else if (action.name == "Pass") {
    action.name = is_here ? "Exit" : "Enter";
  } else if (action.name == "Enter" && doer.place == "door" && !doer.has_left) {
    // From the doorway
    action.name = "Walk";
    action.set("to", "middle");
  } else if (action.name == "Enter" && !door_mark_.empty() && doer.place == door_mark_) {
    // One who has knocked from this side goes through.
    action.name = "Exit";
    action.remove("to");
  } else if (action.name == "Scoot") {
    presume(doer, {.name = "Seated", .name_span = action.name_span});
    const std::optional<std::string> next = next_seat_for(doer);
    action.name = next ? "Sit" : "Gesture";
    action.set(next ? "on" : "name", next.value_or("shift_weight"));
  } else if (action.name == "Perch") {
    action.name = "Sit";
    const std::optional<std::string> edge = perch_on(action.text_or("on"), room, action.name_span);
    if (edge) action.set("on", *edge);
  } else if (action.name == "Step" && action.text_or("way") == "about" && !doer.seat.empty()) {
    action.name = "Gesture";
    action.set("name", "look_away").remove("way");
  } else if (action.name == "Outside") {
    action.name = room.is_outdoors ? "Enter" : "Exit";
  } else if (action.name == "Inside") {
    action.name = is_here && room.is_outdoors ? "Exit" : "Enter";
  } else if (action.name == "Turn" && !doer.seat.empty()) {
    // A turn would be made standing.
    action.name = "Look";
    action.set("at", action.text_or("to")).remove("to");
  } else if (action.name == "Come" || action.name == "Follow") {
    const auto leader = std::ranges::find_if(mentions_, [&](const Player* each) { return each != &doer; });
    const bool goes_out = action.name == "Follow" && leader != mentions_.end() && (*leader)->has_left;
    action.name = goes_out ? "Exit" : is_here ? "Walk" : "Enter";
    if (action.name == "Exit" || (action.name == "Enter" && action.text_or("to") != "door"))
      action.remove("to");
  } else if (action.name == "Near") {
    action.name = "Walk";
    const Place* door = room.find_place(action.text_or("to"));
    if (door == nullptr || !door->outside || action.value("state") != nullptr)
      return !is_within_reach(doer, action.text_or("to"));
    if (door_mark_.empty()) door_mark_ = mark_at_door(*door, room, action.name_span);
    action.set("to", door_mark_);
    return doer.place != door_mark_;
  } else if (action.name == "Step") {
    action.name = "Walk";
    action.set("to", mark_beside(spot_of(doer), action.text_or("way"), room, action.name_span));
    action.remove("way");
  }
  if (action.name == "Exit" && doer.has_left) return false;
  // One who "appears in the doorway" and then "comes in" enters once.
  return action.name != "Enter" || doer.has_left || !has_entered(doer);
}

void Blocking::note_move(Player& doer, const XmlElement& action) {
  const std::string prop = action.text_or("prop");
  const std::string on = action.text_or("on");
  const std::string errand = action.name == "Put"                         ? (on == "pocket" ? "" : on)
                             : prop.empty() || holder_of(prop) != nullptr ? ""
                                                                          : place_near(prop);
  const bool leaves_seat = room.find_place(errand) != nullptr && !room.is_beside(doer.seat, errand);
  if (leaves_seat || is_among(action.name, "Walk Stand Exit")) doer.seat.clear();
  if (doer.seat.empty() && !errand.empty() && errand != "floor") doer.place = errand;
  if (is_among(action.name, "Walk Enter")) doer.place = action.text_or("to");
  if (doer.seat.empty() || action.name == "Sit" || action.text_or("name") == "lie")
    doer.is_lying = action.text_or("name") == "lie";
  if (action.name == "Sit" || is_among(action.text_or("name"), "lie kneel"))
    doer.seat = action.text_or("on", "floor");
  if (!doer.seat.empty() && doer.seat != "floor") doer.place = doer.last_seat = doer.seat;
  if (is_among(action.name, "Enter Exit")) doer.has_left = action.name == "Exit";
  doer.has_moved |= is_among(action.name, "Walk Sit Stand Enter Exit") || !doer.seat.empty();
}

}  // namespace troupe::screenplay

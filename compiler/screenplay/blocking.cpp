#include "compiler/screenplay/blocking.h"

#include "compiler/screenplay/marks.h"
#include "compiler/screenplay/pacing.h"

namespace troupe::screenplay {

Player& Blocking::player(Character& character, const Span& span) {
  const auto found = std::ranges::find(players_, &character, &Player::character);
  if (found != players_.end()) return *found;
  Player& added = players_.emplace_back(Player{&character, {.name = "Actor", .name_span = span}});
  added.actor.set("id", character.id);
  mentions_.push_back(&added);
  return added;
}

std::vector<Player*> Blocking::present() {
  std::vector<Player*> there = mentions_;
  std::erase_if(there, [](const Player* each) { return !each->is_seen || each->has_left; });
  return there;
}

void Blocking::note_mention(Player& player) {
  player.is_seen = true;
  std::erase(mentions_, &player);
  mentions_.insert(mentions_.begin(), &player);
}

Player* Blocking::find(const std::string& id) {
  const auto found = std::ranges::find(players_, id, &Player::id);
  return found != players_.end() ? &*found : nullptr;
}

Player* Blocking::holder_of(const std::string& prop) {
  const auto found = std::ranges::find_if(
      players_, [&](const Player& each) { return std::ranges::count(each.holds, prop) > 0; });
  return found != players_.end() ? &*found : nullptr;
}

std::optional<std::string> Blocking::seat_for(const Player& sitter, const std::string& near) const {
  std::set<std::string> taken;
  std::string anchor = near;
  for (const Player& other : players_) {
    if (&other == &sitter) continue;
    // One who may be seated from the start finds the others' first seats taken too.
    taken.insert({other.seat, !sitter.has_moved ? other.actor.text_or("sit") : ""});
    if (!other.seat.empty() && (near == other.id() || near.empty())) anchor = other.seat;
  }
  if (near.empty() && !sitter.seat.empty() && sitter.seat != "floor") return sitter.seat;
  if (near.empty() && !sitter.last_seat.empty() && !taken.contains(sitter.last_seat)) return sitter.last_seat;
  return room.free_seat(anchor, taken);
}

std::optional<std::string> Blocking::next_seat_for(const Player& sitter) const {
  std::set<std::string> taken;
  for (const Player& each : players_) taken.insert(each.seat);
  const std::optional<std::string> seat = room.free_seat(sitter.seat, taken);
  return seat && room.is_beside(sitter.seat, *seat) ? seat : std::nullopt;
}

bool Blocking::is_opening(const Player& doer) const {
  return !doer.has_moved && doer.placed_at.value_or(beats_.size()) == beats_.size() &&
         std::ranges::none_of(beats_, [&](const XmlElement& beat) {
           return beat.name == "Line" ? beat.text_or("by") != "narrator" : beat.text_or("by") == doer.id();
         });
}

bool Blocking::has_entered(const Player& player) const {
  return std::ranges::any_of(beats_, [&](const XmlElement& beat) {
    return beat.name == "Enter" && beat.text_or("by") == player.id();
  });
}

bool Blocking::is_on_stage(const Player& player) const {
  return !player.has_left &&
         (player.actor.attributes.size() > 1 || std::ranges::any_of(beats_, [&](const XmlElement& beat) {
            return beat.text_or("by") == player.id();
          }));
}

void Blocking::start_at(Player& doer, const char* how, const std::string& place, const Span& span) {
  doer.place = place;
  doer.placed_at = beats_.size();
  doer.actor.remove("at");
  doer.actor.remove("sit");
  doer.actor.attributes.push_back({how, span, {place, span}});
}

void Blocking::let_in(Player& player, const Span& span) {
  if (player.has_knocked)
    act(player, XmlElement{.name = "Enter", .name_span = span}.set("by", player.id()).set("to", "door"));
}

bool Blocking::presume(Player& doer, const XmlElement& action) {
  if (action.name == "Seated") {
    const std::string on = action.text_or("on");
    const bool is_there = on.empty() || room.kind_called(on) == room.kind_called(doer.seat);
    if (!doer.seat.empty() && is_there) return true;
    const std::optional<std::string> seat = on.empty() ? seat_for(doer, "") : on;
    if (seat && !doer.has_moved && doer.place.empty()) {
      start_at(doer, "sit", doer.last_seat = doer.seat = *seat, action.name_span);
    } else {
      XmlElement sit = XmlElement{.name = "Sit", .name_span = action.name_span}.set("by", doer.id());
      act(doer, seat ? sit.set("on", *seat) : sit);
    }
  } else if (action.name == "Wear") {
    doer.character->worn.push_back(action);
  } else if (action.name == "Lay") {
    const std::string id = action.text_or("prop");
    if (!room.is_portable(id) || placed_.contains(id) || room.prop(id)->value("on") != nullptr) return true;
    if (action.value("on") == nullptr)
      guess_place(*room.prop(id), place_near(action.text_or("near", doer.id())));
    if (const std::string on = support_at(action.text_or("on"), room, action.name_span); !on.empty())
      room.prop(id)->set("on", on);
    placed_.insert(id);
  } else {
    return false;
  }
  return true;
}

/// Returns whether the action is then needless.
bool Blocking::opens_with(Player& doer, XmlElement& action) {
  const bool is_state = action.text_or("state") == "true";
  action.remove("state");
  if (action.name == "Stand" && doer.seat.empty()) {
    // One who gets up must have been sitting.
    const std::optional<std::string> seat = doer.has_moved || is_state ? std::nullopt : seat_for(doer, "");
    if (seat) start_at(doer, "sit", doer.last_seat = *seat, action.name_span);
    return !seat;
  }
  const bool has_just_sat =
      !beats_.empty() && beats_.back().name == "Sit" && beats_.back().text_or("by") == doer.id();
  if (action.name == "Sit" && !doer.is_lying && (!doer.has_handled || has_just_sat) && !doer.seat.empty() &&
      action.text_or("on") == doer.seat)
    return true;
  if (!is_state || !is_opening(doer)) return false;
  if (action.name == "Sit" && action.value("on") != nullptr) {
    start_at(doer, "sit", doer.last_seat = doer.seat = action.text_or("on"), action.name_span);
    return true;
  }
  const std::string to = action.text_or("to");
  const bool starts_there =
      action.name == "Walk" && find(to) == nullptr && std::ranges::none_of(players_, [&](const Player& each) {
        return &each != &doer && each.actor.text_or("at") == to;
      });
  if (starts_there) start_at(doer, "at", to, action.name_span);
  return starts_there;
}

void Blocking::act(Player& doer, XmlElement action) {
  if (presume(doer, action) || !settle_move(doer, action)) return;
  const std::string prop = action.text_or("prop");
  const std::string tool = action.text_or("with");
  // What is walked to is in nobody's hand.
  if (action.name == "Walk")
    presume(doer, XmlElement{.name = "Lay", .name_span = action.name_span}.set("prop", action.text_or("to")));
  if (!tool.empty()) {
    XmlElement take =
        XmlElement{.name = "Take", .name_span = action.name_span}.set("by", doer.id()).set("prop", tool);
    doer.searched.clear();
    act(doer, room.lexicon().is("pocketed", room.kind_called(tool)) ? take.set("from", "pocket") : take);
    action.set("hand", hands_.contains(tool) ? hands_[tool] : "right").remove("with");
    needs_hands_ = true;
  }
  if (mime(doer, action)) return;
  if (action.name == "Use" && room.prop(prop) == nullptr) action.set("prop", room.own_prop_at(prop));
  const bool is_supplied = supply(doer, action);
  action.remove("from");
  if (action.name == "Enter") doer.has_knocked = false;
  if (!is_supplied) let_in(doer, action.name_span);
  if (opens_with(doer, action) || is_supplied || !handle(doer, action)) return;
  note_move(doer, action);
  if (is_among(action.name, "Walk Sit Close Take")) doer.searched.clear();
  if (action.name == "Open" || action.text_or("name") == "rummage") {
    const std::string kind = room.kind_called(prop + tool);
    if (room.lexicon().is("carriers", kind) || room.lexicon().is("stores", kind)) doer.searched = prop + tool;
  }
  // One who "leaves, smiling" smiles while still in sight.
  const bool goes_before =
      doer.has_left && is_among(action.name, "React Gesture Mood Look Open Close Take Put") &&
      !beats_.empty() && beats_.back().name == "Exit" && beats_.back().text_or("by") == doer.id();
  // A door shuts by itself behind whoever leaves.
  if (goes_before && action.name == "Close" && prop == "door") return;
  if (goes_before) action.remove("meanwhile");
  beats_.insert(beats_.end() - (goes_before ? 1 : 0), std::move(action));
}

void Blocking::finish(XmlElement& scene) {
  settle_hands();
  pace(beats_);
  for (XmlElement& prop : room.props) {
    if (room.is_portable(prop.text_or("id")) && !placed_.contains(prop.text_or("id")) &&
        prop.value("on") == nullptr && prop.value("at") == nullptr)
      guess_place(prop, "");
  }
  std::ranges::move(room.props, std::back_inserter(scene.children));
  for (Player& each : players_) {
    if (!each.is_seen || each.has_knocked) each.actor.set("present", "false");
    for (const XmlAttribute& noted :
         each.character->is_cast ? each.character->noted : std::vector<XmlAttribute>())
      each.actor.attributes.push_back(noted);
    scene.children.push_back(std::move(each.actor));
  }
  if (players_.empty()) scene.children.push_back({.name = "Narrator", .name_span = scene.name_span});
  if (beats_.empty()) add(XmlElement{.name = "Wait", .name_span = scene.name_span}.set("for", "1s"));
  beats_.front().remove("meanwhile");
  scene.children.push_back({.name = "Dialogue", .name_span = scene.name_span, .children = std::move(beats_)});
}

}  // namespace troupe::screenplay

#include "compiler/screenplay/blocking.h"

#include "runtime/base/text.h"

namespace troupe::screenplay {
namespace {

bool is_among(std::string_view word, std::string_view list) {
  return std::ranges::count(split_words(list), word) > 0;
}

constexpr std::string_view pocket_things = "phone keys wallet card money";

}  // namespace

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
    // One who is seated from the start finds the others' first seats taken too.
    taken.insert({other.seat, is_opening(sitter) ? other.actor.text_or("sit") : ""});
    if (!other.seat.empty() && (near == other.id() || near.empty())) anchor = other.seat;
  }
  if (near.empty() && !sitter.seat.empty()) return sitter.seat;
  return room.free_seat(anchor, taken);
}

bool Blocking::is_opening(const Player& doer) const {
  return !doer.has_moved && std::ranges::none_of(beats_, [&](const XmlElement& beat) {
    return beat.name == "Line" && beat.text_or("by") != "narrator";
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

/// Returns whether the action is then needless.
bool Blocking::opens_with(Player& doer, XmlElement& action) {
  const auto start = [&](const char* name, const std::string& place) {
    doer.actor.remove("at");
    doer.actor.remove("sit");
    doer.actor.attributes.push_back({name, action.name_span, {place, action.name_span}});
  };
  const bool is_state = action.text_or("state") == "true";
  action.remove("state");
  if (action.name == "Stand" && doer.seat.empty()) {
    // One who gets up must have been sitting.
    const std::optional<std::string> seat = doer.has_moved || is_state ? std::nullopt : seat_for(doer, "");
    if (seat) start("sit", *seat);
    return !seat;
  }
  if (action.name == "Sit" && !doer.seat.empty() && action.text_or("on") == doer.seat) return true;
  if (!is_state || !is_opening(doer)) return false;
  if (action.name == "Sit" && action.value("on") != nullptr) {
    start("sit", doer.seat = action.text_or("on"));
    return true;
  }
  const bool is_person =
      std::ranges::any_of(players_, [&](const Player& each) { return each.id() == action.text_or("to"); });
  if (action.name == "Walk" && !is_person) start("at", action.text_or("to"));
  return action.name == "Walk" && !is_person;
}

/// Says where a thing is at the start, when it is first used. Returns whether the action is then needless.
bool Blocking::supply(Player& doer, const XmlElement& action) {
  XmlElement* prop = room.prop(action.text_or("prop"));
  if (prop == nullptr || room.is_furniture(prop->text_or("kind")) ||
      !placed_.insert(prop->text_or("id")).second || prop->value("on") != nullptr)
    return false;
  const std::string from = action.text_or("from");
  const std::string kind = prop->text_or("kind");
  const bool is_state = action.text_or("state") == "true";
  const bool enters = has_entered(doer);
  const bool is_brought = action.name == "Give" || action.name == "Put" || is_state ||
                          (action.name == "Use" && kind != "laptop" && (enters || !doer.has_moved));
  if (is_among(kind, pocket_things) && !is_state &&
      (from == "pocket" || (action.name != "Take" && (enters || doer.seat.empty())))) {
    prop->set("in_pocket", doer.id());
  } else if (!from.empty() && from != "pocket") {
    prop->set("on", from);
  } else if ((is_brought || from == "pocket") && doer.holds.size() < (is_state ? 2U : 1U) &&
             std::ranges::count_if(room.props, [&](const XmlElement& each) {
               return each.text_or("in_hand") == doer.id();
             }) < 2) {
    prop->set("in_hand", doer.id());
    doer.holds.push_back(prop->text_or("id"));
  }
  return action.name == "Take" && prop->value("in_hand") != nullptr;
}

void Blocking::free_a_hand(Player& doer, const Span& span) {
  if (doer.holds.size() < 2) return;
  add(XmlElement{.name = "Put", .name_span = span}.set("by", doer.id()).set("prop", doer.holds.front()));
  doer.holds.erase(doer.holds.begin());
}

void Blocking::hold(Player& holder, const std::string& prop, const Span& span) {
  if (holder_of(prop) == &holder) return;
  free_a_hand(holder, span);
  if (Player* before = holder_of(prop)) std::erase(before->holds, prop);
  holder.holds.push_back(prop);
}

void Blocking::act(Player& doer, XmlElement action) {
  const std::string prop = action.text_or("prop");
  const Span span = action.name_span;
  if (!prop.empty()) std::tie(last_thing, has_lost_track) = std::pair(prop, false);
  // Who "walks into the hall" arrives or leaves, by where they were.
  if (action.name == "Pass") action.name = is_on_stage(doer) ? "Exit" : "Enter";
  // One who "appears in the doorway" and then "comes in" enters once.
  if (action.name == "Enter" && !doer.has_left && has_entered(doer)) return;
  const bool is_supplied = supply(doer, action);
  action.remove("from");
  if (opens_with(doer, action) || is_supplied) return;
  Player* holder = holder_of(prop);
  if (action.name == "Take" && holder == &doer) return;
  const XmlElement* thing = room.prop(prop);
  const bool is_lifted = thing != nullptr && !room.is_furniture(thing->text_or("kind")) &&
                         is_among(action.name, "Take Use Give Put") &&
                         (action.name != "Use" || thing->text_or("kind") != "laptop");
  if (is_lifted && holder != nullptr && holder != &doer) {
    // What is taken from another is handed over.
    hold(doer, prop, span);
    add(XmlElement{.name = "Give", .name_span = span}
            .set("by", holder->id())
            .set("prop", prop)
            .set("to", doer.id()));
    if (action.name == "Take") return;
  } else if (is_lifted) {
    hold(doer, prop, span);
  } else if (is_among(action.name, "Open Close Touch") && holder != &doer) {
    free_a_hand(doer, span);
  }
  const auto partner =
      std::ranges::find_if(players_, [&](const Player& each) { return each.id() == action.text_or("to"); });
  if (action.name == "Give" && partner != players_.end()) hold(*partner, prop, span);
  if (action.name == "Put") std::erase(doer.holds, prop);
  if (is_among(action.name, "Walk Stand Exit")) doer.seat.clear();
  if (action.name == "Sit" || action.text_or("name") == "lie" || action.text_or("name") == "kneel")
    doer.seat = action.text_or("on", "floor");
  if (is_among(action.name, "Enter Exit")) doer.has_left = action.name == "Exit";
  doer.has_moved |= is_among(action.name, "Walk Sit Stand Enter Exit") || !doer.seat.empty();
  add(std::move(action));
}

void Blocking::finish(XmlElement& scene) {
  std::ranges::move(room.props, std::back_inserter(scene.children));
  for (Player& each : players_) {
    if (!each.is_seen) each.actor.set("present", "false");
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

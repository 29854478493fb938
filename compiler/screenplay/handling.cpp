// The part of `Blocking` that keeps track of things and hands.
#include "compiler/screenplay/blocking.h"
#include "compiler/screenplay/marks.h"

namespace troupe::screenplay {

void Blocking::guess_place(XmlElement& prop, const std::string& near) const {
  const bool is_grounded = room.lexicon().is("grounded", prop.text_or("kind"));
  const std::string on = is_grounded ? "floor" : room.top_for_things(near, prop.text_or("kind"));
  // No words stand for a guess, so nothing is said where it fails.
  const Span none{prop.name_span.file, prop.name_span.begin, prop.name_span.begin};
  if (!on.empty()) prop.attributes.push_back({"on", none, {on, none}});
  if ((is_grounded || on.empty()) && room.find_place(near) != nullptr && near != "door")
    prop.attributes.push_back({"at", none, {near, none}});
}

bool Blocking::supply(Player& doer, const XmlElement& action) {
  XmlElement* prop = room.prop(action.text_or("prop"));
  const bool is_first_hinging =
      is_among(action.name, "Open Close") && hinged_.insert(action.text_or("prop")).second && prop != nullptr;
  if (is_first_hinging && action.name == "Close" && room.lexicon().is("hinged", prop->text_or("kind")))
    prop->set("open", "true");
  if (prop == nullptr || !room.is_portable(prop->text_or("id")) ||
      !placed_.insert(prop->text_or("id")).second || prop->value("on") != nullptr)
    return false;
  std::string from = action.text_or("from");
  if (from == "out" && doer.searched.empty() && room.lexicon().is("ledges", doer.place) &&
      !room.lexicon().is("pocketed", prop->text_or("kind")))
    from = doer.place;
  if (from == "out" || (from.empty() && action.name == "Take" && action.value("state") == nullptr))
    from = !doer.searched.empty() ? doer.searched : from.empty() ? "" : "pocket";
  const std::string kind = prop->text_or("kind");
  const bool is_state = action.text_or("state") == "true";
  const bool enters = has_entered(doer);
  Player& bearer = find(from) != nullptr ? *find(from) : doer;
  const bool is_brought = action.name == "Give" || action.name == "Put" || is_state || &bearer != &doer ||
                          (action.name == "Use" && kind != "laptop" && (enters || !doer.has_moved));
  const bool is_usually_pocketed =
      room.lexicon().is("pocketed", kind) && action.name != "Take" && (enters || doer.seat.empty());
  if (!is_state && (from == "pocket" || is_usually_pocketed) && room.fit_to_pocket(*prop)) {
    prop->set("in_pocket", doer.id());
  } else if (!from.empty() && from != "pocket" && &bearer == &doer && !room.lexicon().is("grounded", kind) &&
             (!room.is_portable(from) || room.lexicon().is("carriers", room.kind_called(from)))) {
    prop->set("on", support_at(from, room, action.name_span));
  } else if ((is_brought || from == "pocket") && !bearer.has_handled &&
             bearer.holds.size() < (is_state ? 2U : 1U)) {
    prop->set("in_hand", bearer.id());
    hold(bearer, prop->text_or("id"), "left", action.name_span);
  } else {
    guess_place(*prop, place_near(from.empty() || from == "pocket" ? doer.id() : from));
    if (&bearer != &doer)
      act(bearer, XmlElement{.name = "Take", .name_span = action.name_span}
                      .set("by", from)
                      .set("prop", prop->text_or("id")));
  }
  return action.name == "Take" && prop->text_or("in_hand") == doer.id();
}

void Blocking::put_down(Player& doer, const std::string& prop, const Span& span) {
  act(doer, XmlElement{.name = "Put", .name_span = span}.set("by", doer.id()).set("prop", prop));
}

void Blocking::free_a_hand(Player& doer, const Span& span) {
  if (doer.holds.size() > 1) put_down(doer, doer.holds.front(), span);
}

void Blocking::hold(Player& holder, const std::string& prop, std::string hand, const Span& span) {
  if (Player* before = holder_of(prop)) std::erase(before->holds, prop);
  free_a_hand(holder, span);
  if (!holder.holds.empty() && hands_[holder.holds.front()] == hand) hand = hand == "left" ? "right" : "left";
  holder.holds.push_back(prop);
  hands_[prop] = std::move(hand);
  put_on_.erase(prop);
}

void Blocking::settle_hands() {
  std::vector<XmlElement> settled;
  for (XmlElement& beat : beats_) {
    const std::string takes = beat.text_or("takes");
    const std::string gives = beat.text_or("gives");
    beat.remove("takes");
    beat.remove("gives");
    if (needs_hands_ && !gives.empty()) beat.set("hand", gives);
    if (needs_hands_ && !takes.empty() && beat.name == "Take") {
      beat.set("hand", takes);
    } else if (needs_hands_ && !takes.empty()) {
      settled.push_back(XmlElement{.name = "Take", .name_span = beat.name_span}
                            .set("by", beat.text_or("by"))
                            .set("prop", beat.text_or("prop"))
                            .set("hand", takes));
      beat.remove("meanwhile");
    }
    settled.push_back(std::move(beat));
  }
  beats_ = std::move(settled);
}

void Blocking::choose_support(Player& doer, XmlElement& put) {
  XmlElement* thing = room.prop(put.text_or("prop"));
  const std::string near = put.text_or("near");
  put.remove("near");
  std::string on = support_at(put.text_or("on"), room, put.name_span);
  if (thing == nullptr) return;
  if (on == "pocket") room.fit_to_pocket(*thing);
  if (on.empty() && room.lexicon().is("grounded", thing->text_or("kind"))) on = "floor";
  if (on.empty() && !near.empty() && room.lexicon().is("baggage", thing->text_or("kind"))) on = "floor";
  if (on.empty() && !near.empty()) on = room.top_near(place_near(near));
  // The nearest top in a bedroom is the bed, which may yet be lain on.
  if (on.empty() && room.find_place("bed") != nullptr)
    on = room.top_for_things(place_near(doer.id()), thing->text_or("kind"));
  if (Player* holder = holder_of(on); holder != nullptr && holder != &doer)
    put_down(*holder, on, put.name_span);
  if (room.lexicon().is("doored", room.kind_called(on))) free_a_hand(doer, put.name_span);
  if (!on.empty()) put.set("on", on);
  if (!near.empty() && (on.empty() || on == "floor"))
    act(doer, XmlElement{.name = "Near", .name_span = put.name_span}.set("by", doer.id()).set("to", near));
}

bool Blocking::mime(Player& doer, const XmlElement& action) {
  const auto part = [&](const char* name) {
    return XmlElement{.name = name, .name_span = action.name_span}.set("by", doer.id());
  };
  const std::string prop = action.text_or("prop");
  const std::string kind = room.kind_called(prop);
  const std::string purpose = action.text_or("as");
  if (purpose == "work" && room.prop(prop) == nullptr && !room.own_props.contains(prop)) {
    act(doer, part("Near").set("to", prop));
    act(doer, part("Gesture").set("name", "busy"));
  } else if (purpose == "type" && is_among(kind, "phone tablet")) {
    act(doer, part("Gesture").set("name", "fiddle").set("with", prop));
  } else if (purpose == "type" && kind == "monitor") {
    const std::optional<std::string> seat =
        is_within_reach(doer, prop) ? std::nullopt : seat_for(doer, "desk");
    act(doer, (seat ? part("Sit").set("on", *seat) : part("Near").set("to", prop)).set("state", "true"));
    act(doer, part("Look").set("at", prop));
    act(doer, part("Gesture").set("name", "type").set("meanwhile", "true"));
  } else if (action.name == "Close" && prop == "door" && !hinged_.contains(prop) && !doer.has_left &&
             (beats_.empty() || beats_.back().name != "Enter")) {
    // A set's door starts shut, and shuts by itself behind whoever passes.
    act(doer, part("Near").set("to", prop));
    act(doer, part("Gesture").set("name", "push"));
  } else {
    return false;
  }
  return true;
}

bool Blocking::handle(Player& doer, XmlElement& action) {
  const std::string prop = action.text_or("prop");
  const Span span = action.name_span;
  Player* holder = holder_of(prop);
  if (holder == &doer)
    std::ranges::stable_partition(doer.holds, [&](const std::string& each) { return each != prop; });
  if (action.name == "Take" && holder == &doer) return false;
  // A trolley is let go of for other work.
  const auto wheeled =
      std::ranges::find(doer.holds, "trolley", [&](const std::string& id) { return room.kind_called(id); });
  if (!prop.empty() && holder != &doer && wheeled != doer.holds.end())
    put_down(doer, std::string(*wheeled), span);
  // A thing that is worked at stands where it is.
  const bool is_in_place = action.name == "Use" && room.is_portable(prop) &&
                           (room.prop(prop)->text_or("kind") == "laptop" || action.text_or("as") == "work");
  const bool is_lifted = room.is_portable(prop) && is_among(action.name, "Take Use Give Put") && !is_in_place;
  if (is_lifted && holder != nullptr && holder != &doer) {
    // What is taken from another is handed over.
    act(*holder, XmlElement{.name = "Give", .name_span = span}
                     .set("by", holder->id())
                     .set("prop", prop)
                     .set("to", doer.id()));
    if (action.name == "Take") return false;
  } else if (is_lifted && holder == nullptr) {
    const bool is_pocketed =
        put_on_.contains(prop) ? put_on_[prop] == "pocket" : room.prop(prop)->value("in_pocket") != nullptr;
    if (doer.seat.empty() && !is_pocketed && !is_among(place_near(prop), prop + " floor"))
      doer.place = place_near(prop);
    hold(doer, prop, "right", span);
    action.set("takes", hands_[prop]);
  } else if (is_among(action.name, "Open Close Touch") && holder != &doer) {
    free_a_hand(doer, span);
  }
  if (Player* taker = action.name == "Give" ? find(action.text_or("to")) : nullptr) {
    // A thing that is held from the start is in whichever hand first gives it.
    const std::string hand = hands_[prop];
    if (room.is_portable(prop) && room.prop(prop)->text_or("in_hand") == doer.id()) {
      const auto other =
          std::ranges::find_if(taker->holds, [&](const std::string& each) { return hands_[each] == hand; });
      if (other != taker->holds.end()) put_down(*taker, std::string(*other), span);
      action.set("gives", hand);
    }
    hold(*taker, prop, hand, span);
    taker->has_handled = true;
  }
  doer.has_handled |= action.value("takes") != nullptr || is_among(action.name, "Put Give Open Close Touch");
  if (action.name == "Put") choose_support(doer, action);
  if (action.name == "Put" || is_in_place) {
    std::erase(doer.holds, prop);
    put_on_[prop] = action.text_or("on", doer.place);
  }
  return true;
}

}  // namespace troupe::screenplay

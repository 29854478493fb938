#include "compiler/screenplay/referents.h"

#include "compiler/screenplay/marks.h"

namespace troupe::screenplay {
namespace {

std::string without_quotes(std::string_view text) {
  for (const std::string_view mark : {"\"", "“", "”"}) {
    if (text.starts_with(mark)) text.remove_prefix(mark.size());
    if (text.ends_with(mark)) text.remove_suffix(mark.size());
  }
  return std::string(text);
}

}  // namespace

Players Referents::people(std::span<const Token> tokens, const Player* other_than) const {
  Players found;
  for (const Token& token : tokens) {
    if (token.character != nullptr) {
      found.push_back(&blocking_.player(*token.character, token.span));
      continue;
    }
    Players there = blocking_.present();
    std::erase(there, other_than);
    if (token.word == "two" && there.size() > 2) {
      const auto partner = std::ranges::find(there.begin() + 1, there.end(), blocking_.last_partner);
      return {there[0], partner != there.end() ? *partner : there[1]};
    }
    if (token.word == "they" || token.word == "two") return there;
    const std::string gender = token.word == "he" ? "male" : "female";
    // One who has left may come back, and is likelier than someone of the other gender.
    for (Player* each : blocking_.mentioned()) {
      if (each->has_left && each != other_than && each->character->gender() == gender) there.push_back(each);
    }
    const auto gender_of = [](const Player* each) { return each->character->gender(); };
    auto meant = std::ranges::find(there, gender, gender_of);
    if (meant == there.end()) meant = std::ranges::find(there, "", gender_of);
    if (meant == there.end())
      meant =
          std::ranges::find_if(there, [](const Player* each) { return each->character->is_gender_guessed; });
    if (meant == there.end()) return {};
    if (std::exchange((*meant)->character->is_gender_guessed, false))
      (*meant)->character->actor.set("gender", gender);
    found.push_back(*meant);
  }
  return found;
}

std::optional<std::string> Referents::value_of(const std::string& slot, std::span<const std::string> usual,
                                               const Match& match, Player& doer, const Span& span) const {
  const auto bound = match.slots.find(slot);
  const Phrase* phrase = bound != match.slots.end() ? bound->second : nullptr;
  if (slot == "FEELING" && phrase != nullptr) return feeling_in(phrase->words, reading_.lexicon);
  if (slot == "TEXT" && phrase != nullptr) return without_quotes(text_of(phrase->span));
  if (slot == "BEFORE" && (phrase == nullptr || phrase->words.empty())) return std::nullopt;
  if (slot == "SELF") return doer.id();
  if (slot == "PERSON") {
    const std::vector<Token> named = phrase != nullptr ? phrase->people
                                     : match.owner     ? std::vector{*match.owner}
                                                       : std::vector<Token>();
    const std::optional<std::string> found = person(named, doer);
    return found || usual.empty() || (!named.empty() && named[0].character != nullptr) ? found
                                                                                       : usual.front();
  }
  // After a thing that is not there, one that goes unnamed may well be that; but a rule knows its own tool.
  if (phrase == nullptr && slot == "SEAT") return blocking_.seat_for(doer, "").value_or("");
  if (phrase == nullptr && slot != "THING" && usual.empty()) return "";
  if (phrase == nullptr)
    return unnamed_thing(usual, slot != "THING" || usual.size() == 1 || !room_.has_lost_track, doer, span);
  const bool is_held = slot == "THING" || slot == "TOOL";
  const bool is_thing = is_held || slot == "OBJECT" || slot == "BEFORE";
  std::optional<std::string> id;
  if (refers_back(*phrase) && (is_thing || phrase->people.empty())) {
    id = room_.last_thing.empty() ? std::nullopt : std::optional(room_.last_thing);
    if (id && (phrase->determiner == "another" || phrase->words == std::vector<std::string>{"other"} ||
               (phrase->words.size() > 1 && is_among(phrase->determiner, "a an"))))
      id = room_.twins.contains(*id) ? room_.twins[*id] : another(*id, *phrase);
  } else {
    id = !phrase->people.empty() ? person(phrase->people, doer) : named(*phrase, is_held, doer);
  }
  if (!id) return id;
  const bool is_behind = phrase->preposition == "behind" && room_.find_place("behind_" + *id) != nullptr;
  std::string spot = is_behind ? "behind_" + *id : *id;
  if (slot != "SEAT") return spot;
  if (room_.prop(*id) != nullptr && reading_.lexicon.is("seats", room_.kind_called(*id))) return id;
  if (room_.prop(*id) != nullptr)
    return is_among(phrase->preposition, "on in") ? std::nullopt
                                                  : std::optional(blocking_.seat_for(doer, "").value_or(""));
  const Place* place = room_.find_place(spot);
  // Nobody can sit on a desk.
  if (place != nullptr && !place->seat_height && phrase->preposition == "on") return std::nullopt;
  if (place != nullptr && !place->seat_height && room_.is_beside(doer.seat, spot)) return doer.seat;
  if (std::optional<std::string> seat = blocking_.seat_for(doer, *id)) return seat;
  if (place == nullptr || place->seat_height) return std::nullopt;
  return doer.place == spot && !doer.seat.empty() ? doer.seat : seat_at(*place, room_, span);
}

std::optional<std::string> Referents::another(const std::string& id, const Phrase& phrase) const {
  if (!room_.is_portable(id)) return std::nullopt;
  // A rule may name its thing more than once.
  for (const XmlElement& each : room_.props) {
    if (each.name_span.begin == phrase.span.end - 1) return each.text_or("id");
  }
  const Span last_letter{phrase.span.file, phrase.span.end - 1, phrase.span.end};
  return room_
      .add_prop(room_.kind_called(id), refers_back(phrase) ? std::vector<std::string>() : phrase.words,
                last_letter)
      .text_or("id");
}

bool Referents::furnish(const Clause& clause) const {
  std::vector<Phrase> phrases = clause.phrases;
  if (clause.subject) phrases.insert(phrases.begin(), *clause.subject);
  const std::optional<std::string> kind =
      phrases.empty() || !phrases[0].preposition.empty() ? std::nullopt : room_.kind_of(phrases[0].words);
  if (!kind || reading_.lexicon.is("nobody", phrases[0].words.back())) return false;
  const Obstacle* fitting = room_.fitting_of(phrases[0].words);
  const std::optional<std::string> own = fitting != nullptr ? outline_of(*fitting, room_, phrases[0].span)
                                         : room_.is_furniture(*kind) ? room_.place_of(phrases[0].words)
                                                                     : std::nullopt;
  const std::vector<XmlElement*> known = room_.props_of(*kind, phrases[0].words);
  XmlElement* prop = own             ? nullptr
                     : known.empty() ? &room_.add_prop(*kind, phrases[0].words, phrases[0].span)
                                     : known.front();
  room_.last_thing = own ? *own : prop->text_or("id");
  room_.has_lost_track = false;
  bool is_all_shown = !room_.is_rough(phrases[0].words);
  for (const Phrase& where : std::span(phrases).subspan(1)) {
    const bool is_floor = !where.words.empty() && reading_.lexicon.is("floors", where.words.back());
    const std::optional<std::string> place = is_floor ? "floor" : room_.place_of(where.words);
    is_all_shown &=
        !where.preposition.empty() && (place || !where.people.empty() || is_trifle(where, reading_.lexicon));
    if (!place || own || !known.empty()) continue;
    if (where.preposition == "on" && !room_.is_furniture(*kind)) {
      prop->set("on", support_at(*place, room_, where.span));
    } else if (!is_floor && prop->value("on") == nullptr && prop->value("x") == nullptr) {
      prop->set("at", *place);
    }
  }
  return is_all_shown;
}

std::optional<std::string> Referents::person(std::span<const Token> tokens, const Player& doer) const {
  Players found = tokens.empty() ? blocking_.present() : people(tokens, &doer);
  std::erase(found, &doer);
  if (found.empty()) return std::nullopt;
  found.front()->is_seen = true;
  blocking_.last_partner = found.front();
  return found.front()->id();
}

std::optional<std::string> Referents::named(const Phrase& phrase, bool is_portable,
                                            const Player& doer) const {
  const std::optional<std::string> kind = room_.kind_of(phrase.words);
  const std::vector<XmlElement*> known =
      kind ? room_.props_of(*kind, phrase.words) : std::vector<XmlElement*>();
  const bool is_own =
      (phrase.owner && phrase.owner->character == nullptr) || is_among(phrase.determiner, "a an");
  if (phrase.determiner == "another" && !known.empty()) return another(known.front()->text_or("id"), phrase);
  for (const bool wants_held : {true, false}) {
    for (const XmlElement* each : known) {
      // "His cup" is not the one that another has in hand.
      const Player* holder = blocking_.holder_of(each->text_or("id"));
      if (wants_held ? holder == &doer : holder == nullptr || !is_own) return each->text_or("id");
    }
  }
  if (std::optional<std::string> place = is_portable ? std::nullopt : room_.place_of(phrase.words))
    return place;
  if (const Obstacle* fitting = is_portable ? nullptr : room_.fitting_of(phrase.words))
    return outline_of(*fitting, room_, phrase.span);
  if (kind == "bare_wall" && room_.is_outdoors) return std::nullopt;
  return kind ? std::optional(room_.add_prop(*kind, phrase.words, phrase.span).text_or("id")) : std::nullopt;
}

std::optional<std::string> Referents::unnamed_thing(std::span<const std::string> kinds, bool may_add,
                                                    const Player& doer, const Span& span) const {
  std::vector<std::string> candidates(doer.holds.rbegin(), doer.holds.rend());
  candidates.insert(candidates.end(), {room_.last_thing, doer.place});
  for (const XmlElement& each : kinds.empty() ? std::deque<XmlElement>() : room_.props) {
    if (blocking_.holder_of(each.text_or("id")) == nullptr) candidates.push_back(each.text_or("id"));
  }
  if (!kinds.empty() && kinds.back() != "here")
    candidates.insert(candidates.end(), room_.own_props.begin(), room_.own_props.end());
  for (const std::string& id : candidates) {
    const Player* holder = blocking_.holder_of(id);
    if (holder != &doer && std::ranges::count(fellows, holder) > 0) continue;
    if (kinds.empty() ? room_.is_portable(id) : std::ranges::count(kinds, room_.kind_called(id)) > 0)
      return id;
  }
  if (!kinds.empty() && kinds.back() == "none") return std::nullopt;
  if (!kinds.empty() && kinds.back() == "there")
    return room_.last_thing.empty() && !room_.has_lost_track ? person({}, doer)
           : room_.last_thing.empty()                        ? std::nullopt
                                                             : std::optional(room_.last_thing);
  if (!kinds.empty() && is_among(kinds.back(), "it here")) {
    const std::string& meant = kinds.back() == "it" ? room_.last_thing : doer.place;
    return meant.empty() || blocking_.find(meant) != nullptr ? std::nullopt : std::optional(meant);
  }
  if (kinds.empty() || (!may_add && !room_.is_furniture(kinds.front()))) return std::nullopt;
  const Span last_letter{span.file, span.end - 1, span.end};
  const std::string& kind = kinds.front();
  const bool is_kind = std::ranges::count(reading_.lexicon.library_names("props"), kind) > 0;
  if (std::optional<std::string> own =
          room_.is_furniture(kind) || !is_kind ? room_.place_of(kinds.first(1)) : std::nullopt)
    return own;
  if (const Obstacle* fitting = room_.fitting_of(kinds.first(1)))
    return outline_of(*fitting, room_, last_letter);
  const bool belongs = is_kind && !(room_.is_outdoors && reading_.lexicon.is("walled", kind));
  return belongs ? std::optional(room_.add_prop(kind, {}, last_letter).text_or("id")) : std::nullopt;
}

}  // namespace troupe::screenplay

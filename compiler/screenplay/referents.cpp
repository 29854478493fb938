#include "compiler/screenplay/referents.h"

namespace troupe::screenplay {

Players Referents::people(std::span<const Token> tokens, const Player* other_than) const {
  Players found;
  for (const Token& token : tokens) {
    if (token.character != nullptr) {
      found.push_back(&blocking_.player(*token.character, token.span));
      continue;
    }
    Players there = blocking_.present();
    std::erase(there, other_than);
    if (token.word == "they") return there;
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
  if (slot == "PERSON")
    return person(phrase != nullptr ? phrase->people
                  : match.owner     ? std::vector{*match.owner}
                                    : std::vector<Token>(),
                  doer);
  if (phrase == nullptr)
    return slot == "SEAT"    ? blocking_.seat_for(doer, "").value_or("")
           : slot == "THING" ? unnamed_thing(usual, doer, span)
                             : "";
  const bool is_thing = slot == "THING" || slot == "OBJECT";
  std::optional<std::string> id;
  if (refers_back(*phrase) && (is_thing || phrase->people.empty())) {
    id = blocking_.last_thing.empty() ? std::nullopt : std::optional(blocking_.last_thing);
  } else {
    id = !phrase->people.empty() ? person(phrase->people, doer) : named(*phrase, slot == "THING", doer);
  }
  if (!id || slot != "SEAT") return id;
  const XmlElement* added = room_.prop(*id);
  return added != nullptr ? (reading_.lexicon.is("seats", added->text_or("kind"))
                                 ? *id
                                 : blocking_.seat_for(doer, "").value_or(""))
                          : blocking_.seat_for(doer, *id);
}

bool Referents::furnish(const Clause& clause) const {
  std::vector<Phrase> phrases = clause.phrases;
  if (clause.subject) phrases.insert(phrases.begin(), *clause.subject);
  const std::optional<std::string> kind =
      phrases.empty() || !phrases[0].preposition.empty() ? std::nullopt : room_.kind_of(phrases[0].words);
  if (!kind) return false;
  const std::optional<std::string> own =
      room_.is_furniture(*kind) ? room_.place_of(phrases[0].words) : std::nullopt;
  const std::vector<XmlElement*> known = room_.props_of(*kind, phrases[0].words);
  XmlElement* prop = own             ? nullptr
                     : known.empty() ? &room_.add_prop(*kind, phrases[0].words, phrases[0].span)
                                     : known.front();
  blocking_.last_thing = own ? *own : prop->text_or("id");
  const std::optional<std::string> top =
      phrases.size() > 1 && phrases[1].preposition == "on" ? room_.place_of(phrases[1].words) : std::nullopt;
  if (top && known.empty() && !room_.is_furniture(*kind)) prop->set("on", *top);
  return true;
}

std::optional<std::string> Referents::person(std::span<const Token> tokens, const Player& doer) const {
  Players found = tokens.empty() ? blocking_.present() : people(tokens, &doer);
  std::erase(found, &doer);
  if (found.empty()) return std::nullopt;
  found.front()->is_seen = true;
  return found.front()->id();
}

std::optional<std::string> Referents::named(const Phrase& phrase, bool is_portable,
                                            const Player& doer) const {
  const std::optional<std::string> kind = room_.kind_of(phrase.words);
  const std::vector<XmlElement*> known =
      kind ? room_.props_of(*kind, phrase.words) : std::vector<XmlElement*>();
  const bool is_own = phrase.owner && phrase.owner->character == nullptr;
  for (const bool wants_held : {true, false}) {
    for (const XmlElement* each : known) {
      // "His cup" is not the one that another has in hand.
      const Player* holder = blocking_.holder_of(each->text_or("id"));
      if (wants_held ? holder == &doer : holder == nullptr || !is_own) return each->text_or("id");
    }
  }
  if (std::optional<std::string> place = is_portable ? std::nullopt : room_.place_of(phrase.words))
    return place;
  return kind ? std::optional(room_.add_prop(*kind, phrase.words, phrase.span).text_or("id")) : std::nullopt;
}

std::optional<std::string> Referents::unnamed_thing(std::span<const std::string> kinds, const Player& doer,
                                                    const Span& span) const {
  std::vector<std::string> candidates(doer.holds.rbegin(), doer.holds.rend());
  candidates.push_back(blocking_.last_thing);
  for (const XmlElement& each : kinds.empty() ? std::deque<XmlElement>() : room_.props) {
    if (blocking_.holder_of(each.text_or("id")) == nullptr) candidates.push_back(each.text_or("id"));
  }
  for (const std::string& id : candidates) {
    const XmlElement* prop = room_.prop(id);
    if (prop != nullptr && (kinds.empty() || std::ranges::count(kinds, prop->text_or("kind")) > 0)) return id;
  }
  if (kinds.empty() || (blocking_.has_lost_track && !room_.is_furniture(kinds.front()))) return std::nullopt;
  const std::optional<std::string> own =
      room_.is_furniture(kinds.front()) ? room_.place_of(kinds.first(1)) : std::nullopt;
  return own ? *own : room_.add_prop(kinds.front(), {}, {span.file, span.end - 1, span.end}).text_or("id");
}

}  // namespace troupe::screenplay

#include "compiler/screenplay/performing.h"

#include <fmt/core.h>

#include "runtime/base/text.h"

namespace troupe::screenplay {
namespace {

bool handles_the_thing(const ActionPattern& pattern) {
  return std::ranges::any_of(pattern.attributes, [](const auto& each) {
    return is_among(each.first, "prop with") && each.second.starts_with("THING");
  });
}

/// What can be done with each of two things in turn.
bool moves_a_thing(const ActionPattern& pattern) { return is_among(pattern.name, "Take Put Give Use Lay"); }

/// Whom or what a gesture or a feeling is aimed at, where its rule has no action for that.
const char* unused_aim(const Match& match) {
  const std::vector<ActionPattern>& patterns = match.rule->actions;
  if (patterns.size() > 1 || !is_among(patterns[0].name, "Gesture React")) return nullptr;
  for (const char* slot : {"PERSON", "PLACE"}) {
    const auto aim = match.slots.find(slot);
    if (aim != match.slots.end() && is_among(aim->second->preposition, "at to toward")) return slot;
  }
  return nullptr;
}

bool is_a_pair(const Phrase& phrase) {
  return !phrase.words.empty() && is_among(phrase.determiner, "two both");
}

/// As in "they lift the box", but not "they raise their cups".
bool shares_one_thing(const Match& match) {
  const auto thing = match.slots.find("THING");
  return thing != match.slots.end() && !thing->second->owner &&
         std::ranges::any_of(match.rule->actions, handles_the_thing);
}

}  // namespace

bool RulePerformer::happen(const Clause& clause) const {
  Clause event = clause;
  if (clause.subject) event.phrases.push_back(*clause.subject);
  if (event.phrases.empty()) return false;
  Phrase& subject = clause.subject ? event.phrases.back() : event.phrases.front();
  if (!subject.preposition.empty()) return false;
  subject.preposition = Lexicon::subject;
  const std::optional<Match> match = match_of(event, reading_.lexicon, blocking_.room);
  if (!match || !match->left_over.empty() || match->rule->complements.empty() ||
      std::ranges::count(match->rule->complements[0].prepositions, Lexicon::subject) == 0)
    return false;
  for (const ActionPattern& pattern : match->rule->actions) {
    XmlElement beat{.name = pattern.name, .name_span = clause.verb_span};
    for (const auto& [name, value] : pattern.attributes) beat.set(name, value);
    if (pattern.name == "Swing") {
      swings_.push_back({clause.span, blocking_.beats().size(), beat.text_or("open") == "true"});
    } else if (pattern.name == "Nothing") {
      continue;
    } else if (pattern.name == "Furnish") {
      referents_.furnish(clause);
    } else {
      blocking_.add(std::move(beat));
    }
  }
  return true;
}

void RulePerformer::lose_track(const Phrase& phrase) const {
  const bool may_be_meant =
      phrase.preposition.empty() || phrase.preposition == "with" || phrase.preposition == "for";
  if (!may_be_meant || phrase.words.empty() || refers_back(phrase)) return;
  blocking_.room.last_thing.clear();
  blocking_.room.has_lost_track = true;
}

void RulePerformer::show_manner(const Clause& clause, Player& doer, bool is_meanwhile) const {
  for (const std::string& manner : clause.manners) {
    const std::optional<std::string> feeling =
        manner.ends_with("ly") ? feeling_in(std::array{manner}, reading_.lexicon) : std::nullopt;
    if (!feeling || doer.has_left || doer.has_knocked) continue;
    XmlElement reaction = XmlElement{.name = "React", .name_span = clause.verb_span}
                              .set("by", doer.id())
                              .set("emotion", *feeling);
    blocking_.add(is_meanwhile ? reaction.set("meanwhile", "true") : reaction);
  }
}

std::optional<XmlElement> RulePerformer::action_for(const ActionPattern& pattern, const Clause& clause,
                                                    const Match& match, Player& doer) const {
  XmlElement action{.name = pattern.name, .name_span = clause.verb_span};
  action.set("by", doer.id());
  for (const auto& [name, written] : pattern.attributes) {
    const std::vector<std::string> parts = split_at(written, '|');
    const bool is_slot = lower_case(parts[0]) != parts[0];
    const std::optional<std::string> value =
        is_slot ? referents_.value_of(parts[0], std::span(parts).subspan(1), match, doer, clause.verb_span)
                : written;
    if (!value) return std::nullopt;
    if (!value->empty()) action.set(name, *value);
  }
  for (const std::string& manner : clause.manners) {
    const std::optional<std::string> style = reading_.lexicon.meaning("walks", manner);
    if (style && is_among(action.name, "Walk Enter Exit Pass Inside Outside Come Follow"))
      action.set("style", *style);
  }
  if (is_among(action.name, "Wait Sound Show")) action.remove("by");
  if (action.name == "Show") action.set("on", blocking_.room.own_prop_at(action.text_or("on")));
  // One who only "stands" has been sitting, but not one who "stands in the rain".
  if (action.name == "Stand" && clause.phrases.empty() && !blocking_.is_opening(doer) &&
      std::ranges::all_of(clause.manners, [](const std::string& each) { return each.ends_with("ly"); }) &&
      clause.verb == "stand")
    action.remove("state");
  if (is_among(action.name, "Open Close") && action.text_or("prop") == "door" &&
      means_another_door(match, doer)) {
    if (blocking_.room.has_vehicle) return std::nullopt;
    action.set("prop", blocking_.place_near(doer.id()));
  }
  return action;
}

bool RulePerformer::means_another_door(const Match& match, const Player& doer) const {
  const Room& room = blocking_.room;
  const auto door = match.slots.find("OBJECT");
  if (door == match.slots.end() || doer.place == "door") return false;
  const std::string place = blocking_.place_near(doer.id());
  const std::optional<std::string> when = reading_.lexicon.meaning("doored", room.kind_called(place));
  return (room.has_vehicle && room.is_outdoors) ||
         (door->second->words.size() == 1 && (when == "always" || (when && place == room.last_thing)));
}

bool RulePerformer::perform_left_over(const Phrase& phrase, const VerbRule* beside, const Clause& clause) {
  const Clause alone{.phrases = {phrase}, .span = phrase.span, .verb_span = clause.verb_span};
  std::optional<Match> match = match_of_left_over(alone, beside, reading_.lexicon, blocking_.room,
                                                  subjects.empty() ? nullptr : subjects.front()->character);
  // In "reads the letter on the table", the phrase is about the one before it.
  if (match && &phrase != clause.phrases.data() && (&phrase)[-1].people.empty())
    match->slots["BEFORE"] = &phrase - 1;
  return match && (match->rule->actions[0].name == "Nothing" || perform(alone, *match));
}

void RulePerformer::act(XmlElement action, const ActionPattern& pattern, const Match& match) {
  Player& doer = *blocking_.find(action.text_or("by"));
  const std::string prop = action.text_or("prop");
  const auto thing = match.slots.find("THING");
  const bool is_of_two = thing != match.slots.end() && moves_a_thing(pattern) && handles_the_thing(pattern);
  std::optional<std::string> twin;
  if (is_of_two && (is_a_pair(*thing->second) || !thing->second->people.empty()) &&
      blocking_.room.twins.contains(prop))
    twin = blocking_.room.twins[prop];
  if (is_of_two && !twin && is_a_pair(*thing->second)) twin = referents_.another(prop, *thing->second);
  const bool is_fetched = action.text_or("state") == "true" && doer.has_left &&
                          blocking_.room.is_portable(prop) && blocking_.holder_of(prop) != &doer;
  if (is_fetched)
    reading_.diagnostics.report(
        Code::unperformed_direction, action.name_span,
        "nothing can be fetched from outside the set, so this is there from the start");
  blocking_.act(doer, action);
  if (!twin) return;
  blocking_.room.twins[prop] = *twin;
  blocking_.act(doer, action.set("prop", *twin));
}

void RulePerformer::note_thing(const XmlElement& action, const ActionPattern& pattern,
                               const Match& match) const {
  for (const auto& [name, written] : pattern.attributes) {
    const std::string slot = written.substr(0, written.find('|'));
    const std::string id = action.text_or(name);
    const bool is_handled = is_among(name, "prop with") && (slot != "TOOL" || !match.slots.contains("THING"));
    const bool is_aimed_at = is_among(name, "to at") && is_among(slot, "OBJECT PLACE THING") &&
                             blocking_.find(id) == nullptr && !match.slots.contains("THING") &&
                             blocking_.holder_of(blocking_.room.last_thing) == nullptr;
    if (id.empty() || !(is_handled || is_aimed_at)) continue;
    blocking_.room.last_thing = id;
    blocking_.room.has_lost_track = false;
  }
}

bool RulePerformer::perform_by(Player& doer, const Clause& clause, const Match& match) {
  const std::vector<ActionPattern>& patterns = match.rule->actions;
  const std::size_t before = blocking_.beats().size();
  // All are worked out first, so that none is done unless all can be, and "it" keeps one meaning.
  std::vector<std::pair<XmlElement, const ActionPattern*>> actions;
  for (const ActionPattern& pattern : patterns) {
    if (is_among(pattern.name, "Nothing Roughly")) continue;
    std::optional<XmlElement> action = action_for(pattern, clause, match, doer);
    if (!action) return false;
    actions.emplace_back(std::move(*action), &pattern);
  }
  const char* aim = unused_aim(match);
  const ActionPattern look{"Look", {{"at", aim != nullptr ? aim : ""}, {"meanwhile", "true"}}};
  if (std::optional<XmlElement> action =
          aim != nullptr ? action_for(look, clause, match, doer) : std::nullopt)
    actions.emplace_back(std::move(*action), &look);
  for (auto& [action, pattern] : actions) {
    const bool joins = &doer != subjects.front() || (is_among(clause.link, "as while") && before > 0 &&
                                                     blocking_.beats().back().text_or("by") != doer.id());
    if (joins && blocking_.beats().size() == before && before > 0) action.set("meanwhile", "true");
    if (action.value("by") != nullptr) {
      act(action, *pattern, match);
    } else {
      if (blocking_.beats().size() == before && !joins) action.remove("meanwhile");
      blocking_.add(action);
    }
    note_thing(action, *pattern, match);
  }
  if (patterns.back().name != "React") show_manner(clause, doer, blocking_.beats().size() > before);
  return true;
}

bool RulePerformer::perform(const Clause& clause, const Match& match) {
  const std::vector<ActionPattern>& patterns = match.rule->actions;
  if (subjects.empty()) {
    if (patterns[0].name == "Nothing" && clause.verb.empty()) return true;
    if (patterns.size() > 1 || patterns[0].name != "Wait" || clause.subject) return false;
    blocking_.add(XmlElement{.name = "Wait", .name_span = clause.verb_span}.set(
        "for", patterns[0].attributes[0].second));
    return true;
  }
  // Two who touch do so once.
  const bool is_mutual =
      (patterns[0].name == "Touch" || patterns[0].name == "Wait") && !match.slots.contains("PERSON");
  referents_.fellows = subjects;
  std::vector<const Phrase*> lost;
  const std::string meant = blocking_.room.last_thing;
  for (const Phrase* each : match.left_over) {
    if (!perform_left_over(*each, match.rule, clause)) lost.push_back(each);
  }
  if (!match.left_over.empty() && std::ranges::any_of(clause.phrases, refers_back))
    blocking_.room.last_thing = meant;
  for (Player* doer : std::span(subjects).first(is_mutual ? 1 : subjects.size())) {
    if (doer != subjects.front() && shares_one_thing(match)) {
      reading_.diagnostics.report(Code::unperformed_direction, clause.span,
                                  "only one can handle a thing at a time, so the first does this alone");
      break;
    }
    if (!perform_by(*doer, clause, match)) return false;
  }
  report_shortfalls(clause, match, lost);
  return true;
}

void RulePerformer::report_shortfalls(const Clause& clause, const Match& match,
                                      std::span<const Phrase* const> lost) const {
  const std::vector<ActionPattern>& patterns = match.rule->actions;
  const bool moves_things = std::ranges::all_of(
      patterns, [](const ActionPattern& each) { return moves_a_thing(each) || !handles_the_thing(each); });
  const auto thing = match.slots.find("THING");
  for (const Phrase& each : clause.phrases) {
    const std::optional<std::string> kind = blocking_.room.kind_of(each.words);
    const bool are_both_moved = moves_things && std::ranges::any_of(patterns, handles_the_thing) &&
                                thing != match.slots.end() && thing->second == &each && is_a_pair(each);
    const auto is_shown = [&](const auto& slot) { return slot.second == &each && slot.first != "ANY"; };
    if (!kind || std::ranges::none_of(match.slots, is_shown)) continue;
    if (reading_.lexicon.is("several", each.determiner) && !are_both_moved &&
        !reading_.lexicon.is("heaps", *kind))
      reading_.diagnostics.report(Code::unperformed_direction, each.span, "one thing stands for these");
    if (blocking_.room.is_rough(each.words))
      reading_.diagnostics.report(Code::unperformed_direction, each.span,
                                  fmt::format("the prop '{}' stands for this", *kind));
  }
  if (patterns.back().name == "Roughly")
    reading_.diagnostics.report(
        Code::unperformed_direction, clause.span,
        fmt::format("this cannot be performed as written, so the action '{}' stands for it",
                    lower_case(patterns.front().name)));
  for (const Phrase* each : lost) {
    if (introduced != nullptr && each->preposition == "in" &&
        reading_.characters.describe(*introduced, each->words))
      continue;
    lose_track(*each);
    reading_.diagnostics
        .report(Code::unperformed_direction, each->span, "this is left out, and the rest is performed")
        .hint("'troupe list sets' names the places of each set, and 'troupe list props' the things");
  }
}

}  // namespace troupe::screenplay

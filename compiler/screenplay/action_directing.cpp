#include <fmt/core.h>

#include "compiler/screenplay/referents.h"
#include "runtime/base/text.h"

namespace troupe::screenplay {
namespace {

bool handles_the_thing(const ActionPattern& pattern) {
  return std::ranges::any_of(pattern.attributes, [](const auto& each) {
    return is_among(each.first, "prop with") && each.second.starts_with("THING");
  });
}

bool is_a_pair(const Phrase& phrase) {
  return !phrase.words.empty() && is_among(phrase.determiner, "two both");
}

/// A door that is said to open or shut by itself, and the number of beats before that.
struct Swing {
  Span span;
  std::size_t beat = 0;
  bool opens = false;
};

class SentenceDirector {
 public:
  SentenceDirector(std::span<const Token> tokens, Player* speaker, const SceneReading& reading,
                   std::vector<Swing>& swings)
      : reading_(reading),
        blocking_(reading.blocking),
        referents_(reading),
        clauses_(clauses_of(tokens)),
        swings_(swings) {
    if (speaker != nullptr) subjects_ = {speaker};
  }

  void run() {
    // Whoever is named first also does what comes before, as in "Smiling, Nora sits".
    const auto first =
        std::ranges::find_if(clauses_, [](const Clause& each) { return each.subject.has_value(); });
    if (first != clauses_.end() && first != clauses_.begin() && subjects_.empty())
      take_subject(*first->subject);
    const Players there = blocking_.present();
    if (first == clauses_.end() && subjects_.empty() && !there.empty() && !clauses_.empty() &&
        !clauses_[0].verb.empty())
      subjects_ = {there.front()};
    for (Clause& clause : clauses_) direct(clause);
  }

 private:
  void take_subject(const Phrase& subject) {
    subjects_ = referents_.people(subject.people, nullptr);
    // "Her eyes widen" and "Sam's face falls" are about people.
    if (subject.owner && !subject.words.empty() && reading_.lexicon.is("body", subject.words.back()))
      subjects_ = referents_.people(std::array{*subject.owner}, nullptr);
    for (Player* each : subjects_ | std::views::reverse) blocking_.note_mention(*each);
  }

  void direct(Clause& clause) {
    if (describes_next(clause)) return;
    note_vehicles(clause);
    if (clause.subject) take_subject(*clause.subject);
    if (clause.subject) part_of_body_.reset();
    const bool is_description =
        clause.verb.empty() && introduced_ != nullptr && !clause.subject && describe(clause);
    for (const Phrase& phrase : clause.phrases) note_introduction(phrase);
    if (clause.subject) note_introduction(*clause.subject);
    if (clause.verb.empty() && clause.phrases.empty() && clause.particles.empty() && !clause.is_denied &&
        clause.subject)
      return;
    repeat_verb(clause);
    const bool is_of_body = clause.subject && clause.subject->people.empty() && !subjects_.empty();
    if (is_of_body) clause.phrases.push_back({.words = clause.subject->words, .span = clause.subject->span});
    if (clause.verb.empty() && clause.phrases.empty() && clause.particles.empty() && !clause.is_denied) {
      for (Player* each : subjects_) show_manner(clause, *each, false);
      return;
    }
    if (subjects_.empty() && !clause.is_denied && happen(clause)) return;
    const std::optional<Match> match = clause.is_denied ? std::nullopt : match_for(clause);
    if ((match && perform(clause, *match)) || is_description) return;
    if (clause.verb.empty() && !clause.phrases.empty() && !clause.is_denied &&
        std::ranges::all_of(clause.phrases, [&](const Phrase& each) {
          return is_trifle(each, reading_.lexicon) || perform_left_over(each, nullptr, clause);
        }))
      return;
    const bool is_at_rest = clause.verb.empty() || reading_.lexicon.is("resting", clause.verb);
    if (subjects_.empty() && !clause.is_denied && referents_.furnish(clause) && is_at_rest &&
        clause.particles.empty())
      return;
    warn(clause, match.has_value());
    if (clause.subject && !blocking_.room.kind_of(clause.subject->words)) lose_track(*clause.subject);
    for (const Phrase& phrase : clause.phrases) lose_track(phrase);
  }

  /// Tries the clause as it stands, and then other readings of it.
  std::optional<Match> match_for(Clause& clause) {
    Room& room = blocking_.room;
    const Player* doer = subjects_.empty() ? nullptr : subjects_[0];
    const auto match_of_doer = [&](const Clause& each) {
      return match_of(each, reading_.lexicon, room, doer != nullptr ? doer->character : nullptr);
    };
    // In "raises his hand, then lowers it", it is the hand.
    if (part_of_body_ && !clause.phrases.empty() && refers_back(clause.phrases[0])) {
      Clause named = clause;
      named.phrases[0].people.clear();
      std::tie(named.phrases[0].words, named.phrases[0].owner) =
          std::tie(part_of_body_->words, part_of_body_->owner);
      if (match_of_doer(named)) clause = std::move(named);
    }
    const std::optional<Match> match = match_of_doer(clause);
    for (const Phrase& each : clause.phrases) {
      if (each.preposition.empty() && each.people.empty())
        part_of_body_ = !each.words.empty() && reading_.lexicon.is("body", each.words.back())
                            ? std::optional(each)
                            : std::nullopt;
    }
    if (match && match->left_over.empty()) return match;
    // In "hands over the keys", the keys are the object.
    if (!clause.verb.empty() && !clause.phrases.empty() &&
        is_among(clause.phrases[0].preposition, "over in on")) {
      Clause phrasal = clause;
      phrasal.particles.push_back(std::exchange(phrasal.phrases[0].preposition, ""));
      if (const std::optional<Match> other = match_of_doer(phrasal);
          other && (!match || other->left_over.size() < match->left_over.size()))
        return match_of_doer(clause = std::move(phrasal));
    }
    // In "opens the fridge and puts it inside", "it" can only be what is in hand.
    if (match || doer == nullptr || doer->holds.empty() || room.last_thing.empty() ||
        room.is_portable(room.last_thing))
      return match;
    const std::string before = std::exchange(room.last_thing, doer->holds.back());
    std::optional<Match> of_held = match_of_doer(clause);
    if (!of_held) room.last_thing = before;
    return of_held;
  }

  void note_vehicles(const Clause& clause) const {
    for (const Phrase& phrase : clause.phrases) {
      blocking_.room.has_vehicle |= std::ranges::any_of(
          phrase.words, [&](const std::string& word) { return reading_.lexicon.is("vehicles", word); });
    }
  }

  /// Performs what nobody does, as in "the doorbell rings".
  bool happen(const Clause& clause) const {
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
      } else if (pattern.name == "Furnish") {
        referents_.furnish(clause);
      } else {
        blocking_.add(std::move(beat));
      }
    }
    return true;
  }

  /// After a thing that is not there, "it" may well mean that.
  void lose_track(const Phrase& phrase) const {
    const bool may_be_meant =
        phrase.preposition.empty() || phrase.preposition == "with" || phrase.preposition == "for";
    if (!may_be_meant || phrase.words.empty() || refers_back(phrase)) return;
    blocking_.room.last_thing.clear();
    blocking_.room.has_lost_track = true;
  }

  /// As in "Her son, CALLUM, comes in".
  bool describes_next(const Clause& clause) const {
    if (!clause.verb.empty() || clause.subject || clause.phrases.empty() ||
        !clause.phrases[0].preposition.empty() || &clause == &clauses_.back())
      return false;
    const std::optional<Phrase>& next = (&clause)[1].subject;
    if (!next || next->people.empty() || !next->people[0].is_new) return false;
    bool tells = false;
    for (const Phrase& phrase : clause.phrases)
      tells |= reading_.characters.describe(*next->people[0].character, phrase.words);
    return tells;
  }

  void warn(const Clause& clause, bool has_rule) const {
    const std::string why = clause.is_denied                            ? "it tells of what is not done"
                            : subjects_.empty() && !clause.verb.empty() ? "none of the characters does it"
                            : has_rule ? "it is not clear whom or what it means"
                                       : "it cannot be performed";
    Diagnostic& diagnostic = reading_.diagnostics.report(Code::unperformed_direction, clause.span,
                                                         fmt::format("this is left out: {}", why));
    if (clause.is_denied) {
      diagnostic.hint("write what is seen, such as 'hesitates' or 'looks away'");
    } else if (subjects_.empty()) {
      diagnostic.hint(
          "begin with a character's name, as in 'Sam opens the door'; one who has no lines is introduced "
          "with an age, as in 'ZED (30)'");
    } else {
      diagnostic.hint(has_rule ? "name the person or the thing"
                               : nearest_to(clause, reading_.lexicon, blocking_.room));
    }
  }

  void note_introduction(const Phrase& phrase) {
    for (const Token& person : phrase.people) introduced_ = person.is_new ? person.character : introduced_;
  }

  /// What follows a first mention says what the person is like, and is no direction.
  bool describe(const Clause& clause) const {
    std::vector<std::string> words;
    for (const Phrase& phrase : clause.phrases)
      words.insert(words.end(), phrase.words.begin(), phrase.words.end());
    const bool has_unknown_verb = !words.empty() && clause.phrases.size() > 1 &&
                                  (words[0].ends_with("s") || words[0].ends_with("ing")) &&
                                  !is_digit(words[0][0]);
    const bool tells = reading_.characters.describe(*introduced_, words);
    const bool names_a_thing = std::ranges::any_of(clause.phrases, [&](const Phrase& each) {
      return blocking_.room.kind_of(each.words) || blocking_.room.place_of(each.words);
    });
    return tells || (!has_unknown_verb && !names_a_thing && words.size() <= 4 &&
                     !(words.size() == 1 && words[0].ends_with("s") && !words[0].ends_with("ous")));
  }

  /// "Takes the cup and the book" takes both.
  void repeat_verb(Clause& clause) const {
    if (!clause.verb.empty() || clause.subject || !is_among(clause.link, ", and then")) return;
    const Clause& before = (&clause)[-1];
    // So does "looks at Sam, then at the door".
    const bool has_aim = clause.phrases.empty() ? !clause.particles.empty()
                                                : is_among(clause.phrases[0].preposition, "at to toward");
    if (has_aim && reading_.lexicon.is("aimed", before.verb)) clause.verb = before.verb;
    if (!clause.verb.empty() || clause.phrases.empty()) return;
    Phrase& thing = clause.phrases.front();
    if (before.verb.empty() || before.phrases.empty() || !thing.preposition.empty() ||
        !blocking_.room.kind_of(thing.words) || match_of(clause, reading_.lexicon, blocking_.room))
      return;
    if (before.phrases.back().preposition == "with") thing.preposition = "with";
    if (!before.phrases.back().preposition.empty() && clause.phrases.size() == 1) return;
    clause.verb = before.verb;
    clause.is_denied = before.is_denied;
    clause.particles.insert(clause.particles.end(), before.particles.begin(), before.particles.end());
  }

  void show_manner(const Clause& clause, Player& doer, bool is_meanwhile) const {
    for (const std::string& manner : clause.manners) {
      const std::optional<std::string> feeling =
          manner.ends_with("ly") ? feeling_in(std::array{manner}, reading_.lexicon) : std::nullopt;
      if (!feeling || doer.has_left) continue;
      XmlElement reaction = XmlElement{.name = "React", .name_span = clause.verb_span}
                                .set("by", doer.id())
                                .set("emotion", *feeling);
      blocking_.add(is_meanwhile ? reaction.set("meanwhile", "true") : reaction);
    }
  }

  std::optional<XmlElement> action_for(const ActionPattern& pattern, const Clause& clause, const Match& match,
                                       Player& doer) const {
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
      if (style && is_among(action.name, "Walk Enter Exit Pass Inside Come Follow"))
        action.set("style", *style);
    }
    if (is_among(action.name, "Wait Sound")) action.remove("by");
    if (is_among(action.name, "Open Close") && action.text_or("prop") == "door" &&
        means_another_door(match, doer)) {
      if (blocking_.room.has_vehicle) return std::nullopt;
      action.set("prop", blocking_.place_near(doer.id()));
    }
    return action;
  }

  /// "The door" of one who is at a car or a fridge is not the room's.
  bool means_another_door(const Match& match, const Player& doer) const {
    const Room& room = blocking_.room;
    const auto door = match.slots.find("OBJECT");
    if (door == match.slots.end() || doer.place == "door") return false;
    const std::string place = blocking_.place_near(doer.id());
    const std::optional<std::string> when = reading_.lexicon.meaning("doored", room.kind_called(place));
    return (room.has_vehicle && room.is_outdoors) ||
           (door->second->words.size() == 1 && (when == "always" || (when && place == room.last_thing)));
  }

  /// Performs a phrase such as "at the window" or "with a sigh" by a rule of its own.
  bool perform_left_over(const Phrase& phrase, const VerbRule* beside, const Clause& clause) {
    const Clause alone{.phrases = {phrase}, .span = phrase.span, .verb_span = clause.verb_span};
    const std::optional<Match> match = match_of_left_over(alone, beside, reading_.lexicon, blocking_.room);
    return match && (match->rule->actions[0].name == "Nothing" || perform(alone, *match));
  }

  /// As in "they lift the box", but not "they raise their cups".
  static bool shares_one_thing(const Match& match) {
    const auto thing = match.slots.find("THING");
    return thing != match.slots.end() && !thing->second->owner &&
           std::ranges::any_of(match.rule->actions, handles_the_thing);
  }

  /// Does an action for the second of "two cups" too.
  void act(XmlElement action, const ActionPattern& pattern, const Match& match) {
    Player& doer = *blocking_.find(action.text_or("by"));
    const std::string prop = action.text_or("prop");
    const auto thing = match.slots.find("THING");
    const bool is_of_two =
        thing != match.slots.end() && is_among(action.name, "Take Put Give") && handles_the_thing(pattern);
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

  /// What "it" means after an action: the thing that the clause names, before any that its rule brings in.
  void note_thing(const XmlElement& action, const ActionPattern& pattern, const Match& match) const {
    for (const auto& [name, written] : pattern.attributes) {
      const std::string slot = written.substr(0, written.find('|'));
      const std::string id = action.text_or(name);
      const bool is_handled =
          is_among(name, "prop with") && (slot != "TOOL" || !match.slots.contains("THING"));
      const bool is_aimed_at = is_among(name, "to at") && is_among(slot, "OBJECT PLACE THING") &&
                               blocking_.find(id) == nullptr && !match.slots.contains("THING") &&
                               blocking_.holder_of(blocking_.room.last_thing) == nullptr;
      if (id.empty() || !(is_handled || is_aimed_at)) continue;
      blocking_.room.last_thing = id;
      blocking_.room.has_lost_track = false;
    }
  }

  bool perform(const Clause& clause, const Match& match) {
    const std::vector<ActionPattern>& patterns = match.rule->actions;
    if (subjects_.empty()) {
      if (patterns[0].name == "Nothing" && clause.verb.empty()) return true;
      if (patterns.size() > 1 || patterns[0].name != "Wait" || clause.subject) return false;
      blocking_.add(XmlElement{.name = "Wait", .name_span = clause.verb_span}.set(
          "for", patterns[0].attributes[0].second));
      return true;
    }
    // Two who touch do so once.
    const bool is_mutual =
        (patterns[0].name == "Touch" || patterns[0].name == "Wait") && !match.slots.contains("PERSON");
    std::vector<const Phrase*> lost;
    const std::string meant = blocking_.room.last_thing;
    for (const Phrase* each : match.left_over) {
      if (!perform_left_over(*each, match.rule, clause)) lost.push_back(each);
    }
    if (!match.left_over.empty() && std::ranges::any_of(clause.phrases, refers_back))
      blocking_.room.last_thing = meant;
    for (Player* doer : std::span(subjects_).first(is_mutual ? 1 : subjects_.size())) {
      if (doer != subjects_.front() && shares_one_thing(match)) {
        reading_.diagnostics.report(Code::unperformed_direction, clause.span,
                                    "only one can handle a thing at a time, so the first does this alone");
        break;
      }
      const std::size_t before = blocking_.beats().size();
      // All are worked out first, so that none is done unless all can be, and "it" keeps one meaning.
      std::vector<std::pair<XmlElement, const ActionPattern*>> actions;
      for (const ActionPattern& pattern : patterns) {
        if (is_among(pattern.name, "Nothing Roughly")) continue;
        std::optional<XmlElement> action = action_for(pattern, clause, match, *doer);
        if (!action) return false;
        actions.emplace_back(std::move(*action), &pattern);
      }
      for (auto& [action, pattern] : actions) {
        const bool joins =
            doer != subjects_.front() || (is_among(clause.link, "as while") && before > 0 &&
                                          blocking_.beats().back().text_or("by") != doer->id());
        if (joins && blocking_.beats().size() == before && before > 0) action.set("meanwhile", "true");
        if (action.value("by") != nullptr) {
          act(action, *pattern, match);
        } else {
          if (blocking_.beats().size() == before && !joins) action.remove("meanwhile");
          blocking_.add(action);
        }
        note_thing(action, *pattern, match);
      }
      if (patterns.back().name != "React") show_manner(clause, *doer, blocking_.beats().size() > before);
    }
    report_shortfalls(clause, match, lost);
    return true;
  }

  void report_shortfalls(const Clause& clause, const Match& match,
                         std::span<const Phrase* const> lost) const {
    const std::vector<ActionPattern>& patterns = match.rule->actions;
    const bool moves_things = std::ranges::all_of(
        patterns, [](const ActionPattern& each) { return is_among(each.name, "Take Put Give Walk Near"); });
    for (const auto& [slot, each] : match.slots) {
      const std::optional<std::string> kind = blocking_.room.kind_of(each->words);
      if (kind && reading_.lexicon.is("several", each->determiner) &&
          !(slot == "THING" && is_a_pair(*each) && moves_things))
        reading_.diagnostics.report(Code::unperformed_direction, each->span, "one thing stands for these");
      if (kind && blocking_.room.is_rough(each->words))
        reading_.diagnostics.report(Code::unperformed_direction, each->span,
                                    fmt::format("the prop '{}' stands for this", *kind));
    }
    if (patterns.back().name == "Roughly")
      reading_.diagnostics.report(
          Code::unperformed_direction, clause.span,
          fmt::format("this cannot be performed as written, so the action '{}' stands for it",
                      lower_case(patterns.front().name)));
    for (const Phrase* each : lost) {
      if (introduced_ != nullptr && each->preposition == "in" &&
          reading_.characters.describe(*introduced_, each->words))
        continue;
      lose_track(*each);
      reading_.diagnostics
          .report(Code::unperformed_direction, each->span, "this is left out, and the rest is performed")
          .hint("'troupe list sets' names the places of each set, and 'troupe list props' the things");
    }
  }

  const SceneReading& reading_;
  Blocking& blocking_;
  Referents referents_;
  std::vector<Clause> clauses_;
  std::vector<Swing>& swings_;
  Players subjects_;
  std::optional<Phrase> part_of_body_;  ///< The last object, if it was one.
  Character* introduced_ = nullptr;
};

}  // namespace

void direct_action(const Text& action, Player* speaker, const SceneReading& reading) {
  std::vector<Swing> swings;
  for (const std::vector<Token>& sentence : tokens_of(action, reading.lexicon, reading.characters))
    SentenceDirector(sentence, speaker, reading, swings).run();
  // A door opens for whoever passes through it next, and shuts behind whoever just has.
  const std::span<const XmlElement> beats = reading.blocking.beats();
  for (const Swing& swing : swings) {
    const std::size_t beat = std::min(swing.beat, beats.size());
    const auto passes = [](const XmlElement& each) { return is_among(each.name, "Enter Exit"); };
    if (std::ranges::none_of(swing.opens ? beats.subspan(beat) : beats.first(beat).last(beat > 0 ? 1 : 0),
                             passes))
      reading.diagnostics
          .report(Code::unperformed_direction, swing.span,
                  "this is left out: a door moves only for one who passes or works it")
          .hint("say who comes in, or who opens it");
  }
}

}  // namespace troupe::screenplay

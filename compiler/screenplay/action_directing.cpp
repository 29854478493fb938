#include <fmt/core.h>

#include "compiler/screenplay/performing.h"
#include "runtime/base/text.h"

namespace troupe::screenplay {
namespace {

class SentenceDirector {
 public:
  SentenceDirector(std::span<const Token> tokens, Player* speaker, const SceneReading& reading,
                   std::vector<Swing>& swings)
      : reading_(reading),
        blocking_(reading.blocking),
        referents_(reading),
        clauses_(clauses_of(tokens)),
        performer_(reading, swings) {
    if (speaker != nullptr) performer_.subjects = {speaker};
  }

  void run() {
    join_parted_subject();
    // Whoever is named first also does what comes before, as in "Smiling, Nora sits".
    const auto first =
        std::ranges::find_if(clauses_, [](const Clause& each) { return each.subject.has_value(); });
    if (first != clauses_.end() && first != clauses_.begin() && performer_.subjects.empty())
      take_subject(*first->subject);
    const Players there = blocking_.present();
    if (first == clauses_.end() && performer_.subjects.empty() && !there.empty() && !clauses_.empty() &&
        !clauses_[0].verb.empty())
      performer_.subjects = {there.front()};
    for (Clause& clause : clauses_) direct(clause);
  }

 private:
  /// In "the phone on the desk rings", what says where parts the subject from its verb.
  void join_parted_subject() {
    if (clauses_.size() < 2) return;
    const Clause& thing = clauses_[0];
    Clause& rest = clauses_[1];
    if (!thing.verb.empty() || thing.subject || thing.phrases.size() < 2 ||
        !thing.phrases[0].preposition.empty() || !rest.link.empty() || rest.subject)
      return;
    rest.subject = thing.phrases[0];
    rest.phrases.insert(rest.phrases.end(), thing.phrases.begin() + 1, thing.phrases.end());
    rest.span.begin = thing.span.begin;
    clauses_.erase(clauses_.begin());
  }

  void take_subject(const Phrase& subject) {
    performer_.subjects = referents_.people(subject.people, nullptr);
    // "Her eyes widen" and "Sam's face falls" are about people.
    if (subject.owner && !subject.words.empty() && reading_.lexicon.is("body", subject.words.back()))
      performer_.subjects = referents_.people(std::array{*subject.owner}, nullptr);
    for (Player* each : performer_.subjects | std::views::reverse) blocking_.note_mention(*each);
  }

  void direct(Clause& clause) {
    if (describes_next(clause)) return;
    note_vehicles(clause);
    borrow_subject(clause);
    if (clause.subject)
      main_subjects_ =
          is_among(clause.link, "as while when until before after") ? performer_.subjects : Players();
    // In "Sam waits until she is gone, then sits", it is Sam who sits.
    if (!clause.subject && is_among(clause.link, "then but") && !main_subjects_.empty())
      performer_.subjects = main_subjects_;
    if (clause.subject) take_subject(*clause.subject);
    if (clause.subject) part_of_body_.reset();
    const bool is_description =
        clause.verb.empty() && performer_.introduced != nullptr && !clause.subject && describe(clause);
    for (const Phrase& phrase : clause.phrases) note_introduction(phrase);
    if (clause.subject) note_introduction(*clause.subject);
    if (clause.verb.empty() && clause.phrases.empty() && clause.particles.empty() && !clause.is_denied &&
        clause.subject)
      return;
    if (is_only_an_aim(clause)) return;
    repeat_verb(clause);
    if (is_plainly_denied(clause)) return pass_time(clause);
    const bool is_of_body = clause.subject && clause.subject->people.empty() && !performer_.subjects.empty();
    if (is_of_body)
      clause.phrases.push_back({.words = clause.subject->words,
                                .owner = Token{.character = performer_.subjects[0]->character},
                                .span = clause.subject->span});
    if (clause.verb.empty() && clause.phrases.empty() && clause.particles.empty() && !clause.is_denied) {
      for (Player* each : performer_.subjects) performer_.show_manner(clause, *each, false);
      return;
    }
    if (performer_.subjects.empty() && !clause.is_denied && performer_.happen(clause)) return;
    const std::optional<Match> match = clause.is_denied ? std::nullopt : match_for(clause);
    if ((match && performer_.perform(clause, *match)) || is_description) return;
    if (clause.verb.empty() && !clause.phrases.empty() && !clause.is_denied &&
        std::ranges::all_of(clause.phrases, [&](const Phrase& each) {
          return is_trifle(each, reading_.lexicon) || performer_.perform_left_over(each, nullptr, clause);
        }))
      return;
    const bool is_at_rest = clause.verb.empty() || reading_.lexicon.is("resting", clause.verb);
    if (performer_.subjects.empty() && !clause.is_denied && referents_.furnish(clause) && is_at_rest &&
        clause.particles.empty())
      return;
    warn(clause, match.has_value());
    if (clause.subject && !blocking_.room.kind_of(clause.subject->words))
      performer_.lose_track(*clause.subject);
    for (const Phrase& phrase : clause.phrases) performer_.lose_track(phrase);
  }

  /// Tries the clause as it stands, and then other readings of it.
  std::optional<Match> match_for(Clause& clause) {
    Room& room = blocking_.room;
    const Player* doer = performer_.subjects.empty() ? nullptr : performer_.subjects[0];
    const auto match_of_doer = [&](const Clause& each) {
      return match_of(each, reading_.lexicon, room, doer != nullptr ? doer->character : nullptr);
    };
    // In "Sam offers his hand. She shakes it", the hand is still out.
    if (!part_of_body_ && is_a_hand_out()) part_of_body_ = Phrase{.words = {"hand"}};
    // In "raises his hand, then lowers it", it is the hand.
    if (part_of_body_ && !clause.phrases.empty() && refers_back(clause.phrases[0])) {
      Clause named = clause;
      named.phrases[0].people.clear();
      std::tie(named.phrases[0].words, named.phrases[0].owner) =
          std::tie(part_of_body_->words, part_of_body_->owner);
      if (match_of_doer(named)) clause = std::move(named);
    }
    std::optional<Match> match = match_of_doer(clause);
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
    // In "holds the bottle, squinting at the label", the label is the bottle's.
    if (Clause whole = clause; !room.last_thing.empty() && name_wholes(whole)) {
      if (const std::optional<Match> other = match_of_doer(whole); other && other->left_over.empty())
        return match_of_doer(clause = std::move(whole));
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

  /// In "Sam finds her crying" and "gets it going", the object of one verb is the subject of the next.
  void borrow_subject(Clause& clause) const {
    if (&clause == clauses_.data() || clause.subject || !clause.link.empty() || clause.verb.empty()) return;
    const Clause& before = (&clause)[-1];
    if (reading_.lexicon.is("finding", before.verb) && !before.phrases.empty() &&
        before.phrases.back().preposition.empty())
      clause.subject = before.phrases.back();
  }

  bool is_a_hand_out() const {
    for (const XmlElement& beat : blocking_.beats() | std::views::reverse) {
      if (!is_among(beat.name, "Wait Look React Line")) return beat.text_or("name") == "handshake";
    }
    return false;
  }

  /// Puts "it" for a part of a thing that is named alone. False if there is none.
  bool name_wholes(Clause& clause) const {
    const auto part = std::ranges::find_if(clause.phrases, [&](const Phrase& each) {
      return each.words.size() == 1 && reading_.lexicon.is("parts", each.words[0]) &&
             !blocking_.room.kind_of(each.words) && !blocking_.room.place_of(each.words);
    });
    if (part != clause.phrases.end()) part->words = {"it"};
    return part != clause.phrases.end();
  }

  /// What "does not" happen needs no showing, unless it is the end of something or has been done already.
  bool is_plainly_denied(const Clause& clause) const {
    const std::span<const XmlElement> beats = blocking_.beats();
    const bool was_given =
        !beats.empty() && beats.back().name == "Give" && reading_.lexicon.is("accepting", clause.verb);
    return !clause.negations.empty() && !was_given && !reading_.lexicon.is("ceasing", clause.verb) &&
           (!clause.verb.empty() || !clause.phrases.empty()) &&
           std::ranges::all_of(clause.negations,
                               [&](const std::string& each) { return reading_.lexicon.is("denials", each); });
  }

  /// A sentence that only says what is not done is a moment in which it might have been.
  void pass_time(const Clause& clause) const {
    if (clauses_.size() == 1)
      blocking_.add(XmlElement{.name = "Wait", .name_span = clause.verb_span}.set("for", "1s"));
  }

  /// There is nothing to see of what one "leaves to fetch", or "waits for her to finish".
  bool is_only_an_aim(const Clause& clause) const {
    if (clause.link != "to" || performer_.subjects.empty()) return false;
    const std::vector<Phrase>& before = (&clause)[-1].phrases;
    return performer_.subjects[0]->has_left ||
           (!before.empty() && before.back().preposition == "for" && !before.back().people.empty());
  }

  void note_vehicles(const Clause& clause) const {
    for (const Phrase& phrase : clause.phrases) {
      blocking_.room.has_vehicle |= std::ranges::any_of(
          phrase.words, [&](const std::string& word) { return reading_.lexicon.is("vehicles", word); });
    }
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
    const std::string why = clause.is_denied ? "it tells of what is not done"
                            : performer_.subjects.empty() && !clause.verb.empty()
                                ? "none of the characters does it"
                            : has_rule ? "it is not clear whom or what it means"
                                       : "it cannot be performed";
    Diagnostic& diagnostic = reading_.diagnostics.report(Code::unperformed_direction, clause.span,
                                                         fmt::format("this is left out: {}", why));
    if (clause.is_denied) {
      diagnostic.hint("write what is seen, such as 'hesitates' or 'looks away'");
    } else if (performer_.subjects.empty()) {
      diagnostic.hint(
          "begin with a character's name, as in 'Sam opens the door'; one who has no lines is introduced "
          "with an age, as in 'ZED (30)'");
    } else {
      diagnostic.hint(has_rule ? "name the person or the thing"
                               : nearest_to(clause, reading_.lexicon, blocking_.room));
    }
  }

  void note_introduction(const Phrase& phrase) {
    for (const Token& person : phrase.people)
      performer_.introduced = person.is_new ? person.character : performer_.introduced;
  }

  /// What follows a first mention says what the person is like, and is no direction.
  bool describe(const Clause& clause) const {
    std::vector<std::string> words;
    for (const Phrase& phrase : clause.phrases)
      words.insert(words.end(), phrase.words.begin(), phrase.words.end());
    const bool has_unknown_verb = !words.empty() && clause.phrases.size() > 1 &&
                                  (words[0].ends_with("s") || words[0].ends_with("ing")) &&
                                  !is_digit(words[0][0]);
    const bool tells = reading_.characters.describe(*performer_.introduced, words);
    const bool names_a_thing = std::ranges::any_of(clause.phrases, [&](const Phrase& each) {
      return blocking_.room.kind_of(each.words) || blocking_.room.place_of(each.words);
    });
    return tells || (!has_unknown_verb && !names_a_thing && words.size() <= 4 &&
                     !(words.size() == 1 && words[0].ends_with("s") && !words[0].ends_with("ous")));
  }

  /// "Takes the cup and the book" takes both.
  void repeat_verb(Clause& clause) const {
    if (!clause.verb.empty() || clause.subject || &clause == clauses_.data() ||
        !is_among(clause.link, ", and then"))
      return;
    const Clause& before = (&clause)[-1];
    if (clause.phrases.empty() && clause.particles.empty() &&
        std::ranges::count(clause.manners, "again") > 0) {
      std::tie(clause.verb, clause.phrases, clause.particles) =
          std::tie(before.verb, before.phrases, before.particles);
      return;
    }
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

  const SceneReading& reading_;
  Blocking& blocking_;
  Referents referents_;
  std::vector<Clause> clauses_;
  RulePerformer performer_;
  Players main_subjects_;               ///< Of the main clause, after one such as "until she is gone".
  std::optional<Phrase> part_of_body_;  ///< The last object, if it was one.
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

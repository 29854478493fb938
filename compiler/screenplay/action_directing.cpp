#include <fmt/core.h>

#include "compiler/screenplay/referents.h"
#include "runtime/base/text.h"

namespace troupe::screenplay {
namespace {

/// False for another's, as in "Nora peers over his shoulder".
bool may_own(const Token& owner, const Character& character) {
  if (owner.character != nullptr) return owner.character == &character;
  return character.gender() != (owner.word == "he" ? "female" : owner.word == "she" ? "male" : "none");
}

class SentenceDirector {
 public:
  SentenceDirector(std::span<const Token> tokens, Player* speaker, const SceneReading& reading)
      : reading_(reading), blocking_(reading.blocking), referents_(reading), clauses_(clauses_of(tokens)) {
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
    if (clause.subject) take_subject(*clause.subject);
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
    const std::optional<Match> match =
        clause.is_denied ? std::nullopt : match_of(clause, reading_.lexicon, blocking_.room);
    if ((match && perform(clause, *match)) || is_description) return;
    if (clause.verb.empty() && !clause.phrases.empty() &&
        std::ranges::all_of(clause.phrases,
                            [&](const Phrase& each) { return is_trifle(each, reading_.lexicon); }))
      return;
    const bool is_at_rest = clause.verb.empty() || reading_.lexicon.is("resting", clause.verb);
    if (subjects_.empty() && !clause.is_denied && referents_.furnish(clause) && is_at_rest) return;
    warn(clause, match.has_value());
    if (clause.subject) lose_track(*clause.subject);
    for (const Phrase& phrase : clause.phrases) lose_track(phrase);
  }

  /// After a thing that is not there, "it" may well mean that.
  void lose_track(const Phrase& phrase) const {
    const bool may_be_meant =
        phrase.preposition.empty() || phrase.preposition == "with" || phrase.preposition == "for";
    if (!may_be_meant || phrase.words.empty() || refers_back(phrase)) return;
    blocking_.last_thing.clear();
    blocking_.has_lost_track = true;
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
    return tells || (!has_unknown_verb && words.size() <= 4 &&
                     !(words.size() == 1 && words[0].ends_with("s") && !words[0].ends_with("ous")));
  }

  /// "Takes the cup and the book" takes both.
  void repeat_verb(Clause& clause) const {
    if (!clause.verb.empty() || clause.subject || &clause == clauses_.data() || clause.phrases.empty())
      return;
    const Clause& before = (&clause)[-1];
    const auto is_thing = [&](const Phrase& phrase) {
      return phrase.preposition.empty() && blocking_.room.kind_of(phrase.words);
    };
    if (before.verb.empty() || before.phrases.empty() || !is_thing(before.phrases.back()) ||
        !is_thing(clause.phrases.front()) || match_of(clause, reading_.lexicon, blocking_.room))
      return;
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
      if (style &&
          (action.name == "Walk" || action.name == "Enter" || action.name == "Exit" || action.name == "Pass"))
        action.set("style", *style);
    }
    if (action.name == "Wait") action.remove("by");
    return action;
  }

  bool perform(const Clause& clause, const Match& match) {
    const std::vector<ActionPattern>& patterns = match.rule->actions;
    if (subjects_.empty()) {
      if (patterns.size() > 1 || patterns[0].name != "Wait" || clause.subject) return false;
      blocking_.add(XmlElement{.name = "Wait", .name_span = clause.verb_span}.set(
          "for", patterns[0].attributes[0].second));
      return true;
    }
    const auto needs_partner = [](const ActionPattern& each) {
      return std::ranges::count(each.attributes, "PERSON", [](const auto& pair) { return pair.second; }) > 0;
    };
    const bool has_partner = std::ranges::any_of(patterns, needs_partner);
    if (match.owner && !has_partner && !may_own(*match.owner, *subjects_[0]->character)) return false;
    // Two who touch do so once.
    const bool is_mutual =
        (patterns[0].name == "Touch" || patterns[0].name == "Wait") && !match.slots.contains("PERSON");
    for (Player* doer : std::span(subjects_).first(is_mutual ? 1 : subjects_.size())) {
      const std::size_t before = blocking_.beats().size();
      for (const Phrase* each : match.left_over) bring(*each, *doer, clause);
      for (const ActionPattern& pattern : patterns) {
        if (pattern.name == "Nothing" || pattern.name == "Roughly") continue;
        std::optional<XmlElement> action = action_for(pattern, clause, match, *doer);
        if (!action) return false;
        const bool joins =
            doer != subjects_.front() ||
            (clause.is_meanwhile && before > 0 && blocking_.beats().back().text_or("by") != doer->id());
        if (joins && blocking_.beats().size() == before && before > 0) action->set("meanwhile", "true");
        blocking_.act(*doer, std::move(*action));
      }
      if (patterns.back().name != "React") show_manner(clause, *doer, blocking_.beats().size() > before);
    }
    report_shortfalls(clause, match);
    return true;
  }

  void report_shortfalls(const Clause& clause, const Match& match) const {
    const std::vector<ActionPattern>& patterns = match.rule->actions;
    for (const Phrase& each : clause.phrases) {
      if (reading_.lexicon.is("several", each.determiner) && blocking_.room.kind_of(each.words))
        reading_.diagnostics.report(Code::unperformed_direction, each.span, "one thing stands for these");
    }
    if (patterns.back().name == "Roughly")
      reading_.diagnostics.report(
          Code::unperformed_direction, clause.span,
          fmt::format("this cannot be performed as written, so the action '{}' stands for it",
                      lower_case(patterns.front().name)));
    for (const Phrase* each : match.left_over) {
      if (is_brought(*each, match) || (introduced_ != nullptr && each->preposition == "in" &&
                                       reading_.characters.describe(*introduced_, each->words)))
        continue;
      lose_track(*each);
      reading_.diagnostics
          .report(Code::unperformed_direction, each->span, "this is left out, and the rest is performed")
          .hint("'troupe list sets' names the places of each set, and 'troupe list props' the things");
    }
  }

  bool is_brought(const Phrase& phrase, const Match& match) const {
    const std::optional<std::string> kind = blocking_.room.kind_of(phrase.words);
    return phrase.preposition == "with" && kind && !blocking_.room.is_furniture(*kind) &&
           !match.slots.contains("THING");
  }

  /// One who enters with a tray has it in hand.
  void bring(const Phrase& phrase, Player& doer, const Clause& clause) const {
    if (!is_brought(phrase, {}) || std::ranges::any_of(clause.phrases, [](const Phrase& each) {
          return each.preposition.empty() && each.people.empty();
        }))
      return;
    const Match held{.slots = {{"THING", &phrase}}};
    if (std::optional<XmlElement> take =
            action_for({"Take", {{"prop", "THING"}, {"state", "true"}}}, clause, held, doer))
      blocking_.act(doer, std::move(*take));
  }

  const SceneReading& reading_;
  Blocking& blocking_;
  Referents referents_;
  std::vector<Clause> clauses_;
  Players subjects_;
  Character* introduced_ = nullptr;
};

}  // namespace

void direct_action(const Text& action, Player* speaker, const SceneReading& reading) {
  for (const std::vector<Token>& sentence : tokens_of(action, reading.lexicon, reading.characters))
    SentenceDirector(sentence, speaker, reading).run();
}

}  // namespace troupe::screenplay

#include "compiler/screenplay/matching.h"

#include <fmt/format.h>

#include "runtime/base/text.h"

namespace troupe::screenplay {
namespace {

bool has_word(std::span<const std::string> words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

bool has_listed_word(const Complement& complement, const Phrase& phrase) {
  return !phrase.words.empty() &&
         (has_word(complement.words, phrase.words.back()) ||
          has_word(complement.words, *(std::ranges::find(phrase.words | std::views::drop(1), "of") - 1)));
}

/// False where the rule is for the doer's own body and the clause names another's, as in "Nora rubs his arm".
bool suits(const Match& match, const Character& doer) {
  const auto needs_partner = [](const ActionPattern& each) {
    return std::ranges::any_of(each.attributes,
                               [](const auto& pair) { return pair.second.starts_with("PERSON"); });
  };
  if (match.owner && match.owner->character == &doer &&
      std::ranges::count(match.rule->actions, "Touch", &ActionPattern::name) > 0)
    return false;
  if (!match.owner || std::ranges::any_of(match.rule->actions, needs_partner)) return true;
  if (match.owner->character != nullptr) return match.owner->character == &doer;
  return doer.gender() != (match.owner->word == "he"    ? "female"
                           : match.owner->word == "she" ? "male"
                                                        : "none");
}

class RuleFitter {
 public:
  RuleFitter(const Clause& clause, const Lexicon& lexicon, const Room& room)
      : clause_(clause), lexicon_(lexicon), room_(room) {}

  std::optional<Match> fit(const VerbRule& rule) const {
    Match match{&rule};
    for (const Phrase& phrase : clause_.phrases) match.left_over.push_back(&phrase);
    std::vector<std::string> particles = clause_.particles;
    for (const Complement& complement : rule.complements) {
      const auto found =
          std::ranges::find_if(match.left_over, [&](const Phrase* each) { return fits(complement, *each); });
      if (found != match.left_over.end()) {
        const bool is_listed = has_listed_word(complement, **found);
        if (!is_listed) match.slots[complement.slot] = *found;
        if (is_listed && (*found)->owner) match.owner = (*found)->owner;
        match.left_over.erase(found);
      } else if (std::erase_if(particles,
                               [&](const std::string& each) {
                                 return complement.prepositions.empty() && has_word(complement.words, each);
                               }) == 0 &&
                 !complement.is_optional && !names_a_manner(complement)) {
        return std::nullopt;
      }
    }
    if (const auto thing = match.slots.find("THING");
        thing != match.slots.end() && is_worn(*thing->second) && is_made_with_it(rule))
      return std::nullopt;
    match.trifles = particles.size() + std::erase_if(match.left_over, [&](const Phrase* each) {
                      return is_trifle(*each, lexicon_);
                    });
    // An object or a particle that the rule does not know may well turn the verb into another.
    const bool changes_sense =
        std::ranges::any_of(match.left_over,
                            [](const Phrase* each) {
                              return each->preposition.empty() || each->preposition == Lexicon::subject;
                            }) ||
        std::ranges::any_of(particles,
                            [&](const std::string& each) { return !lexicon_.is("trifles", each); });
    return changes_sense ? std::nullopt : std::optional(match);
  }

 private:
  /// "Her hat" is on her head, unless it has been seen off it.
  bool is_worn(const Phrase& phrase) const {
    const std::string kind = room_.kind_of(phrase.words).value_or("");
    const auto is_one = [&](const XmlElement& each) { return each.text_or("kind") == kind; };
    return phrase.owner && lexicon_.is("worn", kind) && std::ranges::none_of(room_.props, is_one);
  }

  static bool is_made_with_it(const VerbRule& rule) {
    return std::ranges::any_of(rule.actions, [](const ActionPattern& action) {
      return std::ranges::count(action.attributes, std::pair<std::string, std::string>("with", "THING")) > 0;
    });
  }

  bool names_a_manner(const Complement& complement) const {
    return complement.prepositions.empty() &&
           std::ranges::find_first_of(clause_.manners, complement.words) != clause_.manners.end();
  }

  bool fits(const Complement& complement, const Phrase& phrase) const {
    if (complement.prepositions.empty() ? !phrase.preposition.empty()
                                        : !has_word(complement.prepositions, phrase.preposition))
      return false;
    const std::string& slot = complement.slot;
    if (has_listed_word(complement, phrase)) return true;
    if (slot.empty()) return false;
    if (slot == "ANY")
      return phrase.people.empty() && !phrase.words.front().empty() &&
             !lexicon_.is("body", phrase.words.back());
    if (slot == "TEXT")
      return phrase.people.empty() && phrase.determiner.empty() && !phrase.owner &&
             (phrase.words.front() == "\"" || is_in_capitals(text_of(phrase.span)));
    if (!complement.kinds.empty()) return is_of_kind(complement, phrase);
    if (!phrase.people.empty() &&
        (is_among(slot, "PERSON PLACE") || (slot == "SEAT" && phrase.preposition != "on")))
      return true;
    if (!phrase.people.empty() && !refers_back(phrase)) return false;
    if (slot == "PERSON") return false;
    if (slot == "FEELING") return feeling_in(phrase.words, lexicon_).has_value() && phrase.words.size() == 1;
    const std::optional<std::string> kind = room_.kind_of(phrase.words);
    const bool is_held = slot == "THING" || slot == "TOOL";
    if (refers_back(phrase))
      return room_.last_thing.empty() || !is_held ||
             !(room_.is_furniture(room_.kind_called(room_.last_thing)) || room_.find_place(room_.last_thing));
    if (!is_held && is_worn(phrase)) return false;
    if (kind && (is_held ? !room_.is_furniture(*kind) : slot != "SEAT" || room_.is_furniture(*kind)))
      return true;
    return !is_held && (room_.place_of(phrase.words) || room_.fitting_of(phrase.words) != nullptr);
  }

  bool is_of_kind(const Complement& complement, const Phrase& phrase) const {
    if (refers_back(phrase)) return has_word(complement.kinds, room_.kind_called(room_.last_thing));
    const Obstacle* fitting = room_.fitting_of(phrase.words);
    return has_word(complement.kinds, room_.kind_of(phrase.words).value_or("")) ||
           has_word(complement.kinds, room_.kind_called(room_.place_of(phrase.words).value_or(""))) ||
           (fitting != nullptr && has_word(complement.kinds, fitting->name));
  }

  const Clause& clause_;
  const Lexicon& lexicon_;
  const Room& room_;
};

std::string example_of(const Complement& complement) {
  const std::map<std::string, std::string> examples = {
      {"PERSON", "Sam"},      {"THING", "the cup"},  {"OBJECT", "the door"},
      {"PLACE", "the table"}, {"SEAT", "the chair"}, {"FEELING", "worried"},
      {"TOOL", "a cloth"},    {"TEXT", "WELCOME"},   {"ANY", "something"}};
  const std::string what = !complement.kinds.empty() ? complement.kinds.front()
                           : complement.slot.empty() ? complement.words.front()
                                                     : examples.at(complement.slot);
  return complement.prepositions.empty() ? what : complement.prepositions.front() + " " + what;
}

}  // namespace

bool refers_back(const Phrase& phrase) {
  return (phrase.words.size() > 1 && phrase.words.back() == "one") ||
         (phrase.words.size() == 1 && (is_among(phrase.words[0], "it one") ||
                                       (phrase.words[0] == "other" && phrase.determiner == "the"))) ||
         (phrase.people.size() == 1 && lower_case(text_of(phrase.people[0].span)) == "them");
}

bool is_trifle(const Phrase& phrase, const Lexicon& lexicon) {
  if (phrase.preposition == "without") return true;
  const std::optional<std::string> after =
      phrase.words.empty() ? std::nullopt : lexicon.meaning("trifles", phrase.words.back());
  return after && (after == "yes" || is_among(phrase.preposition, *after));
}

std::optional<std::string> feeling_in(std::span<const std::string> words, const Lexicon& lexicon) {
  if (words.empty()) return std::nullopt;
  const std::string& word = words.back();
  std::optional<std::string> found = lexicon.meaning("expressions", word);
  if (!found && word.ends_with("ly")) found = lexicon.meaning("expressions", word.substr(0, word.size() - 2));
  if (!found && word.ends_with("ily"))
    found = lexicon.meaning("expressions", word.substr(0, word.size() - 3) + "y");
  return found;
}

std::optional<Match> match_of(const Clause& clause, const Lexicon& lexicon, const Room& room,
                              const Character* doer) {
  std::optional<Match> best;
  for (const VerbRule* rule :
       lexicon.rules_for(clause.verb.empty() ? std::string(Lexicon::no_verb) : clause.verb)) {
    std::optional<Match> match = RuleFitter(clause, lexicon, room).fit(*rule);
    if (match && doer != nullptr && !suits(*match, *doer)) continue;
    if (match && (!best || std::pair(match->left_over.size(), match->trifles) <
                               std::pair(best->left_over.size(), best->trifles)))
      best = std::move(match);
  }
  return best && best->rule->actions.front().name != "Cannot" ? best : std::nullopt;
}

std::optional<Match> match_of_left_over(const Clause& alone, const VerbRule* beside, const Lexicon& lexicon,
                                        const Room& room, const Character* doer) {
  std::vector<std::string> verbs;
  for (const ActionPattern& action :
       beside != nullptr ? std::span(beside->actions) : std::span<const ActionPattern>())
    verbs.push_back(std::string(Lexicon::left_over) + action.name);
  verbs.emplace_back(Lexicon::left_over);
  for (const std::string& verb : verbs) {
    for (const VerbRule* rule : lexicon.rules_for(verb)) {
      std::optional<Match> match = RuleFitter(alone, lexicon, room).fit(*rule);
      if (match && match->left_over.empty() && (doer == nullptr || suits(*match, *doer)))
        return rule->actions.front().name != "Cannot" ? match : std::nullopt;
    }
  }
  return std::nullopt;
}

std::string nearest_to(const Clause& clause, const Lexicon& lexicon, const Room& room) {
  constexpr std::size_t most_examples = 3;
  if (clause.verb.empty()) {
    const std::optional<std::string> near = clause.phrases.empty() || clause.phrases[0].words.empty()
                                                ? std::nullopt
                                                : nearest_name(clause.phrases[0].words[0], lexicon.verbs());
    return near && clause.subject ? fmt::format("the nearest verb that can is '{}'", *near)
                                  : "people can enter, leave, walk, sit, look, point, gesture, show a "
                                    "feeling, touch, and take, use, put or give a thing";
  }
  for (const Phrase& phrase : clause.phrases) {
    if (phrase.words.empty() || refers_back(phrase) || room.kind_of(phrase.words) ||
        room.place_of(phrase.words))
      continue;
    if (const std::optional<std::string> near =
            nearest_name(phrase.words.back(), lexicon.library_names("props")))
      return fmt::format("there is no '{}'; the nearest thing that there is is '{}'", phrase.words.back(),
                         *near);
  }
  std::vector<std::string> examples;
  for (const VerbRule* rule : lexicon.rules_for(clause.verb)) {
    std::string example = clause.verb;
    for (const Complement& each : rule->complements)
      example += each.is_optional ? "" : " " + example_of(each);
    if (rule->actions.front().name != "Cannot" && example.find(Lexicon::subject) == std::string::npos &&
        examples.size() < most_examples && !has_word(examples, "'" + example + "'"))
      examples.push_back("'" + example + "'");
  }
  return fmt::format("the nearest that can is {}; 'troupe list props' names the things that there are",
                     list_words(examples));
}

}  // namespace troupe::screenplay

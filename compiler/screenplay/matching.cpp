#include "compiler/screenplay/matching.h"

#include <fmt/format.h>

#include "runtime/base/text.h"

namespace troupe::screenplay {
namespace {

bool has_word(std::span<const std::string> words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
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
        if (!complement.slot.empty()) match.slots[complement.slot] = *found;
        if (complement.slot.empty() && (*found)->owner) match.owner = (*found)->owner;
        match.left_over.erase(found);
      } else if (std::erase_if(particles,
                               [&](const std::string& each) {
                                 return complement.prepositions.empty() && has_word(complement.words, each);
                               }) == 0 &&
                 !complement.is_optional) {
        return std::nullopt;
      }
    }
    std::erase_if(match.left_over, [&](const Phrase* each) { return is_trifle(*each, lexicon_); });
    // An object or a particle that the rule does not know may well turn the verb into another.
    const bool changes_sense =
        std::ranges::any_of(match.left_over, [](const Phrase* each) { return each->preposition.empty(); }) ||
        std::ranges::any_of(particles,
                            [&](const std::string& each) { return !lexicon_.is("trifles", each); });
    return changes_sense ? std::nullopt : std::optional(match);
  }

 private:
  bool fits(const Complement& complement, const Phrase& phrase) const {
    if (complement.prepositions.empty() ? !phrase.preposition.empty()
                                        : !has_word(complement.prepositions, phrase.preposition))
      return false;
    const std::string& slot = complement.slot;
    if (slot.empty())
      return !phrase.words.empty() &&
             (has_word(complement.words, phrase.words.back()) ||
              has_word(complement.words, *(std::ranges::find(phrase.words | std::views::drop(1), "of") - 1)));
    if (!phrase.people.empty())
      return slot == "PERSON" || slot == "PLACE" || (slot == "SEAT" && phrase.preposition != "on") ||
             (slot != "FEELING" && refers_back(phrase));
    if (slot == "PERSON") return false;
    if (slot == "FEELING") return feeling_in(phrase.words, lexicon_).has_value() && phrase.words.size() == 1;
    const std::optional<std::string> kind = room_.kind_of(phrase.words);
    if (refers_back(phrase) || (kind && (slot == "THING" ? !room_.is_furniture(*kind)
                                                         : slot != "SEAT" || room_.is_furniture(*kind))))
      return true;
    return slot != "THING" && room_.place_of(phrase.words);
  }

  const Clause& clause_;
  const Lexicon& lexicon_;
  const Room& room_;
};

std::string example_of(const Complement& complement) {
  const std::map<std::string, std::string> examples = {{"PERSON", "Sam"},      {"THING", "the cup"},
                                                       {"OBJECT", "the door"}, {"PLACE", "the table"},
                                                       {"SEAT", "the chair"},  {"FEELING", "worried"}};
  const std::string what = complement.slot.empty() ? complement.words.front() : examples.at(complement.slot);
  return complement.prepositions.empty() ? what : complement.prepositions.front() + " " + what;
}

}  // namespace

bool refers_back(const Phrase& phrase) {
  return (phrase.words.size() == 1 && (phrase.words[0] == "it" || phrase.words[0] == "one")) ||
         (phrase.people.size() == 1 && lower_case(text_of(phrase.people[0].span)) == "them");
}

bool is_trifle(const Phrase& phrase, const Lexicon& lexicon) {
  return phrase.preposition == "without" ||
         (!phrase.words.empty() && lexicon.is("trifles", phrase.words.back()));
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

std::optional<Match> match_of(const Clause& clause, const Lexicon& lexicon, const Room& room) {
  std::optional<Match> best;
  for (const VerbRule& rule :
       lexicon.rules_for(clause.verb.empty() ? std::string(Lexicon::no_verb) : clause.verb)) {
    std::optional<Match> match = RuleFitter(clause, lexicon, room).fit(rule);
    if (match && (!best || match->left_over.size() < best->left_over.size())) best = std::move(match);
  }
  return best && best->rule->actions.front().name != "Cannot" ? best : std::nullopt;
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
  for (const VerbRule& rule : lexicon.rules_for(clause.verb)) {
    std::string example = clause.verb;
    for (const Complement& each : rule.complements) example += each.is_optional ? "" : " " + example_of(each);
    if (rule.actions.front().name != "Cannot" && examples.size() < most_examples &&
        !has_word(examples, "'" + example + "'"))
      examples.push_back("'" + example + "'");
  }
  return fmt::format("the nearest that can is {}; 'troupe list props' names the things that there are",
                     list_words(examples));
}

}  // namespace troupe::screenplay

#include "compiler/screenplay/tokens.h"

#include "compiler/screenplay/idioms.h"

namespace troupe::screenplay {
namespace {

/// Gives the words of one sentence their classes, from the first to the last.
class Classifier {
 public:
  Classifier(std::span<const Written> words, const Lexicon& lexicon, Characters& characters)
      : words_(words), lexicon_(lexicon), characters_(characters) {}

  std::vector<Token> run() {
    while (at_ < words_.size()) {
      // "The edge of the bed" is one noun.
      const bool follows_of = last_kind() == WordClass::word && tokens_.back().word == "of";
      if (follows_of && is_plain_word(at_ + 1) &&
          (class_at(at_) == "determiner" || lexicon_.is("pronouns", words_[at_].word)))
        ++at_;
      if (!take_person() && !take_verb()) take_other();
    }
    return std::move(tokens_);
  }

 private:
  static constexpr std::size_t longest_phrase = 4;

  std::string class_at(std::size_t at) const {
    return at < words_.size() ? lexicon_.meaning("class", words_[at].word).value_or("") : "link";
  }
  bool is_adverb_at(std::size_t at) const { return is_adverb(words_[at].word, lexicon_); }
  bool is_plain_word(std::size_t at) const {
    return at < words_.size() && !words_[at].is_mark() && class_at(at).empty() && !is_adverb_at(at);
  }
  /// As in "her keys", but not "pats her on the arm".
  bool is_owned_at(std::size_t at) const {
    const bool is_a_back =
        at < words_.size() && words_[at].word == "back" && last_kind() == WordClass::preposition;
    return is_a_back || is_adjective_at(at) ||
           (is_plain_word(at) && !lexicon_.is("prepositions", words_[at].word));
  }
  /// As are "left" and "open" in "her left hand" and "an old open book".
  bool is_adjective_at(std::size_t at) const {
    const KnownVerb* verb = verb_at(at + 1).first;
    return is_plain_word(at + 1) && lexicon_.is("adjectives", words_[at].word) &&
           !words_[at + 1].is_capital() && !lexicon_.is("prepositions", words_[at + 1].word) &&
           !lexicon_.is("pronouns", words_[at + 1].word) &&
           (verb == nullptr || verb->form != VerbForm::participle);
  }
  WordClass last_kind() const { return tokens_.empty() ? WordClass::link : tokens_.back().kind; }
  std::span<const Token> clause() const { return std::span(tokens_).subspan(clause_start_); }
  bool clause_has(WordClass kind) const { return std::ranges::count(clause(), kind, &Token::kind) > 0; }

  void add(WordClass kind, std::string word, std::size_t count) {
    const Span span = covering(words_[at_].span, words_[std::max(at_ + count, at_ + 1) - 1].span);
    tokens_.push_back({kind, std::move(word), span});
    at_ += count;
    if (kind == WordClass::link) clause_start_ = tokens_.size();
  }

  /// The longest that begins there, and the number of its words.
  std::pair<const KnownVerb*, std::size_t> verb_at(std::size_t at) const {
    std::pair<const KnownVerb*, std::size_t> found;
    std::string phrase;
    for (std::size_t count = 1; count <= longest_phrase && at + count <= words_.size(); ++count) {
      phrase += (count > 1 ? " " : "") + words_[at + count - 1].word;
      if (const KnownVerb* verb = lexicon_.verb(phrase)) found = {verb, count};
    }
    return found;
  }

  bool acts_at(std::size_t at) const {
    while (at < words_.size() && !words_[at].is_mark() && !is_plain_word(at) &&
           (class_at(at) == "manner" || class_at(at).empty()))
      ++at;
    const KnownVerb* verb = verb_at(at).first;
    return verb != nullptr && verb->form == VerbForm::singular;
  }

  /// As do "40s" and "a young nurse", up to the next mark.
  bool describes_a_person(std::size_t at) const {
    if (at < words_.size() && is_digit(words_[at].word[0])) return true;
    while (at + 1 < words_.size() && !words_[at + 1].is_mark() &&
           !lexicon_.is("prepositions", words_[at + 1].word))
      ++at;
    return at < words_.size() &&
           (lexicon_.is("roles", words_[at].word) ||
            lexicon_.meaning("people", words_[at].word).value_or("").starts_with("age"));
  }

  /// Somebody who has no lines is known by a first name, by a word for a person, or by an age; or else by
  /// a name in capitals and doing what no thing does.
  std::size_t newcomer_length() const {
    std::size_t count = 0;
    const bool shouts = is_in_capitals(words_[at_].text);
    while (count < longest_phrase && is_plain_word(at_ + count) && words_[at_ + count].is_capital() &&
           is_in_capitals(words_[at_ + count].text) == shouts && (count == 0 || !acts_at(at_ + count)))
      ++count;
    // An idiom may have put together words that are no one name.
    for (std::size_t i = 1; i < count; ++i) {
      if (words_[at_ + i].span.begin < words_[at_ + i - 1].span.end) count = i;
    }
    const bool is_led = std::ranges::any_of(clause(), [](const Token& each) {
      return each.kind == WordClass::determiner || each.kind == WordClass::owner;
    });
    if (count == 0)
      return is_led && !clause_has(WordClass::verb) && lexicon_.is("roles", words_[at_].word) &&
                     acts_at(at_ + 1)
                 ? 1
                 : 0;
    const std::string& first = words_[at_].word;
    const std::size_t next = at_ + count;
    const bool has_age = next < words_.size() && words_[next].is_mark() && describes_a_person(next + 1);
    const bool is_named =
        lexicon_.is("names", first) && (!is_led || shouts) && (shouts || !lexicon_.is("everyday", first));
    const bool acts_as_a_person =
        shouts && !is_led && clause().empty() && acts_at(next) && verb_at(next).first != nullptr &&
        !lexicon_.is("impersonal", verb_at(next).first->verb) && verb_at(at_).first == nullptr &&
        !lexicon_.meaning("props", first) && !lexicon_.is("nobody", first);
    return is_named || (has_age && shouts) || (lexicon_.is("titles", first) && count > 1) ||
                   lexicon_.is("roles", words_[next - 1].word) || acts_as_a_person
               ? count
               : 0;
  }

  std::pair<Character*, std::size_t> character_at(std::size_t at) const {
    std::pair<Character*, std::size_t> found;
    std::vector<std::string> name;
    for (std::size_t i = at; i < words_.size() && name.size() < longest_phrase && !words_[i].is_mark(); ++i) {
      name.push_back(words_[i].word);
      if (Character* character = characters_.find(name)) found = {character, name.size()};
    }
    // "Her father, GORDON" is someone new, whoever was a father before.
    const bool leads_to_name =
        at + 2 < words_.size() && is_in_capitals(words_[at + (words_[at + 1].is_mark() ? 2 : 1)].text);
    const bool is_role = found.first != nullptr && lexicon_.is("roles", name[found.second - 1]) &&
                         !follows_a_new_name() && !leads_to_name;
    const bool is_part = found.second == 1 && found.first->name.size() > 1 && !is_role &&
                         !lexicon_.is("roles", name[0]) && lexicon_.is("people", name[0]);
    return found.first != nullptr && !is_part && (words_[at].is_capital() || is_role) ? found
                                                                                      : decltype(found)();
  }

  /// As does "a tired nurse" in "MAYA, a tired nurse, comes in".
  bool follows_a_new_name() const {
    const bool is_apposed =
        clause_start_ > 1 && tokens_[clause_start_ - 2].is_new && tokens_[clause_start_ - 1].word == ",";
    return !clause_has(WordClass::verb) && std::ranges::any_of(tokens_, &Token::is_new) &&
           std::ranges::any_of(clause(), [&](const Token& each) {
             return each.word == "a" || each.word == "an" || (each.word == "the" && is_apposed);
           });
  }

  bool take_person() {
    if (words_[at_].is_mark()) return false;
    // "Both step back" is about people, and "both hands" is not.
    const KnownVerb* next = verb_at(at_ + 1).first;
    const bool is_they =
        words_[at_].word == "both" && clause().empty() && next != nullptr && next->form == VerbForm::plain;
    if (const std::optional<std::string> pronoun =
            lexicon_.meaning("pronouns", is_they ? "they" : words_[at_].word)) {
      const std::vector<std::string> parts = split_at(*pronoun, ' ');
      const bool owns = parts.back() == "owner" || (parts.back() == "either" && is_owned_at(at_ + 1));
      const bool is_subject =
          parts.back() == "subject" && (!words_[at_].text.empty() || last_kind() != WordClass::preposition);
      if (is_subject && (clause_has(WordClass::verb) ||
                         (last_kind() == WordClass::word && clause_has(WordClass::preposition))))
        add(WordClass::link, "", 0);
      if (is_subject) is_plural_ = is_among(parts.front(), "they two");
      add(owns ? WordClass::owner : WordClass::person, parts.front(), 1);
      return true;
    }
    auto [character, count] = character_at(at_);
    // "SAM REED" introduces the SAM who speaks.
    const bool shouts = is_in_capitals(words_[at_].text);
    while (character != nullptr && shouts && !words_[at_ + count - 1].has_s && is_plain_word(at_ + count) &&
           is_in_capitals(words_[at_ + count].text) && verb_at(at_ + count).first == nullptr &&
           character_at(at_ + count).first == nullptr && !character->is_introduced)
      ++count;
    if (character == nullptr) count = follows_a_new_name() ? 0 : newcomer_length();
    if (character == nullptr && count > 0) {
      const Written& last = words_[at_ + count - 1];
      const std::string_view name(words_[at_].text.data(), last.text.data() + last.text.size());
      for (std::size_t i = 1; i < count && character == nullptr; ++i) character = character_at(at_ + i).first;
      if (character == nullptr) character = &characters_.named(name, words_[at_].span);
    }
    if (character == nullptr) return take_relation();
    add_character(*character, count);
    return true;
  }

  /// "The boy" or "her father", where nobody was introduced as one, is as good as "him".
  bool take_relation() {
    const std::optional<std::string> pronoun = lexicon_.meaning("relations", words_[at_].word);
    std::size_t kept = tokens_.size();
    while (kept > clause_start_ && tokens_[kept - 1].kind == WordClass::word) --kept;
    if (!pronoun || !clause_has(WordClass::verb) || kept == clause_start_ ||
        (tokens_[kept - 1].kind != WordClass::owner && tokens_[kept - 1].word != "the"))
      return false;
    tokens_.resize(kept - 1);
    add(words_[at_].has_s ? WordClass::owner : WordClass::person, *pronoun, 1);
    return true;
  }

  void add_character(Character& character, std::size_t count) {
    // The words before a name, as in "a young WAITER", describe it.
    std::vector<std::string> description;
    std::size_t kept = tokens_.size();
    while (kept > clause_start_ && tokens_[kept - 1].kind == WordClass::word) --kept;
    const bool is_led = kept > clause_start_ && (tokens_[kept - 1].kind == WordClass::determiner ||
                                                 tokens_[kept - 1].kind == WordClass::owner);
    if (is_led && (kept == tokens_.size() || !clause_has(WordClass::verb) || !character.is_introduced)) {
      for (const Token& each : std::span(tokens_).subspan(kept)) description.push_back(each.word);
      tokens_.resize(kept - 1);
    }
    for (const Written& each : words_.subspan(at_, count)) {
      if (!is_digit(each.word[0])) description.push_back(each.word);
    }
    if (!character.is_introduced) characters_.describe(character, description);
    const bool owns = words_[at_ + count - 1].has_s;
    if (!owns && clause_has(WordClass::verb) && acts_at(at_ + count) &&
        !lexicon_.meaning("props", words_[at_ + count].word))
      add(WordClass::link, "", 0);
    if (!clause_has(WordClass::verb) && !owns) is_plural_ = last_kind() == WordClass::both;
    add(owns ? WordClass::owner : WordClass::person, "", count);
    tokens_.back().character = &character;
    tokens_.back().is_new = !std::exchange(character.is_introduced, true);
  }

  /// As does "comes in" before "carrying a box".
  bool ends_in_a_particle() const {
    return clause().size() > 1 && clause().end()[-2].kind == WordClass::verb &&
           is_among(tokens_.back().word, "in over past by inside");
  }

  bool take_verb() {
    const bool has_to = words_[at_].word == "to";
    const auto [verb, count] = verb_at(at_ + (has_to ? 1 : 0));
    if (verb == nullptr) return false;
    const std::size_t next = at_ + count + (has_to ? 1 : 0);
    const WordClass last = last_kind();
    const bool is_helped = last == WordClass::helper || last == WordClass::negation;
    const bool follows_noun = last == WordClass::word;
    const bool has_verb = clause_has(WordClass::verb);
    const KnownVerb* helped =
        verb_at(class_at(next) == "manner" || class_at(next) == "helper" ? next + 1 : next).first;
    if (verb->verb == "be" && next < words_.size() &&
        ((helped != nullptr && helped->form == VerbForm::participle) || class_at(next) == "negation")) {
      add(WordClass::helper, "", count);
      return true;
    }
    if (!has_to && count == 1 && !class_at(at_).empty() &&
        (words_.size() == next || words_[next].word == "to" || verb_at(next).first != nullptr))
      return false;
    const bool is_fixed = verb->verb.starts_with('[');
    const bool is_led = last == WordClass::determiner || last == WordClass::owner;
    const bool may_follow =
        last == WordClass::link || last == WordClass::person || last == WordClass::manner || is_helped;
    bool is_verb = false;
    if (has_to) {
      is_verb =
          verb->form == VerbForm::plain && (is_helped || (!lexicon_.meaning("props", words_[at_ + 1].word) &&
                                                          !lexicon_.is("places", words_[at_ + 1].word)));
    } else if (verb->form == VerbForm::participle) {
      is_verb = (is_fixed || !is_led) &&
                (last != WordClass::preposition || is_fixed || ends_in_a_particle()) &&
                (!follows_noun || is_fixed || !is_plain_word(next));
    } else if (follows_noun && !has_verb && lexicon_.is("body", tokens_.back().word) &&
               !clause_has(WordClass::person) && !clause_has(WordClass::preposition)) {
      is_verb = true;
      is_plural_ = verb->form == VerbForm::plain;
    } else {
      is_verb = !has_verb &&
                (may_follow ||
                 (follows_noun && verb->form == VerbForm::singular && !clause_has(WordClass::person))) &&
                (verb->form == VerbForm::singular || is_plural_ || is_helped);
    }
    // In "puts her hands on her hips", the hands are what is put.
    const bool is_object =
        is_fixed && is_led && clause().size() > 1 && clause().end()[-2].kind == WordClass::verb;
    if (!is_verb || is_object) return false;
    while (is_fixed && !has_verb && tokens_.size() > clause_start_ && last_kind() != WordClass::person)
      tokens_.pop_back();
    if (is_fixed && has_verb && is_led) tokens_.pop_back();
    if (is_fixed && has_verb && last_kind() == WordClass::preposition) tokens_.pop_back();
    const bool is_denied = has_to && clause_has(WordClass::negation);
    if (has_verb || clause_has(WordClass::preposition) ||
        (clause_has(WordClass::person) && clause_has(WordClass::word))) {
      add(WordClass::link, has_to && has_verb ? "to" : "", 0);
      if (is_denied) add(WordClass::negation, "", 0);
    }
    add(WordClass::verb, verb->verb, count + (has_to ? 1 : 0));
    return true;
  }

  /// All of "without looking up" is one phrase, which asks for nothing.
  void take_what_is_not_done() {
    add(WordClass::preposition, "without", 1);
    const auto begins_a_clause = [&](std::size_t at) {
      return words_[at].is_mark() || class_at(at) == "link" || is_among(words_[at].word, "he she they") ||
             (words_[at].is_capital() && acts_at(at + 1));
    };
    std::size_t count = 0;
    while (at_ + count < words_.size() && !begins_a_clause(at_ + count)) ++count;
    if (count > 0) add(WordClass::word, "", count);
    if (at_ < words_.size() && !words_[at_].is_mark() && class_at(at_) != "link") add(WordClass::link, "", 0);
  }

  void take_other() {
    const Written& written = words_[at_];
    if (written.is_mark()) return add(WordClass::link, ",", 1);
    if (written.word == "without") return take_what_is_not_done();
    if (written.word == "in" && at_ + 2 < words_.size() && words_[at_ + 1].word == "front" &&
        words_[at_ + 2].word == "of")
      return add(WordClass::preposition, "before", 3);
    const std::optional<std::string> pair =
        at_ + 1 < words_.size() ? lexicon_.meaning("prepositions", written.word + words_[at_ + 1].word)
                                : std::nullopt;
    const bool is_pair =
        pair && at_ + 1 < words_.size() &&
        (words_[at_ + 1].word == "of" || words_[at_ + 1].word == "from" || written.word == "next");
    if (is_pair) return add(WordClass::preposition, *pair, 2);
    // "Takes it off the shelf", but "takes off her coat".
    if (written.word == "off" && (last_kind() == WordClass::word || last_kind() == WordClass::person) &&
        at_ + 1 < words_.size() && class_at(at_ + 1) == "determiner")
      return add(WordClass::preposition, "from", 1);
    if (const std::optional<std::string> alone = lexicon_.meaning("prepositions", written.word))
      return add(WordClass::preposition, *alone, 1);
    // "Stares after him", but "after Sam leaves".
    if (is_among(written.word, "after before") && clause_has(WordClass::verb) && at_ + 1 < words_.size() &&
        !acts_at(at_ + 2) && !is_among(words_[at_ + 1].word, "he she they") &&
        (lexicon_.is("pronouns", words_[at_ + 1].word) || character_at(at_ + 1).first != nullptr))
      return add(WordClass::preposition, written.word, 1);
    const std::string kind = class_at(at_);
    const bool is_led = last_kind() == WordClass::determiner || last_kind() == WordClass::owner;
    if (written.word == "and" && last_kind() == WordClass::person && at_ + 1 < words_.size()) {
      const std::size_t next = at_ + (class_at(at_ + 1) == "determiner" ? 2 : 1);
      const auto [other, count] =
          next < words_.size() ? character_at(next) : std::pair<Character*, std::size_t>();
      const bool is_newcomer =
          next < words_.size() && words_[next].is_capital() && !clause_has(WordClass::verb);
      if ((other != nullptr && !acts_at(next + count)) || is_newcomer) return add(WordClass::both, "", 1);
    }
    if (kind == "link") return add(WordClass::link, written.word, 1);
    if (kind == "determiner") return add(WordClass::determiner, written.word, 1);
    if (kind == "negation") return add(WordClass::negation, written.word, 1);
    if (is_led || (written.word == "can" && last_kind() == WordClass::word) ||
        (is_adjective_at(at_) && (last_kind() == WordClass::word || last_kind() == WordClass::preposition)))
      return add(WordClass::word, written.word, 1);
    if (kind == "particle") return add(WordClass::particle, written.word, 1);
    if (kind == "helper") return add(WordClass::helper, written.word, 1);
    add(kind == "manner" || is_adverb_at(at_) ? WordClass::manner : WordClass::word, written.word, 1);
  }

  std::span<const Written> words_;
  const Lexicon& lexicon_;
  Characters& characters_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  std::size_t clause_start_ = 0;
  bool is_plural_ = false;  ///< The latest subject is several people, whose verbs have no s.
};

}  // namespace

std::vector<std::vector<Token>> tokens_of(const Text& action, const Lexicon& lexicon,
                                          Characters& characters) {
  constexpr std::size_t most_words = 120;
  std::vector<std::vector<Token>> sentences;
  for (const std::vector<Written>& words : written_sentences(action, lexicon)) {
    const Span whole{action.file, words.front().span.begin, words.back().span.end};
    sentences.push_back(
        words.size() <= most_words
            ? Classifier(without_idioms(words, lexicon, characters), lexicon, characters).run()
            : std::vector<Token>{{WordClass::word, "", whole}});
    if (sentences.back().empty()) sentences.pop_back();
  }
  return sentences;
}

}  // namespace troupe::screenplay

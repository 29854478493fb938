#include "compiler/screenplay/idioms.h"

namespace troupe::screenplay {
namespace {

constexpr std::size_t longest_noun = 6;

/// Fits the patterns of idioms to a sentence.
class IdiomFitter {
 public:
  IdiomFitter(const std::vector<Written>& words, const Lexicon& lexicon, Characters& characters)
      : words_(words), lexicon_(lexicon), characters_(characters) {}

  /// Where each part begins, and last where all end. Empty if it does not fit.
  std::vector<std::size_t> fit(const Idiom& idiom, std::size_t at) const {
    std::vector<std::size_t> starts = {at};
    return fits_rest(idiom, starts) ? starts : std::vector<std::size_t>();
  }

  /// The words that the idiom stands for. Those that it keeps of the sentence keep their places in the file.
  std::vector<Written> meaning_of(const Idiom& idiom, std::span<const std::size_t> starts) const {
    const Span whole = covering(words_[starts.front()].span, words_[starts.back() - 1].span);
    VerbForm form = VerbForm::singular;
    for (std::size_t i = idiom.parts.size(); i-- > 0;) {
      if (starts[i] == starts[i + 1]) continue;
      const auto verb = idiom.parts[i].verbs.find(words_[starts[i]].word);
      if (verb != idiom.parts[i].verbs.end()) form = verb->second;
    }
    std::vector<Written> meant;
    for (const std::string& each : idiom.meaning) {
      const bool inflects = each.ends_with('+');
      if (each.starts_with('$')) {
        const auto& [first, end] = idiom.groups.at(static_cast<std::size_t>(each[1] - '1'));
        std::ranges::copy(std::span(words_).subspan(starts[first], starts[end] - starts[first]),
                          std::back_inserter(meant));
      } else {
        meant.push_back({"", each.substr(0, each.size() - (inflects ? 1 : 0)), whole});
      }
      if (inflects && !meant.empty())
        meant.back() = {"", inflected(meant.back().word, form), meant.back().span};
    }
    return meant;
  }

 private:
  std::string class_of(const Written& word) const {
    return lexicon_.meaning("class", word.word).value_or("");
  }

  bool parts_clauses(std::size_t at) const {
    return at >= words_.size() || words_[at].is_mark() || class_of(words_[at]) == "link";
  }

  bool is_of_class(const Written& word, const std::string& name) const {
    const bool owns = word.has_s || is_among(word.word, "his her their its");
    if (name == "owner") return owns;
    if (name == "lead") return owns || class_of(word) == "determiner" || word.word == "one";
    if (name == "manner") return class_of(word) == name || is_adverb(word.word, lexicon_);
    if (name == "person")
      return !word.has_s && (is_among(word.word, "he she they him her them") ||
                             (word.is_capital() && characters_.find(std::array{word.word}) != nullptr));
    return class_of(word) == name || lexicon_.meaning(name, word.word) ||
           (word.word.ends_with('s') && lexicon_.meaning(name, word.word.substr(0, word.word.size() - 1)));
  }

  bool fits_word(const IdiomPart& part, std::size_t at) const {
    if (at == words_.size()) return false;
    const Written& word = words_[at];
    if (part.kind == IdiomPart::Kind::rest) return !parts_clauses(at);
    if (part.kind != IdiomPart::Kind::listed)
      return !parts_clauses(at) && !lexicon_.is("prepositions", word.word);
    return part.words.contains(word.word) || part.verbs.contains(word.word) ||
           std::ranges::any_of(part.classes,
                               [&](const std::string& name) { return is_of_class(word, name); });
  }

  /// Each part takes as many words as leave the others enough.
  bool fits_rest(const Idiom& idiom, std::vector<std::size_t>& starts) const {
    using enum IdiomPart::Kind;
    if (starts.size() > idiom.parts.size()) return true;
    const IdiomPart& part = idiom.parts[starts.size() - 1];
    const std::size_t at = starts.back();
    if ((part.kind == start && at > 0 && !parts_clauses(at - 1)) || (part.kind == end && !parts_clauses(at)))
      return false;
    const bool is_edge = part.kind == start || part.kind == end;
    const std::size_t most = is_edge             ? 0
                             : part.kind == rest ? words_.size()
                             : part.kind == noun ? longest_noun
                                                 : 1;
    const std::size_t least = is_edge || part.kind == rest || part.is_optional ? 0 : 1;
    std::size_t count = 0;
    while (count < most && fits_word(part, at + count)) ++count;
    for (++count; count-- > least;) {
      starts.push_back(at + count);
      if (fits_rest(idiom, starts)) return true;
      starts.pop_back();
    }
    return false;
  }

  const std::vector<Written>& words_;
  const Lexicon& lexicon_;
  Characters& characters_;
};

}  // namespace

std::vector<Written> without_idioms(std::vector<Written> words, const Lexicon& lexicon,
                                    Characters& characters) {
  // What one idiom gives may be read by another, but not for ever.
  constexpr int most_at_one_word = 3;
  const std::size_t most_words = 4 * words.size() + longest_noun;
  const IdiomFitter fitter(words, lexicon, characters);
  std::vector<const Idiom*> used;
  for (std::size_t at = 0; at < words.size() && words.size() < most_words;) {
    const Idiom* best = nullptr;
    std::vector<std::size_t> starts = {at};
    for (const Idiom* idiom : lexicon.idioms_from(words[at].word)) {
      std::vector<std::size_t> own = fitter.fit(*idiom, at);
      if (!own.empty() && own.back() > starts.back())
        std::tie(best, starts) = std::pair(idiom, std::move(own));
    }
    if (best == nullptr || std::ranges::count(used, best) > 0 || std::ssize(used) == most_at_one_word) {
      used.clear();
      ++at;
      continue;
    }
    const std::vector<Written> meant = fitter.meaning_of(*best, starts);
    const auto first = words.begin() + static_cast<std::ptrdiff_t>(at);
    words.insert(words.erase(first, first + static_cast<std::ptrdiff_t>(starts.back() - at)), meant.begin(),
                 meant.end());
    if (!meant.empty()) used.push_back(best);
  }
  return words;
}

}  // namespace troupe::screenplay

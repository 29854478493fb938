#include "compiler/screenplay/lexicon.h"

#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe::screenplay {
namespace {

Complement complement_from(std::string_view text) {
  Complement complement{.is_optional = text.ends_with('?')};
  text.remove_suffix(complement.is_optional ? 1 : 0);
  if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
    complement.prepositions = split_at(text.substr(0, colon), '|');
    text.remove_prefix(colon + 1);
  }
  const std::size_t sign = std::min(text.find('='), text.size());
  complement.kinds = split_at(text.substr(std::min(sign + 1, text.size())), '|');
  for (const std::string& each : split_at(text.substr(0, sign), '|')) {
    if (lower_case(each) == each) {
      complement.words.push_back(each);
    } else {
      complement.slot = each;
    }
  }
  return complement;
}

ActionPattern action_from(std::string_view text) {
  ActionPattern action;
  for (const std::string_view word : split_words(text)) {
    const std::size_t sign = word.find('=');
    if (sign == std::string_view::npos) {
      action.name = word;
    } else {
      action.attributes.emplace_back(word.substr(0, sign), word.substr(sign + 1));
    }
  }
  return action;
}

}  // namespace

std::vector<std::string> split_at(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size()))) {
    end = std::min(text.find(separator), text.size());
    if (const std::string_view part = trim(text.substr(0, end)); !part.empty()) parts.emplace_back(part);
  }
  return parts;
}

bool is_among(std::string_view word, std::string_view list) {
  return std::ranges::count(split_words(list), word) > 0;
}

Lexicon::Lexicon(const FrontEnd& front_end)
    : words_(front_end.options.stdlib / "screenplay/words.txt", front_end.assets.files()),
      synonyms_(front_end.assets.search().synonyms()) {
  for (const char* kind : {"sets", "props", "expressions"}) {
    library_[kind] = front_end.assets.search().library_names(kind);
    for (const std::string& name : library_[kind]) by_letters_[kind + (" " + letters_of(name))] = name;
  }
  const std::string table =
      front_end.assets.read(front_end.options.stdlib / "screenplay/verbs.txt", limits::source_bytes, {})
          .value_or("");
  DataLines lines(table);
  while (const std::optional<TextLine> line = lines.next()) {
    if (const std::size_t sign = line->text.find(" = "); sign != std::string_view::npos) {
      lists_[std::string(line->text.substr(0, sign))] = with_lists(line->text.substr(sign + 3));
    } else {
      add_rule(with_lists(line->text));
    }
  }
}

std::string Lexicon::with_lists(std::string_view line) const {
  std::string whole(line);
  for (std::size_t at = 0; (at = whole.find('@', at)) != std::string::npos; ++at) {
    const std::size_t length = whole.find_first_of(" ,|:?;", at) - at;
    if (const auto list = lists_.find(whole.substr(at, length)); list != lists_.end())
      whole.replace(at, length, list->second);
  }
  return whole;
}

void Lexicon::add_rule(std::string_view line) {
  const std::size_t arrow = line.find("->");
  const std::size_t colon = line.find(" : ");
  if (arrow == std::string_view::npos) return;
  VerbRule rule;
  for (const std::string_view word : colon < arrow ? split_words(line.substr(colon + 2, arrow - colon - 2))
                                                   : std::vector<std::string_view>())
    rule.complements.push_back(complement_from(word));
  for (const std::string& action : split_at(line.substr(arrow + 2), ';'))
    rule.actions.push_back(action_from(action));
  for (const std::string& verb : split_at(line.substr(0, std::min(colon, arrow)), ',')) {
    rules_[verb].push_back(rule);
    if (!verb.starts_with(left_over)) add_forms(verb);
  }
}

void Lexicon::add_forms(const std::string& verb) {
  // A phrase that is never inflected stands in brackets.
  if (verb.starts_with('[')) {
    forms_[verb.substr(1, verb.size() - 2)] = {verb, VerbForm::participle};
    return;
  }
  const std::string head = verb.substr(0, verb.find(' '));
  const std::string rest = verb.substr(head.size());
  const std::string stem = head.substr(0, head.size() - 1);
  const auto ends_in = [&](std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](std::string_view each) { return head.ends_with(each); });
  };
  const bool has_long_y = head.ends_with('y') && !ends_in({"ay", "ey", "oy", "uy"});
  const std::string singular = head == "have" ? "has"
                               : head == "be" ? "is"
                               : has_long_y   ? stem + "ies"
                                            : head + (ends_in({"s", "sh", "ch", "x", "z", "o"}) ? "es" : "s");
  forms_.try_emplace(head == "be" ? "are" + rest : verb, KnownVerb{verb, VerbForm::plain});
  forms_.try_emplace(singular + rest, KnownVerb{verb, VerbForm::singular});
  // Those of these spellings that are wrong are never met.
  const std::string participle = head.ends_with("ie") ? head.substr(0, head.size() - 2) + "y"
                                 : head.ends_with('e') && !head.ends_with("ee") ? stem
                                                                                : head + head.back();
  for (const std::string& each : {head, participle})
    forms_.try_emplace(each + "ing" += rest, KnownVerb{verb, VerbForm::participle});
}

std::optional<std::string> Lexicon::meaning(std::string_view kind, std::string_view word) const {
  if (std::optional<std::string> own = words_.find(kind, word)) return own;
  if (const auto names = library_.find(kind); names != library_.end()) {
    const auto same = by_letters_.find(names->first + " " + letters_of(word));
    if (same != by_letters_.end()) return same->second;
  }
  return synonyms_.find(kind, word);
}

const KnownVerb* Lexicon::verb(const std::string& words) const {
  const auto found = forms_.find(words);
  return found != forms_.end() ? &found->second : nullptr;
}

std::span<const VerbRule> Lexicon::rules_for(const std::string& verb) const {
  const auto found = rules_.find(verb);
  return found != rules_.end() ? std::span(found->second) : std::span<const VerbRule>();
}

std::vector<std::string> Lexicon::verbs() const {
  std::vector<std::string> singulars;
  for (const auto& [words, known] : forms_) {
    if (known.form == VerbForm::singular) singulars.push_back(words);
  }
  return singulars;
}

}  // namespace troupe::screenplay

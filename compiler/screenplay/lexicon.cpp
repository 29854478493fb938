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

/// Those of these spellings that are wrong are never met.
std::map<std::string, VerbForm> forms_of(const std::string& verb) {
  const std::string participle = verb.ends_with("ie") ? verb.substr(0, verb.size() - 2) + "y"
                                 : verb.ends_with('e') && !verb.ends_with("ee")
                                     ? verb.substr(0, verb.size() - 1)
                                     : verb + verb.back();
  std::map<std::string, VerbForm> forms = {{participle + "ing", VerbForm::participle}};
  for (const VerbForm form : {VerbForm::plain, VerbForm::singular, VerbForm::participle})
    forms.emplace(inflected(verb, form), form);
  return forms;
}

IdiomPart idiom_part_from(std::string_view text) {
  using enum IdiomPart::Kind;
  const std::map<std::string_view, IdiomPart::Kind> signs = {
      {"_", word}, {"...", noun}, {"*", rest}, {"^", start}, {"$", end}};
  IdiomPart part{.is_optional = text.ends_with('?')};
  text.remove_suffix(part.is_optional ? 1 : 0);
  part.kind = signs.contains(text) ? signs.at(text) : listed;
  for (const std::string& each : split_at(part.kind == listed ? text : "", '|')) {
    if (each.starts_with('<')) {
      part.classes.push_back(each.substr(1, each.size() - 2));
    } else if (each.ends_with('+')) {
      part.verbs.merge(forms_of(each.substr(0, each.size() - 1)));
    } else {
      part.words.insert(each);
    }
  }
  return part;
}

Idiom idiom_from(std::string_view pattern, std::string_view meaning) {
  Idiom idiom{.meaning = split_at(meaning, ' ')};
  for (std::string_view text : split_words(pattern)) {
    if (text.starts_with('(')) idiom.groups.emplace_back(idiom.parts.size(), idiom.parts.size());
    text.remove_prefix(text.starts_with('(') ? 1 : 0);
    const bool closes = text.ends_with(')') && !idiom.groups.empty();
    idiom.parts.push_back(idiom_part_from(text.substr(0, text.size() - (closes ? 1 : 0))));
    if (closes) idiom.groups.back().second = idiom.parts.size();
  }
  return idiom;
}

}  // namespace

std::string inflected(const std::string& verb, VerbForm form) {
  const auto ends_in = [&](std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](std::string_view each) { return verb.ends_with(each); });
  };
  if (form == VerbForm::participle) return verb + "ing";
  if (verb == "be") return form == VerbForm::plain ? "are" : "is";
  if (form == VerbForm::plain) return verb;
  if (verb == "have") return "has";
  if (verb.ends_with('y') && !ends_in({"ay", "ey", "oy", "uy"}))
    return verb.substr(0, verb.size() - 1) + "ies";
  return verb + (ends_in({"s", "sh", "ch", "x", "z", "o"}) ? "es" : "s");
}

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
  read_table(front_end, "screenplay/verbs.txt", &Lexicon::add_rule);
  read_table(front_end, "screenplay/idioms.txt", &Lexicon::add_idiom);
}

void Lexicon::read_table(const FrontEnd& front_end, const char* name,
                         void (Lexicon::*add)(std::string_view)) {
  const std::string table =
      front_end.assets.read(front_end.options.stdlib / name, limits::source_bytes, {}).value_or("");
  DataLines lines(table);
  while (const std::optional<TextLine> line = lines.next()) {
    if (const std::size_t sign = line->text.find(" = "); sign != std::string_view::npos) {
      lists_[std::string(line->text.substr(0, sign))] = with_lists(line->text.substr(sign + 3));
    } else {
      (this->*add)(with_lists(line->text));
    }
  }
}

void Lexicon::add_idiom(std::string_view line) {
  const std::size_t arrow = line.find("->");
  if (arrow == std::string_view::npos) return;
  for (const std::string& pattern : split_at(line.substr(0, arrow), ';')) {
    const Idiom& idiom = idioms_.emplace_back(idiom_from(pattern, line.substr(arrow + 2)));
    std::set<std::string> firsts;
    for (const IdiomPart& part : idiom.parts) {
      if (part.kind == IdiomPart::Kind::start) continue;
      if (part.kind != IdiomPart::Kind::listed || !part.classes.empty()) firsts.insert("");
      firsts.insert(part.words.begin(), part.words.end());
      for (const auto& [word, form] : part.verbs) firsts.insert(word);
      if (!part.is_optional) break;
    }
    for (const std::string& word : firsts.contains("") ? std::set<std::string>{""} : firsts)
      idioms_by_word_[word].push_back(idioms_.size() - 1);
  }
}

std::vector<const Idiom*> Lexicon::idioms_from(const std::string& word) const {
  std::vector<const Idiom*> found;
  for (const std::string& key : {std::string(), word}) {
    const auto numbers = idioms_by_word_.find(key);
    if (numbers == idioms_by_word_.end()) continue;
    for (const std::size_t number : numbers->second) found.push_back(&idioms_[number]);
  }
  std::ranges::sort(found);
  return found;
}

std::string Lexicon::with_lists(std::string_view line) const {
  std::string whole(line);
  for (std::size_t at = 0; (at = whole.find('@', at)) != std::string::npos; ++at) {
    const std::size_t length = whole.find_first_of(" ,|:?;)", at) - at;
    if (const auto list = lists_.find(whole.substr(at, length)); list != lists_.end())
      whole.replace(at, length, list->second);
  }
  return whole;
}

void Lexicon::add_rule(std::string_view line) {
  const std::size_t arrow = line.find("->");
  const std::size_t colon = line.find(" : ");
  if (arrow == std::string_view::npos) return;
  VerbRule& rule = all_rules_.emplace_back();
  for (const std::string_view word : colon < arrow ? split_words(line.substr(colon + 2, arrow - colon - 2))
                                                   : std::vector<std::string_view>())
    rule.complements.push_back(complement_from(word));
  for (const std::string& action : split_at(line.substr(arrow + 2), ';'))
    rule.actions.push_back(action_from(action));
  for (const std::string& verb : split_at(line.substr(0, std::min(colon, arrow)), ',')) {
    if (!rules_.contains(verb) && !verb.starts_with(left_over)) add_forms(verb);
    rules_[verb].push_back(&rule);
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
  for (const auto& [word, form] : forms_of(head)) forms_.try_emplace(word + rest, KnownVerb{verb, form});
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

std::span<const VerbRule* const> Lexicon::rules_for(const std::string& verb) const {
  const auto found = rules_.find(verb);
  return found != rules_.end() ? std::span(found->second) : std::span<const VerbRule* const>();
}

std::vector<std::string> Lexicon::verbs() const {
  std::vector<std::string> singulars;
  for (const auto& [words, known] : forms_) {
    if (known.form == VerbForm::singular) singulars.push_back(words);
  }
  return singulars;
}

}  // namespace troupe::screenplay

#include "runtime/reading/lexicon.h"

#include <algorithm>

namespace troupe::reading {
namespace {

/// Where `item` ends in `list`, if it stands there between `opener` and `closer`, or the list's own ends.
std::size_t end_of_item(std::string_view item, std::string_view list, char opener, char closer) {
  if (item.empty()) return std::string_view::npos;
  for (std::size_t at = list.find(item); at != std::string_view::npos; at = list.find(item, at + 1)) {
    const std::size_t end = at + item.size();
    if ((at == 0 || list[at - 1] == opener) && (end == list.size() || list[end] == closer)) return end;
  }
  return std::string_view::npos;
}

}  // namespace

bool is_among(std::string_view word, WordList list) {
  return end_of_item(word, list, ' ', ' ') != std::string_view::npos;
}

bool has_ending(std::string_view word, WordList endings) {
  constexpr std::size_t longest_ending = 8;
  for (std::size_t length = 1; length <= std::min(word.size(), longest_ending); ++length) {
    if (is_among(word.substr(word.size() - length), endings)) return true;
  }
  return false;
}

std::string_view look_up(std::string_view written, Glossary glossary) {
  const std::size_t end = end_of_item(written, glossary, '|', '=');
  if (end >= glossary.size()) return {};
  const std::string_view rest = glossary.substr(end + 1);
  return rest.substr(0, rest.find('|'));
}

std::string_view form_of(std::string_view forms, bool is_plural) {
  const std::size_t comma = forms.find(',');
  return is_plural && comma != std::string_view::npos ? forms.substr(comma + 1) : forms.substr(0, comma);
}

const Lexicon& lexicon_of(const Language& language) {
  const std::string_view code = language.tag.substr(0, language.tag.find('-'));
  if (code == "en") return english_lexicon;
  if (code == "de") return german_lexicon;
  if (code == "fr") return french_lexicon;
  if (code == "es") return spanish_lexicon;
  return small_lexicon(code);
}

}  // namespace troupe::reading

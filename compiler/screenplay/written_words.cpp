#include "compiler/screenplay/written_words.h"

namespace troupe::screenplay {
namespace {

std::size_t length_of_mark(std::string_view rest, std::initializer_list<std::string_view> marks) {
  const auto* found =
      std::ranges::find_if(marks, [&](std::string_view mark) { return rest.starts_with(mark); });
  return found != marks.end() ? found->size() : 0;
}

}  // namespace

std::vector<std::vector<Written>> written_sentences(const Text& action, const Lexicon& lexicon) {
  const std::string_view text = action.text;
  std::vector<std::vector<Written>> sentences(1);
  const auto ending = [&](std::size_t at) { return length_of_mark(text.substr(at), {".", "!", "?", "…"}); };
  const auto parting = [&](std::size_t at) {
    return length_of_mark(text.substr(at), {",", ";", ":", "(", ")", "--", "—", "–", "- "});
  };
  const auto quote = [&](std::size_t at) { return length_of_mark(text.substr(at), {"\"", "“", "”"}); };
  const auto gap = [&](std::size_t at) {
    return is_space(text[at]) ? 1 : length_of_mark(text.substr(at), {"\u00A0", "\u202F"});
  };
  for (std::size_t at = 0; at < text.size();) {
    std::vector<Written>& sentence = sentences.back();
    std::size_t end = at + std::max({ending(at), parting(at), gap(at), std::size_t{1}});
    if (quote(at) > 0) {
      // What is quoted is one word, of no meaning here.
      for (end = at + quote(at); end < text.size() && quote(end) == 0;) ++end;
      end += end < text.size() ? quote(end) : 0;
      sentence.push_back({text.substr(at, end - at), "\"", action.span(at, end)});
    } else if (ending(at) > 0) {
      const bool abbreviates = text[at] == '.' && !sentence.empty() && sentence.back().text.size() <= 4 &&
                               lexicon.is("titles", sentence.back().word);
      if (!abbreviates && !sentence.empty()) sentences.emplace_back();
    } else if (parting(at) > 0) {
      sentence.push_back({text.substr(at, end - at), ",", action.span(at, end)});
    } else if (gap(at) == 0) {
      while (end < text.size() && gap(end) + ending(end) + parting(end) + quote(end) == 0) ++end;
      std::string_view written = text.substr(at, end - at);
      const std::string lower = lower_case(written);
      const std::size_t ownership = lower.ends_with("'s") ? 2 : lower.ends_with("’s") ? 4 : 0;
      written.remove_suffix(ownership);
      const std::vector<std::string> words = words_in(written);
      if (!words.empty()) sentence.push_back({written, words.back(), action.span(at, end), ownership > 0});
    }
    at = end;
  }
  if (sentences.back().empty()) sentences.pop_back();
  return sentences;
}

bool is_adverb(const std::string& word, const Lexicon& lexicon) {
  return word.ends_with("ly") && !lexicon.is("names", word) && !lexicon.is("people", word) &&
         !lexicon.is("nouns", word) && !lexicon.meaning("props", word);
}

}  // namespace troupe::screenplay

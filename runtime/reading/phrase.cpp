#include "runtime/reading/phrase.h"

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/base/unicode.h"
#include "runtime/reading/characters.h"

namespace troupe::reading {

Phrase& Phrase::say(std::string_view spoken, std::size_t token) {
  std::string word;
  for (char32_t code : code_points(spoken) + U' ') {
    if (code == U'’' || code == U'ʼ' || code == U'׳') code = '\'';
    // ICU writes the zero within a Chinese number with a sign that voices do not know.
    if (code == U'〇') code = U'零';
    if (is_letter(code) || is_mark(code) || (code >= '0' && code <= '9') || (code == '\'' && !word.empty())) {
      append_utf8(word, code);
    } else if (code != U'\u00AD' && code != U'\u200C' && code != U'\u200D' && code != U'״' && !word.empty()) {
      if (word.ends_with('\'')) word.pop_back();
      if (std::ranges::all_of(word, [](char c) { return c >= 'A' && c <= 'Z'; })) {
        spell(word, token);
      } else {
        words.push_back({word, token});
      }
      word.clear();
    }
  }
  return *this;
}

Phrase& Phrase::spell(std::string_view letters, std::size_t token) {
  for (const char32_t code : code_points(letters)) {
    if (is_letter(code)) words.push_back({to_utf8({&code, 1}), token, true});
  }
  return *this;
}

Phrase& Phrase::append(const Phrase& other) {
  words.insert(words.end(), other.words.begin(), other.words.end());
  left_out.insert(left_out.end(), other.left_out.begin(), other.left_out.end());
  end = std::max(end, other.end);
  return *this;
}

void Phrase::pause() {
  if (!words.empty()) words.back().boundary = Boundary::comma;
}

bool Passage::starts_sentence(std::size_t at) const {
  const Token& before = tokens[at - 1];
  return before.kind == TokenKind::none || before.kind == TokenKind::emoji ||
         is_among(before.text, ". ! ? : … \" ' ( — ¿ ¡ •");
}

std::size_t Passage::past_stop(std::size_t at, bool name_may_follow) const {
  if (!tokens.glued(at, ".")) return at;
  const std::size_t next = is_among(tokens[at + 1].text, "\" ' )") ? at + 2 : at + 1;
  const bool is_last =
      tokens[next].kind == TokenKind::none || tokens.glued(next, ".") || is_among(tokens[next].text, "¿ ¡");
  const bool opener_follows =
      tokens[next].is_capitalised() &&
      ((!name_may_follow && !is(Grammar::german)) || is_among(tokens[next].lower, lexicon.function_words));
  return is_last || opener_follows ? at : at + 1;
}

}  // namespace troupe::reading

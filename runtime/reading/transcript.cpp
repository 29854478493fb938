#include "runtime/reading/transcript.h"

#include <algorithm>

#include "runtime/reading/characters.h"

namespace troupe::reading {
namespace {

/// Nothing for a sign that is no punctuation.
std::optional<Boundary> boundary_at(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const std::string& mark = tokens[at].text;
  const bool within_word = !tokens[at].spaced && tokens[at - 1].is_alphanumeric() && tokens.continues(at + 1);
  if (mark == "?" || mark == "‽" || (mark == ";" && passage.language.alphabet == Alphabet::greek))
    return Boundary::question;
  if (mark == "!") return Boundary::exclamation;
  if (mark == ".") {
    if (tokens.glued(at + 1, ".") || (!tokens[at].spaced && tokens[at - 1].text == "."))
      return Boundary::clause;
    const bool is_spaced_out = tokens[at + 1].text == "." || tokens[at - 1].text == ".";
    return is_spaced_out ? Boundary::clause : Boundary::statement;
  }
  // German "Schüler:innen" is one word.
  if (mark == ":" && within_word && is_among(tokens[at + 1].text, "in innen")) return Boundary::none;
  if (is_among(mark, ": ; …")) return Boundary::clause;
  if (mark == "-") {
    // A hyphen may also hang: "pre- and post-war".
    const bool is_dash = tokens.glued(at + 1, "-") || (tokens[at].spaced && tokens[at + 1].spaced);
    return is_dash ? Boundary::comma : Boundary::none;
  }
  if (mark == "/") return Boundary::comma;
  if (mark == "·") return within_word ? Boundary::none : Boundary::comma;
  // "file(s)" and "f(x)" have no pause.
  if (mark == "(" && within_word) return Boundary::none;
  if (mark == ")" && tokens.glued(at - 2, "(") && tokens[at - 3].is_alphanumeric()) return Boundary::none;
  if (is_among(mark, ", – — ( ) [ ] { } | • ‣ ⁃")) return Boundary::comma;
  if (is_among(mark, "* _ ~ \\ ^ # ¨")) return Boundary::none;
  if (is_punctuation(first_code_point(mark)) && !is_among(mark, "% ‰ ‱ & @ § ¶ † ‡")) return Boundary::none;
  return std::nullopt;
}

/// An emoji stands in for the stop that is missing before a new sentence.
Boundary boundary_of_emoji(const Tokens& tokens, std::size_t at) {
  const Token& next = tokens[at + 1];
  if (next.is_capitalised() || is_among(next.text, "¿ ¡")) return Boundary::statement;
  const bool has_no_case = next.is_word() && first_code_point(next.text) >= 0x590;
  return has_no_case || (next.is_alphanumeric() && !tokens[at].expression.empty()) ? Boundary::comma
                                                                                   : Boundary::none;
}

}  // namespace

void Transcript::add(Phrase phrase, std::size_t start) {
  const Tokens& tokens = passage_.tokens;
  for (const std::size_t token : phrase.left_out) reading_.left_out.push_back(tokens[token].written);
  std::vector<TextRange> runs;
  for (std::size_t at = start; at < phrase.end; ++at) {
    const bool is_silent = is_among(tokens[at].text, ", . ( ) - /") && at > start;
    if (!is_silent && (runs.empty() || runs.back() != tokens[at].run)) runs.push_back(tokens[at].run);
  }

  std::size_t run = 0;
  for (std::size_t index = 0; index < phrase.words.size(); ++index) {
    PhraseWord& word = phrase.words[index];
    // A word moves on to the next run if it comes from there, or if that run would otherwise get none.
    const bool is_needed = phrase.words.size() - index < runs.size() - run;
    if (index > 0 && run + 1 < runs.size() && (is_needed || tokens[word.token].run.offset > runs[run].offset))
      ++run;
    if (index == 0 && tokens[start].elided && !reading_.words.empty()) {
      SpokenWord& before = reading_.words.back();
      before.text += '\'' + word.text;
      before.is_letter = before.is_letter && word.text == "s";
    } else {
      reading_.words.push_back({std::move(word.text), runs[run], word.is_letter, word.boundary});
    }
  }
}

void Transcript::add_unspoken(std::size_t at) {
  const Token& token = passage_.tokens[at];
  if (token.kind == TokenKind::emoji) {
    const bool is_repeat = !reading_.faces.empty() && reading_.faces.back().written == token.run &&
                           reading_.faces.back().expression == token.expression;
    if (!token.expression.empty() && !is_repeat) reading_.faces.push_back({token.run, token.expression});
    if (!reading_.words.empty() && reading_.words.back().boundary == Boundary::none)
      end_word_with(boundary_of_emoji(passage_.tokens, at));
  } else if (token.kind == TokenKind::foreign) {
    // One word may change its script, as Japanese ones do.
    std::vector<TextRange>& left_out = reading_.left_out;
    if (left_out.empty() || left_out.back().end() != token.written.offset)
      left_out.push_back({token.written.offset});
    left_out.back().length = token.written.end() - left_out.back().offset;
  } else if (const std::optional<Boundary> boundary = boundary_at(passage_, at)) {
    end_word_with(*boundary);
  } else {
    reading_.left_out.push_back(token.written);
  }
}

void Transcript::end_word_with(Boundary boundary) {
  if (!reading_.words.empty())
    reading_.words.back().boundary = std::max(reading_.words.back().boundary, boundary);
}

}  // namespace troupe::reading

#include "voice/natural/phonemes.h"

#include <espeak-ng/speak_lib.h>
#include <algorithm>
#include <cmath>

#include "runtime/base/text.h"
#include "runtime/base/unicode.h"
#include "voice/engines.h"
#include "voice/espeak_language.h"

namespace troupe {
namespace {

/// eSpeak NG cuts a longer clause where it likes, even within a word.
constexpr std::size_t most_clause_bytes = 250;

void append_phonemes(const std::string& text, std::uint32_t token, std::vector<Phoneme>& phonemes) {
  constexpr int spaced_ipa = espeakPHONEMES_IPA | (' ' << 8);
  for (const void* rest = text.c_str(); rest != nullptr;) {
    for (std::string_view name : split_words(espeak_TextToPhonemes(&rest, espeakCHARS_UTF8, spaced_ipa))) {
      // A name in brackets is a change of language, and a hyphen marks a vowel that may be dropped.
      if (name.starts_with('(')) continue;
      if (name.ends_with('-')) name.remove_suffix(1);
      const std::size_t mark =
          name.starts_with("ˈ") || name.starts_with("ˌ") ? std::string_view("ˈ").size() : 0;
      if (name.size() > mark)
        phonemes.push_back({std::string(name.substr(mark)), std::string(name.substr(0, mark)), token});
    }
  }
}

/// eSpeak NG joins some words and splits others, so the tokens of a clause's phonemes are found from the
/// least edit that turns the words, each read alone, into the clause.
void take_tokens(std::span<Phoneme> clause, std::span<const Phoneme> alone) {
  const auto is_vowel = [](const Phoneme& phoneme) {
    const std::vector<Viseme> shapes = visemes_of_phone(phoneme.ipa, PhoneSet::ipa);
    return !shapes.empty() && shapes.front() >= Viseme::aa;
  };
  const auto vowels_of = [&](std::span<const Phoneme> phonemes) {
    std::vector<char> vowels(phonemes.size());
    std::ranges::transform(phonemes, vowels.begin(), is_vowel);
    return vowels;
  };
  const std::vector<char> clause_vowels = vowels_of(clause);
  const std::vector<char> alone_vowels = vowels_of(alone);
  const auto change = [&](std::size_t i, std::size_t j) {
    return clause[i].ipa == alone[j].ipa ? 0 : clause_vowels[i] == alone_vowels[j] ? 1 : 3;
  };
  constexpr int skip = 2;
  std::vector cost(clause.size() + 1, std::vector<int>(alone.size() + 1));
  for (std::size_t i = 0; i <= clause.size(); ++i) {
    for (std::size_t j = 0; j <= alone.size(); ++j) {
      cost[i][j] = i == 0 || j == 0 ? skip * static_cast<int>(i + j)
                                    : std::min({cost[i - 1][j - 1] + change(i - 1, j - 1),
                                                cost[i - 1][j] + skip, cost[i][j - 1] + skip});
    }
  }
  for (std::size_t i = clause.size(), j = alone.size(); i > 0 && j > 0;) {
    // What the clause adds, such as a French liaison, goes with the word before.
    clause[i - 1].token = alone[j - 1].token;
    const bool matches = cost[i][j] == cost[i - 1][j - 1] + change(i - 1, j - 1);
    const bool is_added = !matches && cost[i][j] == cost[i - 1][j] + skip;
    i -= matches || is_added ? 1 : 0;
    j -= is_added ? 0 : 1;
  }
}

Boundary boundary_after(std::span<const Phoneme> phonemes, std::size_t index,
                        std::span<const PromptToken> tokens) {
  const bool ends_token = index + 1 == phonemes.size() || phonemes[index + 1].token != phonemes[index].token;
  return ends_token ? tokens[phonemes[index].token].boundary : Boundary::none;
}

}  // namespace

Result<std::vector<Phoneme>> phonemes_of(const VoiceQuestion& question, std::string_view espeak_name) {
  if (const Result<int> loaded = load_espeak_language(espeak_name); !loaded) return loaded.error();
  const std::span<const PromptToken> tokens = question.tokens;
  const Language& language = *question.voice.language;
  std::vector<Phoneme> phonemes;
  for (std::uint32_t first = 0, end = 0; first < tokens.size(); first = end) {
    std::size_t bytes = 0;
    do {
      bytes += tokens[end++].text.size() + 1;
    } while (end < tokens.size() && tokens[end - 1].boundary == Boundary::none &&
             bytes + tokens[end].text.size() < most_clause_bytes);
    const std::size_t before = phonemes.size();
    append_phonemes(engine_text(tokens.subspan(first, end - first), language), first, phonemes);
    std::vector<Phoneme> alone;
    for (std::uint32_t token = first; token < end; ++token)
      append_phonemes(engine_text(tokens.subspan(token, 1), language), token, alone);
    take_tokens(std::span(phonemes).subspan(before), alone);
  }
  // A word that is spelt or emphasised is never weak.
  for (auto first = phonemes.begin(), end = first; first != phonemes.end(); first = end) {
    end = std::find_if(first, phonemes.end(),
                       [&](const Phoneme& phoneme) { return phoneme.token != first->token; });
    const PromptToken& token = tokens[first->token];
    if (!(token.is_letter || token.is_emphasised) ||
        std::any_of(first, end, [](const Phoneme& phoneme) { return phoneme.stress == "ˈ"; }))
      continue;
    const auto count = end - first;
    std::vector<Phoneme> alone;
    append_phonemes(engine_text({&token, 1}, language), first->token, alone);
    if (std::ssize(alone) == count) std::ranges::copy(alone, first);
  }
  return phonemes;
}

std::vector<std::span<const Phoneme>> passages_of(std::span<const Phoneme> phonemes,
                                                  std::span<const PromptToken> tokens, std::size_t most) {
  std::vector<std::span<const Phoneme>> passages;
  while (!phonemes.empty()) {
    // The strongest boundary, and of those the latest.
    std::pair<int, std::size_t> best(0, 0);
    for (std::size_t i = 0; i < std::min(phonemes.size(), most); ++i) {
      const Boundary boundary = boundary_after(phonemes, i, tokens);
      const bool ends_sentence = boundary >= Boundary::statement || i + 1 == phonemes.size();
      const int strength = ends_sentence                                ? 3
                           : boundary != Boundary::none                 ? 2
                           : phonemes[i + 1].token != phonemes[i].token ? 1
                                                                        : 0;
      // A model may run on over a comma, and an author's pause would then cut into a sound.
      const bool is_held = strength == 2 && tokens[phonemes[i + 1].token].pause_before > Time();
      if (is_held || strength >= best.first) best = {strength, i + 1};
      if (is_held || ends_sentence) break;
    }
    passages.push_back(phonemes.first(best.second));
    phonemes = phonemes.subspan(best.second);
  }
  return passages;
}

std::vector<Symbol> symbols_of(std::span<const Phoneme> passage, std::span<const PromptToken> tokens,
                               const std::function<std::u32string(const Phoneme&)>& spell) {
  std::vector<Symbol> symbols;
  for (std::size_t i = 0; i < passage.size(); ++i) {
    const Phoneme& phoneme = passage[i];
    if (i > 0 && passage[i - 1].token != phoneme.token)
      symbols.push_back({U' ', &phoneme, !symbols.empty() && symbols.back().is_pause});
    for (const char32_t character : code_points_of(phoneme.stress) + spell(phoneme))
      symbols.push_back({character, &phoneme});
    Boundary boundary = boundary_after(passage, i, tokens);
    if (boundary == Boundary::none && i + 1 == passage.size())
      boundary = phoneme.token + 1 == tokens.size() ? Boundary::statement : Boundary::comma;
    if (boundary != Boundary::none)
      symbols.push_back({static_cast<char32_t>(mark_of(boundary).front()), &phoneme, true});
  }
  return symbols;
}

std::vector<std::int64_t> stretched_frames(std::span<const std::int64_t> frames,
                                           std::span<const double> stretches) {
  std::vector<std::int64_t> result;
  double owed = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    owed += static_cast<double>(frames[i]) * stretches[i];
    result.push_back(std::max<std::int64_t>(std::llround(owed), 1));
    owed -= static_cast<double>(result.back());
  }
  return result;
}

}  // namespace troupe

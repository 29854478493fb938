#include <algorithm>

#include "runtime/base/unicode.h"
#include "runtime/reading/characters.h"
#include "runtime/reading/rules.h"

namespace troupe::reading {
namespace {

/// Spelt in every language and even within shouting, although they have vowels.
constexpr WordList common_acronyms =
    "api ceo cfo cto cia cpu gpu fbi usa usb url uri uk eu ui ux dna rna faq ibm ios iso ide aws hdmi ieee "
    "oled uefi "
    "uuid ucla oecd nvme wwii ssid";

/// Said as words in every language, although they are short or look unpronounceable.
constexpr WordList pronounced_acronyms =
    "ram rom pin sim gif lan wan zip json jpeg mpeg nasdaq ascii wlan yaml hmm hmmm shh shhh psst brr grr";

constexpr WordList word_onsets =
    "bl br ch chr cl cr dr dw fl fr gh gl gn gr kl kn kr ll pf pfl ph phr pl pr ps rh sc sch schl schm schn "
    "schr schw "
    "scr sh shr sk sl sm sn sp sph spl spr sq st str sw th thr tr tw wh wr zw";
constexpr WordList word_codas =
    "bt ch cht ck ct dd ff ft gh ght gn hl hm hn hr ht lb lch ld lf lk ll lm lp lt lth mb mm mn mp mpf mpt "
    "nc nch nd nf "
    "nft ng ngth nk nn nt nth nz pf ph pp pt pth rb rc rch rd rf rg rk rl rld rm rn rp rr rst rt rth rz sch "
    "sh sk sm sp st "
    "tch th tt tz tzt wd wk wl wn wth xt zz ngst lst nst mt ckt llt mmt bst";

bool is_capital_s_plural(std::u32string_view letters) {
  return letters.size() > 2 && letters.back() == 's' &&
         std::ranges::all_of(letters.substr(0, letters.size() - 1), is_capital);
}

bool capitals_are_spelt(std::string_view lower, bool shouted, const Lexicon& lexicon) {
  if (is_among(lower, pronounced_acronyms) || lower.find('\'') != std::string_view::npos) return false;
  if (is_among(lower, lexicon.short_words)) return !shouted && is_among(lower, lexicon.acronyms);
  if (is_among(lower, common_acronyms) || is_among(lower, lexicon.acronyms)) return true;
  return !is_pronounceable(lower) || (!shouted && count_code_points(lower) <= 3);
}

/// Whether a single letter stands for itself, and is not a word such as "a".
bool is_named_letter(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const Token& token = tokens[at];
  const Token& next = tokens[at + 1];
  if (next.elided) return next.text == "s" && token.is_capitalised();
  if (tokens.continues(at + 1) || (tokens.is_suffix(at) && tokens[at - 1].is_digits())) return true;
  if (passage.is(Grammar::other) || token.text.size() > 1) return false;

  if (!is_among(token.lower, passage.lexicon.letter_words)) return true;
  if (token.lower == "i") return false;
  const WordList operators = "+ = < > × * ^ → ≠ ≤ ≥ & /";
  if (is_among(next.text, operators) || is_among(tokens[at - 1].text, operators))
    return !next.is_word() || token.is_capitalised();
  if (!token.is_capitalised()) return next.text == ")";
  if (token.shouted) return false;
  if (!next.is_alphanumeric()) return !is_among(next.text, "\" ' $ £ € … ¿");
  if (passage.is(Grammar::english) && is_among(next.lower, "and or is to was has")) return true;
  return !passage.starts_sentence(at) && !(next.is_capitalised() && !tokens[at - 1].is_capitalised());
}

/// Adds a word that is in one case, or has only its first letter in capitals.
void add_part(Phrase& phrase, std::u32string_view letters, const Passage& passage, std::size_t at) {
  const bool is_plural = is_capital_s_plural(letters);
  const std::u32string_view stem = letters.substr(0, letters.size() - (is_plural ? 1 : 0));
  const std::string text = to_utf8(letters);
  const std::string lower = folded(to_utf8(stem));
  const bool in_capitals = std::ranges::all_of(stem, is_capital);
  if (stem.size() == 1 ||
      (in_capitals && capitals_are_spelt(lower, passage.tokens[at].shouted, passage.lexicon))) {
    phrase.spell(to_utf8(stem), at);
    if (is_plural && passage.is(Grammar::english)) phrase.words.back().text += "'s";
  } else {
    phrase.words.push_back({in_capitals ? folded(text) : text, at});
  }
}

/// Takes capitals in a row out of a word such as "ChatGPT". "iPhone" and "McCoy" stay whole.
void add_mixed_case(Phrase& phrase, std::u32string_view letters, const Passage& passage, std::size_t at) {
  std::size_t done = 0;
  for (std::size_t start = 0, end = 0; start < letters.size(); start = std::max(end, start + 1)) {
    for (end = start; end < letters.size() && is_capital(letters[end]);) ++end;
    if (is_capital_s_plural(letters.substr(start, end + 2 - start)) && end + 1 == letters.size()) ++end;
    // The last capital begins the next part: "XMLParser".
    const std::size_t last = end < letters.size() && end > start ? end - 1 : end;
    if (last < start + 2) continue;
    if (start > done) add_part(phrase, letters.substr(done, start - done), passage, at);
    add_part(phrase, letters.substr(start, last - start), passage, at);
    done = last;
  }
  if (done < letters.size()) add_part(phrase, letters.substr(done), passage, at);
}

/// Japanese writes the particle "wa" as "ha". Only in greetings can it be told without a dictionary.
std::string with_sounded_particles(std::string word) {
  for (const std::string_view greeting : {"こんにちは", "こんばんは"}) {
    const std::string_view sounded = "わ";
    for (std::size_t at = word.find(greeting); at != std::string::npos; at = word.find(greeting, at + 1))
      word.replace(at + greeting.size() - sounded.size(), sounded.size(), sounded);
  }
  return word;
}

bool has_vowel(std::string_view letters) {
  return std::ranges::any_of(letters, [](char c) {
    return std::string_view("aeiouy").find(c) != std::string_view::npos || (c & 0x80) != 0;
  });
}

}  // namespace

bool is_pronounceable(std::string_view letters) {
  constexpr std::string_view consonants = "bcdfghjklmnpqrstvwxz";
  if (!has_vowel(letters)) return false;
  // Initials hardly ever run this long.
  if (letters.size() > 5) return true;
  const std::string_view onset = letters.substr(0, letters.find_first_not_of(consonants));
  std::string_view coda = letters.substr(letters.find_last_not_of(consonants) + 1);
  if (coda.ends_with('s')) coda.remove_suffix(1);
  return (onset.size() < 2 || is_among(onset, word_onsets)) &&
         (coda.size() < 2 || is_among(coda, word_codas));
}

void mark_shouting(Tokens& tokens, const Lexicon& lexicon) {
  for (std::size_t start = 0, end = 0; start < tokens.size(); start = end + 1) {
    int words = 0;
    int plain_words = 0;  // Those that would not be spelt even alone.
    bool has_short_word = false;
    bool is_list = false;
    for (end = start; end < tokens.size() && !is_among(tokens[end].text, ". ! ?"); ++end) {
      const Token& token = tokens[end];
      is_list |= token.text == ",";
      if (!token.is_word()) continue;
      if (!token.is_all_capitals()) break;
      ++words;
      if (token.text.size() == 1 || capitals_are_spelt(token.lower, false, lexicon)) continue;
      ++plain_words;
      has_short_word |=
          is_among(token.lower, lexicon.short_words) || token.text.find('\'') != std::string::npos;
    }
    const bool is_sentence = !tokens[start - 1].is_word() && !tokens[end].is_word();
    if (words < 2 || !(has_short_word || (is_sentence && plain_words > 0) || (plain_words > 1 && !is_list)))
      continue;
    for (std::size_t at = start; at < end; ++at) tokens.mark_shouted(at);
  }
}

std::optional<Phrase> read_word(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const Token& token = tokens[at];
  if (!token.is_word()) return std::nullopt;
  Phrase phrase{.end = at + 1};
  const std::u32string letters = code_points(token.text);
  const bool beside_digits =
      tokens.glued_digits(at + 1) || (tokens.is_suffix(at) && tokens[at - 1].is_digits());
  const bool is_elided = tokens[at + 1].elided && tokens[at + 1].text != "s";
  if (const std::string_view respelling = look_up(token.text, passage.lexicon.respellings);
      !respelling.empty()) {
    phrase.say(respelling, at);
  } else if (passage.is(Grammar::french) && tokens[at - 1].text == "-" && tokens.match(at, "t-") &&
             tokens.continues(at + 2)) {
    // The "t" of "a-t-il" is a sound, and no letter to be named.
    phrase.end = at + 3;
    phrase.say("t'" + tokens[at + 2].lower, at);
  } else if (passage.is(Grammar::german) && token.text.ends_with("str") && tokens.glued(at + 1, ".")) {
    phrase.end = passage.past_stop(at + 1);
    phrase.say(token.text + "aße", at);
  } else if (!token.is_western()) {
    phrase.words.push_back({with_sounded_particles(token.text), at});
  } else if (letters.size() == 1) {
    const bool is_named = is_named_letter(passage, at);
    phrase.words.push_back({token.shouted && !is_named ? token.lower : token.text, at, is_named});
  } else if (beside_digits &&
             (!is_pronounceable(token.lower) || (letters.size() == 2 && token.is_all_capitals()))) {
    phrase.spell(token.text, at);
  } else if (is_elided || token.text.find('\'') != std::string::npos) {
    phrase.words.push_back({token.is_all_capitals() ? token.lower : token.text, at});
  } else if (token.is_all_capitals() && token.text.find("ß") != std::string::npos) {
    phrase.words.push_back({token.lower, at});
  } else {
    add_mixed_case(phrase, letters, passage, at);
  }
  return phrase;
}

}  // namespace troupe::reading

#include "runtime/reading/quantities.h"
#include "runtime/reading/rules.h"

namespace troupe::reading {
namespace {

/// These are the digits themselves, so "your code is 4829" gives a code.
constexpr WordList code_nouns =
    "code codes passcode password pin otp id digits cvv cvc reference ref extension passwort kennwort tan "
    "ziffern referenz aktenzeichen référence identifiant chiffres código clave contraseña referencia "
    "extensión "
    "dígitos";

/// These have a number, but "your ticket is 1250" gives a price.
constexpr WordList numbered_papers =
    "order account acct ticket invoice booking reservation confirmation tracking serial policy claim card "
    "bestellung auftrag konto rechnung buchung karte commande billet facture réservation dossier carte "
    "pedido "
    "factura reserva billete tarjeta";

/// These announce a code only together with a word such as "number".
constexpr WordList number_holders =
    "case customer member membership routing transaction receipt license licence passport phone visa "
    "mastercard compte client suivi série cuenta cliente seguimiento serie";

constexpr WordList words_for_number = "# № number no nr nummer numéro número n núm";
constexpr WordList code_copulas = "is was are ist lautet lauten sind est sont es son";

bool is_code_noun(const Token& token) {
  const bool is_german_compound =
      token.is_capitalised() && token.lower.size() > 6 && has_ending(token.lower, "code nummer nr");
  return is_among(token.lower, code_nouns) || is_german_compound;
}

/// Whether words that end at `last` name a code: "code", "order number", "numéro de commande".
bool names_code(const Tokens& tokens, std::size_t last) {
  if (is_code_noun(tokens[last])) return true;
  if (is_among(tokens[last].lower, words_for_number))
    return names_numbered_thing(tokens[tokens[last - 1].text == "-" ? last - 2 : last - 1]);
  const std::size_t link =
      tokens[last].elided || !is_among(tokens[last - 1].lower, "su tu votre ton") ? last - 1 : last - 2;
  if (!is_among(tokens[link].lower, "de d du del for für")) return false;
  return is_code_noun(tokens[link - 1]) ||
         (is_among(tokens[link - 1].lower, words_for_number) && names_numbered_thing(tokens[last]));
}

/// "Your card ends in 4417", but not "your lease ends in 2027".
bool gives_last_digits(const Tokens& tokens, std::size_t at) {
  const std::size_t verb = is_among(tokens[at - 1].lower, "in with auf mit par en") ? at - 2 : at - 1;
  if (!is_among(tokens[verb].lower,
                "ends ending endet endend endung termine terminant finit finissant termina "
                "terminada terminado acaba acabada"))
    return false;
  for (std::size_t back = 1; back <= 4; ++back) {
    const Token& token = tokens[verb - back];
    // A policy or a booking may end in a year.
    if (is_among(token.lower, "policy membership booking reservation license licence")) return false;
    if (names_numbered_thing(token) || is_among(token.lower, words_for_number)) return true;
  }
  return false;
}

/// "4829 is your verification code".
bool is_named_afterwards(const Tokens& tokens, std::size_t at) {
  return is_among(tokens[at + 1].lower, code_copulas) &&
         is_among(tokens[at + 2].lower, "your ihr ihre dein deine votre ton su tu") &&
         (is_code_noun(tokens[at + 3]) || is_code_noun(tokens[at + 4]) || is_code_noun(tokens[at + 5]));
}

/// "The code is 1250 lines long", but not "code 4829 expires soon".
bool counts_things(const Passage& passage, std::size_t at) {
  const std::string& next = passage.tokens[at + 1].lower;
  if (!may_be_counted(passage, at + 1) || is_among(next, "ships arrives expires contains needs works ends"))
    return false;
  return passage.is(Grammar::german) || next.ends_with('s') || next == "people";
}

}  // namespace

bool names_numbered_thing(const Token& token) {
  return is_among(token.lower, numbered_papers) || is_among(token.lower, number_holders) ||
         is_code_noun(token) || has_ending(token.lower, "karte konto");
}

bool is_announced_as_code(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const std::string& digits = tokens[at].text;
  // "Status code 200" is said as a number.
  if (digits.size() < 3 || (digits.size() == 3 && digits.ends_with("00"))) return false;
  // Letters may begin the code: "A1234", "INV-1234".
  std::size_t start = tokens.glued(at - 1, "-") && !tokens[at].spaced ? at - 1 : at;
  start = !tokens[start].spaced && tokens[start - 1].is_all_capitals() ? start - 1 : at;
  if (start == at && counts_things(passage, at)) return false;
  if (gives_last_digits(tokens, start) || is_named_afterwards(tokens, at)) return true;

  std::size_t last = start - 1;
  const auto pass = [&](WordList words) {
    const bool is_there = is_among(tokens[last].lower, words);
    if (is_there) --last;
    return is_there;
  };
  const bool has_hash = pass("#");
  pass(":");
  if (is_among(tokens[last - 1].lower, code_copulas)) pass("le el die");
  const bool has_copula = pass(code_copulas);
  // The marks of "No.", "n°" and "n.º", but not the end of a sentence.
  pass("° º");
  if (is_among(tokens[last - 1].lower, "no nr n núm ref acct") || tokens[last - 1].lower.ends_with("nr"))
    pass(".");
  if (names_code(tokens, last)) return true;
  if (has_hash) return names_numbered_thing(tokens[last]);
  return is_among(tokens[last].lower, numbered_papers) &&
         (start < at || (!has_copula && digits.size() > 3 && !digits.ends_with("00")));
}

}  // namespace troupe::reading

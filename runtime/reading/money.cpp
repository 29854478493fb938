#include <algorithm>

#include "runtime/reading/quantities.h"
#include "runtime/reading/rules.h"

namespace troupe::reading {
namespace {

constexpr Glossary currency_signs =
    "$=USD|£=GBP|€=EUR|¥=JPY|₹=INR|₩=KRW|₽=RUB|₺=TRY|₪=ILS|₫=VND|฿=THB|₴=UAH|₦=NGN|₱=PHP|₸=KZT|₾=GEL|₡=CRC|৳="
    "BDT|₨=PKR";
constexpr Glossary dollar_prefixes = "US=USD|A=AUD|AU=AUD|C=CAD|CA=CAD|NZ=NZD|HK=HKD|S=SGD|R=BRL|MX=MXN";

/// Codes that are also words, such as TRY and ALL, are left out.
constexpr WordList currency_codes =
    "USD EUR GBP JPY CHF CAD AUD NZD INR CNY MXN BRL SEK NOK DKK PLN CZK HUF KRW HKD SGD ZAR AED ARS CLP UAH "
    "ILS";

/// A code or "US$" asks for the full name, except where the everyday one is as exact.
const CurrencyWords* everyday_words(const Passage& passage, std::size_t symbol, const UnitSymbol& currency) {
  std::string_view sign = passage.tokens[symbol].text;
  if (currency.skeleton == "currency/EUR") sign = "€";
  const auto found = std::ranges::find(passage.lexicon.currencies, sign, &CurrencyWords::sign);
  return found == passage.lexicon.currencies.end() ? nullptr : &*found;
}

bool takes_singular(const Passage& passage, const Amount& amount) {
  const Numeral& numeral = amount.numeral;
  if (amount.power > 0) return false;
  return numeral.is_one() || (passage.is(Grammar::french) && (numeral.whole == "0" || numeral.whole == "1"));
}

/// A price and where its currency is written.
struct Price {
  Amount amount;
  std::size_t symbol = 0;
  UnitSymbol currency;
  bool is_adjective = false;
};

Phrase say_with_cents(const Passage& passage, Price price, const CurrencyWords& words) {
  Numeral& numeral = price.amount.numeral;
  std::int64_t cents = 0;
  if (price.amount.power == 0 && numeral.decimals.size() == 2 && !words.one_cent.empty())
    cents = std::stoi(std::exchange(numeral.decimals, {}));
  const std::size_t last = numeral.end - 1;
  const std::string cents_words = cardinal_words(passage, cents, Gender::masculine);
  const std::string_view cent = cents == 1 || price.is_adjective ? words.one_cent : words.many_cents;
  Phrase phrase;
  if (numeral.whole.empty() && numeral.is_whole()) numeral.whole = "0";
  if (cents > 0 && numeral.whole == "0") return phrase.say(cents_words, last).say(cent, price.symbol);
  const bool is_singular = price.is_adjective || takes_singular(passage, price.amount);
  phrase = say_named_amount(passage, price.amount,
                            {.after = std::string(is_singular ? words.one : words.many)}, price.symbol);
  if (cents == 0) return phrase;
  phrase.say(passage.word_for("before cents"), last);
  return passage.is(Grammar::english) ? phrase.say(cents_words, last).say(cent, last)
                                      : phrase.say(cardinal_words(passage, cents), last);
}

/// Whether the language says a price in this currency as whole units and then hundredths.
bool counts_cents(const Passage& passage, std::string_view code) {
  const std::string_view tag = passage.language.tag;
  return !is_among(code, "JPY KRW VND CLP HUF") &&
         (!passage.is(Grammar::other) || is_among(tag.substr(0, tag.find('-')), "it nl pt ru"));
}

/// The name of the currency's hundredth. Empty where the language has none that is sure to be right.
std::string_view cent_name(const Passage& passage, std::string_view code, bool is_plural) {
  const std::string_view sign = look_up(code, "USD=$|AUD=$|CAD=$|NZD=$|HKD=$|SGD=$|GBP=£|INR=₹");
  const auto words = std::ranges::find(passage.lexicon.currencies, sign, &CurrencyWords::sign);
  if (words != passage.lexicon.currencies.end()) return is_plural ? words->many_cents : words->one_cent;
  return form_of(passage.word_for("cent of " + std::string(sign == "$" ? "USD" : code)), is_plural);
}

/// With the currency's name from ICU.
std::optional<Phrase> say_in_full(const Passage& passage, Price price) {
  Numeral& numeral = price.amount.numeral;
  const std::string code = price.currency.skeleton.substr(price.currency.skeleton.find('/') + 1);
  std::int64_t cents = 0;
  if (price.amount.power == 0 && numeral.decimals.size() == 2 &&
      (numeral.decimals == "00" || counts_cents(passage, code))) {
    cents = std::stoi(std::exchange(numeral.decimals, {}));
    if (numeral.whole.empty()) numeral.whole = "0";
  }
  const std::size_t last = numeral.end - 1;
  const std::string_view cent = cent_name(passage, code, cents != 1 && !price.is_adjective);
  if (cents > 0 && numeral.whole == "0" && !cent.empty())
    return Phrase{}.say(cardinal_words(passage, cents, Gender::masculine), last).say(cent, price.symbol);
  const std::optional<UnitName> name = name_of_unit(
      passage, price.currency.skeleton, price.is_adjective ? "1" : price.amount.for_plural_rules());
  if (!name) return std::nullopt;
  Phrase phrase = say_named_amount(passage, price.amount, *name, price.symbol);
  // Italian counts "uno", but pays "un euro" and "una sterlina".
  if (passage.language.tag == "it" && numeral.is_one() && price.amount.power == 0)
    phrase.words.front().text = phrase.words.size() > 1 && phrase.words[1].text.ends_with('a') ? "una" : "un";
  if (cents == 0) return phrase;
  const bool is_english = passage.is(Grammar::english);
  if (!is_english || !cent.empty()) phrase.say(passage.word_for("before cents"), last);
  return phrase.say(cardinal_words(passage, cents), last).say(is_english ? cent : "", last);
}

std::optional<Phrase> say_price(const Passage& passage, Price price, std::size_t start, std::size_t end) {
  price.is_adjective = describes_noun(passage, start, end);
  Phrase phrase{.end = end, .is_quantity = true};
  if (const CurrencyWords* words = everyday_words(passage, price.symbol, price.currency)) {
    // "$5 million dollars" names the currency once.
    if (passage.tokens[end].text == words->many) ++phrase.end;
    return phrase.append(say_with_cents(passage, price, *words));
  }
  const std::optional<Phrase> said = say_in_full(passage, price);
  return said ? std::optional(phrase.append(*said)) : std::nullopt;
}

/// "3 €", "3,- €" and "3€50".
std::optional<Phrase> read_price_before_sign(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  std::optional<Amount> amount = find_amount(passage, at, false);
  if (!amount) return std::nullopt;
  const std::size_t symbol =
      amount->end + (tokens.glued(amount->end, ",") && tokens[amount->end + 1].is_dash() ? 2 : 0);
  const std::optional<UnitSymbol> currency = find_currency(passage, symbol);
  if (!currency) return std::nullopt;
  std::size_t end = currency->end;
  if (!tokens[symbol].spaced && tokens.glued_digits(end, 2, 2) && amount->numeral.is_whole()) {
    amount->numeral.decimals = tokens[end++].text;
  } else if (tokens.glued_digits(end) || (tokens[symbol].is_word() && tokens[end].is_digits())) {
    return std::nullopt;  // In "2 $5 bills", the sign belongs to what follows.
  }
  return say_price(passage, {*amount, symbol, *currency}, at, end);
}

/// "$5", "$5-10M" and "$5 USD".
std::optional<Phrase> read_price_after_sign(const Passage& passage, std::size_t at,
                                            const UnitSymbol& currency) {
  const Tokens& tokens = passage.tokens;
  Phrase phrase{.is_quantity = true};
  std::size_t first = currency.end;
  if ((tokens.glued(first, "-") || tokens.glued(first, "−")) && tokens.glued_digits(first + 1))
    phrase.say(minus_word(passage), first++);
  std::optional<Amount> amount = find_amount(passage, first, true);
  if (!amount) return std::nullopt;
  if (tokens[amount->end].is_dash() && !tokens[amount->end].spaced && tokens.glued_digits(amount->end + 1) &&
      !passage.word_for("range").empty()) {
    phrase.append(say_amount(passage, *amount, "")).say(range_word(passage, at), amount->end);
    amount = find_amount(passage, amount->end + 1, true);
  }
  Price price{*amount, at, currency};
  std::size_t end = amount->end;
  if (is_among(tokens[end].text, currency_codes) && !tokens[at].is_word()) {
    price.symbol = end;
    price.currency = *find_currency(passage, end++);
  }
  const std::optional<Phrase> said = say_price(passage, price, at, end);
  return said ? std::optional(phrase.append(*said)) : std::nullopt;
}

}  // namespace

std::optional<UnitSymbol> find_currency(const Passage& passage, std::size_t at) {
  const Token& token = passage.tokens[at];
  std::string_view code;
  std::size_t end = at + 1;
  if (token.kind == TokenKind::sign) {
    code = token.text == "¥" && passage.language.alphabet == Alphabet::han
               ? "CNY"
               : look_up(token.text, currency_signs);
  } else if (token.is_word() && passage.tokens.glued(end, "$")) {
    code = look_up(token.text, dollar_prefixes);
    ++end;
  } else if (token.text.size() == 3 && token.is_capitalised() && is_among(token.text, currency_codes)) {
    code = token.text;
  }
  return code.empty() ? std::nullopt : std::optional(UnitSymbol{"currency/" + std::string(code), end});
}

std::optional<Phrase> read_money(const Passage& passage, std::size_t at) {
  const std::optional<UnitSymbol> currency = find_currency(passage, at);
  if (!currency) return read_price_before_sign(passage, at);
  if (std::optional<Phrase> price = read_price_after_sign(passage, at, *currency)) return price;
  if (passage.tokens[at].is_word()) return std::nullopt;
  Phrase phrase{.end = currency->end};
  // "$$$" is said once.
  if (passage.tokens.glued(at, passage.tokens[at - 1].text)) return phrase;
  if (const CurrencyWords* words = everyday_words(passage, at, *currency)) return phrase.say(words->many, at);
  const std::optional<UnitName> name = name_of_unit(passage, currency->skeleton, "100");
  return name ? std::optional(phrase.say(name->before, at).say(name->after, at)) : std::nullopt;
}

}  // namespace troupe::reading

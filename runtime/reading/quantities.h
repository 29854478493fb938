#pragma once

#include "runtime/reading/numerals.h"

/// What sums of money, measures and counts have in common.
namespace troupe::reading {

/// A numeral with the scale that may follow it: "2.5M", "3 Mio.".
struct Amount {
  Numeral numeral;
  int power = 0;  ///< Of ten. It is 0 where the scale has been multiplied into the numeral.
  std::size_t end = 0;

  std::string for_plural_rules() const { return power > 0 ? "1000000" : numeral.for_plural_rules(); }
};

/// After a currency sign, "m" is a million and no metre.
std::optional<Amount> find_amount(const Passage& passage, std::size_t at, bool is_money);

/// In the form that it takes before `noun`, which may be empty.
Phrase say_amount(const Passage& passage, const Amount& amount, std::string_view noun);

/// The amount and the name around it, whose symbol is the token `symbol`.
Phrase say_named_amount(const Passage& passage, const Amount& amount, const UnitName& name,
                        std::size_t symbol);

/// From the lexicon or from ICU, if the language's voice can read it.
std::optional<UnitName> name_of_unit(const Passage& passage, const std::string& skeleton,
                                     const std::string& amount);

/// Whether the tokens from `start` to `end` describe the noun after them, as in "a 5 km run".
bool describes_noun(const Passage& passage, std::size_t start, std::size_t end);

/// Whether the token may be the noun that a number before it counts.
bool may_be_counted(const Passage& passage, std::size_t at);

/// The symbol of a unit or a currency.
struct UnitSymbol {
  std::string skeleton;  ///< ICU's, such as "unit/meter".
  std::size_t end = 0;
};

std::optional<UnitSymbol> find_unit(const Passage& passage, std::size_t at);
std::optional<UnitSymbol> find_currency(const Passage& passage, std::size_t at);

}  // namespace troupe::reading

#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "runtime/reading/languages.h"

namespace troupe::reading {

/// The words that stand on either side of an amount.
struct UnitName {
  std::string before;
  std::string after;
  bool holds_amount = false;  ///< As Arabic's word for "two days" does.
};

/// What ICU knows of one language. Each formatter is made when first needed, so plain prose makes none.
/// Where ICU lacks something it would answer in the machine's language; this answers with nothing.
class LocaleData {
 public:
  explicit LocaleData(const Language& language);

  /// By a rule set such as "ordinal-feminine", or else by the one for counting.
  std::string spell(std::int64_t number, std::string_view rules = "numbering");

  /// For a decimal such as "2.5".
  std::string spell_decimal(const std::string& decimal);

  /// For a skeleton such as "unit/kilogram" or "currency/EUR", in the form that the decimal `amount` takes.
  std::optional<UnitName> unit_name(const std::string& skeleton, const std::string& amount);

  std::string month_name(int month);      ///< From 1.
  std::string weekday_name(int weekday);  ///< From 1 for Sunday.
  bool has_decimal_comma();

 private:
  using Handle = std::shared_ptr<void>;

  bool is_known();
  void* speller(std::string_view rules);
  void* calendar();

  std::string locale_;
  std::optional<bool> is_known_;
  std::optional<bool> has_decimal_comma_;
  std::optional<Handle> speller_;
  Handle calendar_;
  std::map<std::string, Handle> unit_formatters_;
};

}  // namespace troupe::reading

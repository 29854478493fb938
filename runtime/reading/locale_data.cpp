#include "runtime/reading/locale_data.h"

#include <unicode/udat.h>
#include <unicode/unum.h>
#include <unicode/unumberformatter.h>
#include <unicode/ures.h>
#include <unicode/ustring.h>
#include <algorithm>
#include <array>

#include "runtime/base/text.h"
#include "runtime/reading/characters.h"

namespace troupe::reading {
namespace {

std::u16string widened(std::string_view ascii) { return {ascii.begin(), ascii.end()}; }

/// Calls one of ICU's functions that fill a buffer. Empty on failure.
template <class Fill>
std::string text_from(Fill fill) {
  constexpr std::int32_t room = 1024;
  std::array<UChar, room> wide{};
  std::array<char, room> bytes{};
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t length = fill(wide.data(), room, &status);
  u_strToUTF8(bytes.data(), room, &length, wide.data(), length, &status);
  return U_SUCCESS(status) ? std::string(bytes.data(), static_cast<std::size_t>(length)) : std::string();
}

std::string_view language_part(std::string_view locale) { return locale.substr(0, locale.find('_')); }

std::string locale_for(const Language& language) {
  // In ICU, Portuguese with no region is Brazil's.
  std::string locale(language.tag == "pt" ? "pt-pt" : language.tag.substr(0, 6));
  if (locale.ends_with('-')) locale.pop_back();
  for (std::size_t at = locale.find('-'); at < locale.size(); ++at) {
    if (locale[at] >= 'a') locale[at] = static_cast<char>(locale[at] - 'a' + 'A');
    if (locale[at] == '-') locale[at] = '_';
  }
  return locale;
}

bool is_only_words(std::string_view name) {
  return std::ranges::none_of(code_points(name), [](char32_t code) {
    return std::u32string_view(U"%٪‰°/$€£¥₹²³").find(code) != std::u32string_view::npos;
  });
}

}  // namespace

LocaleData::LocaleData(const Language& language) : locale_(locale_for(language)) {}

bool LocaleData::is_known() {
  if (!is_known_) {
    UErrorCode status = U_ZERO_ERROR;
    ures_close(ures_open(nullptr, locale_.c_str(), &status));
    is_known_ = U_SUCCESS(status) && status != U_USING_DEFAULT_WARNING;
  }
  return *is_known_;
}

void* LocaleData::speller(std::string_view rules) {
  UErrorCode status = U_ZERO_ERROR;
  if (!speller_) {
    UNumberFormat* format = unum_open(UNUM_SPELLOUT, nullptr, 0, locale_.c_str(), nullptr, &status);
    speller_ = Handle(format, unum_close);
    const char* found =
        U_SUCCESS(status) ? unum_getLocaleByType(format, ULOC_ACTUAL_LOCALE, &status) : nullptr;
    if (found == nullptr || language_part(found) != language_part(locale_)) speller_->reset();
  }
  auto* format = static_cast<UNumberFormat*>(speller_->get());
  if (format == nullptr) return nullptr;
  for (const std::string_view choice : {rules, std::string_view("numbering")}) {
    status = U_ZERO_ERROR;
    unum_setTextAttribute(format, UNUM_DEFAULT_RULESET, (u"%spellout-" + widened(choice)).c_str(), -1,
                          &status);
    if (U_SUCCESS(status)) break;
  }
  return speller_->get();
}

std::string LocaleData::spell(std::int64_t number, std::string_view rules) {
  const auto* format = static_cast<const UNumberFormat*>(speller(rules));
  if (format == nullptr) return {};
  std::string words = text_from([&](UChar* buffer, std::int32_t room, UErrorCode* status) {
    return unum_formatInt64(format, number, buffer, room, nullptr, status);
  });
  std::erase(words, ',');
  return words;
}

std::string LocaleData::spell_decimal(const std::string& decimal) {
  const auto* format = static_cast<const UNumberFormat*>(speller("numbering"));
  if (format == nullptr) return {};
  return text_from([&](UChar* buffer, std::int32_t room, UErrorCode* status) {
    return unum_formatDouble(format, parse_number(decimal).value_or(0), buffer, room, nullptr, status);
  });
}

std::optional<UnitName> LocaleData::unit_name(const std::string& skeleton, const std::string& amount) {
  if (!is_known()) return std::nullopt;
  const bool is_whole = amount.find('.') == std::string::npos;
  const std::string full =
      skeleton + " unit-width-full-name latin group-off " + (is_whole ? "precision-integer" : ".0#");
  UErrorCode status = U_ZERO_ERROR;
  Handle& formatter = unit_formatters_[full];
  if (!formatter)
    formatter = Handle(unumf_openForSkeletonAndLocale(widened(full).c_str(), -1, locale_.c_str(), &status),
                       unumf_close);
  const std::unique_ptr<UFormattedNumber, decltype(&unumf_closeResult)> result(unumf_openResult(&status),
                                                                               unumf_closeResult);
  unumf_formatDecimal(static_cast<const UNumberFormatter*>(formatter.get()), amount.c_str(), -1, result.get(),
                      &status);
  if (U_FAILURE(status)) return std::nullopt;
  const std::string text = text_from([&](UChar* buffer, std::int32_t room, UErrorCode* failure) {
    return unumf_resultToString(result.get(), buffer, room, failure);
  });
  if (text.empty() || !is_only_words(text)) return std::nullopt;
  const std::size_t first = text.find_first_of("0123456789");
  if (first == std::string::npos) return UnitName{.after = text, .holds_amount = true};
  return UnitName{text.substr(0, first), text.substr(text.find_last_of("0123456789") + 1)};
}

void* LocaleData::calendar() {
  UErrorCode status = U_ZERO_ERROR;
  if (!calendar_)
    calendar_ = Handle(udat_open(UDAT_PATTERN, UDAT_PATTERN, locale_.c_str(), u"UTC", -1, u"M", -1, &status),
                       udat_close);
  return calendar_.get();
}

std::string LocaleData::month_name(int month) {
  return text_from([&](UChar* buffer, std::int32_t room, UErrorCode* status) {
    return udat_getSymbols(static_cast<UDateFormat*>(calendar()), UDAT_MONTHS, month - 1, buffer, room,
                           status);
  });
}

std::string LocaleData::weekday_name(int weekday) {
  return text_from([&](UChar* buffer, std::int32_t room, UErrorCode* status) {
    return udat_getSymbols(static_cast<UDateFormat*>(calendar()), UDAT_WEEKDAYS, weekday, buffer, room,
                           status);
  });
}

bool LocaleData::has_decimal_comma() {
  if (!has_decimal_comma_) {
    has_decimal_comma_ =
        is_known() &&
        "," == text_from([&](UChar* buffer, std::int32_t room, UErrorCode* status) {
          const Handle format(unum_open(UNUM_DECIMAL, nullptr, 0, locale_.c_str(), nullptr, status),
                              unum_close);
          return unum_getSymbol(static_cast<UNumberFormat*>(format.get()), UNUM_DECIMAL_SEPARATOR_SYMBOL,
                                buffer, room, status);
        });
  }
  return *has_decimal_comma_;
}

}  // namespace troupe::reading

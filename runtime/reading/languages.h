#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace troupe {

/// A writing system. `japanese` is the two kana; `other` is any that no voice reads, and symbols.
enum class Alphabet : std::uint8_t {
  // clang-format off
  latin, greek, cyrillic, armenian, hebrew, arabic, devanagari, bengali, gurmukhi, gujarati, oriya, tamil,
  telugu, kannada, malayalam, sinhala, thai, myanmar, georgian, hangul, ethiopic, japanese, han, other,
  // clang-format on
};

Alphabet alphabet_of(char32_t code_point);

/// A language that eSpeak NG speaks.
struct Language {
  std::string_view tag;  ///< BCP 47, in lower case.
  std::string_view name;
  Alphabet alphabet = Alphabet::latin;  ///< Every voice reads Latin letters too.
  std::string_view espeak_name;         ///< Empty where it is the tag.
};

std::span<const Language> all_languages();

/// The language of a tag in any letter case. An unlisted region falls back: `de-AT` is `de`.
const Language* find_language(std::string_view tag);

/// A language to suggest for text in `alphabet`, if a voice reads it.
const Language* language_written_in(Alphabet alphabet);

}  // namespace troupe

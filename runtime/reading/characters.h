#pragma once

#include <string>
#include <vector>

#include "runtime/base/result.h"
#include "runtime/reading/languages.h"
#include "runtime/reading/text_range.h"

namespace troupe::reading {

/// A character in its plain form: composed, of normal width, with typewriter quotes and ASCII digits.
struct Character {
  char32_t code = 0;
  TextRange written;
};

/// The characters of one run, which starts at `offset`, less the invisible ones. Unusual spaces become ' '.
Result<std::vector<Character>> plain_characters(std::string_view run, std::size_t offset,
                                                const Language& language);

Error unspeakable(char32_t character, const Language& language);

bool is_letter(char32_t character);
bool is_mark(char32_t character);
bool is_capital(char32_t character);
bool is_punctuation(char32_t character);

/// The form that Unicode's NFKC gives: "1⁄2" for '½'.
std::u32string compatibility_form(std::u32string_view characters);

std::u32string code_points(std::string_view utf8);
char32_t first_code_point(std::string_view utf8);
std::string to_utf8(std::u32string_view characters);

/// In lower case, in any script.
std::string folded(std::string_view utf8);

}  // namespace troupe::reading

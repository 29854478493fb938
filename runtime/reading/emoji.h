#pragma once

#include <span>
#include <string_view>

#include "runtime/reading/characters.h"

namespace troupe::reading {

/// An emoji or an emoticon at the start of some characters.
struct Emoji {
  std::size_t length = 0;       ///< In characters; 0 where there is none.
  std::string_view expression;  ///< Empty unless it is a face.
};

/// Takes a whole sequence, with its skin tones and joined parts.
Emoji find_emoji(std::span<const Character> characters);

/// `before` is the character before them in their run, or a space.
Emoji find_emoticon(std::span<const Character> characters, char32_t before);

/// The ordinary sign that an emoji is a picture of, such as '+' for '➕'; otherwise the character itself.
char32_t sign_pictured(char32_t character);

}  // namespace troupe::reading

#include "runtime/reading/entities.h"

#include <charconv>

#include "runtime/reading/characters.h"
#include "runtime/reading/lexicon.h"

namespace troupe::reading {
namespace {

constexpr Glossary named_entities =
    "amp=&|lt=<|gt=>|quot=\"|apos='|nbsp= |ensp= |emsp= |thinsp= |ndash=–|mdash=—|hellip=…|lsquo=‘|rsquo=’|"
    "ldquo=“|rdquo=”|laquo=«|raquo=»|bull=•|middot=·|copy=©|reg=®|trade=™|deg=°|times=×|divide=÷|plusmn=±|"
    "minus=−|le=≤|ge=≥|ne=≠|rarr=→|larr=←|euro=€|pound=£|yen=¥|cent=¢|sect=§|auml=ä|ouml=ö|uuml=ü|szlig=ß|"
    "aacute=á|eacute=é|iacute=í|oacute=ó|uacute=ú|agrave=à|egrave=è|ccedil=ç|ntilde=ñ";

}  // namespace

std::optional<std::string> entity_text(std::string_view entity) {
  std::string_view name = entity.substr(1, entity.size() - 2);
  if (!name.starts_with('#')) {
    const std::string_view text = look_up(name, named_entities);
    return text.empty() ? std::nullopt : std::optional(std::string(text));
  }
  const bool is_hexadecimal = name.starts_with("#x") || name.starts_with("#X");
  name.remove_prefix(is_hexadecimal ? 2 : 1);
  std::uint32_t number = 0;
  std::from_chars(name.data(), name.data() + name.size(), number, is_hexadecimal ? 16 : 10);
  // Control characters are never spoken.
  if (number <= ' ' || (number >= 0x7F && number <= 0xA0)) return " ";
  if (number > 0x10FFFF || (number >= 0xD800 && number <= 0xDFFF)) return std::nullopt;
  return to_utf8(std::u32string(1, static_cast<char32_t>(number)));
}

std::size_t line_break_length(std::string_view text) {
  if (!text.starts_with('<')) return 0;
  for (const std::string_view tag : {"<br>", "<br/>", "<br />", "</br>"}) {
    if (folded(text.substr(0, tag.size())) == tag) return tag.size();
  }
  return 0;
}

}  // namespace troupe::reading

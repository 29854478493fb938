#include "runtime/reading/emoji.h"

#include <unicode/uchar.h>
#include <algorithm>
#include <array>

namespace troupe::reading {
namespace {

// clang-format off
constexpr auto emoji_faces = std::to_array<std::pair<std::u32string_view, std::string_view>>({
    {U"🙂😊☺☻😌😇😺🙃", "smile"}, {U"😀😃😄😁😸🤠", "happy"}, {U"😆😂🤣🥳🤩😹", "joy"}, {U"😉😏", "wink"},
    {U"😍🥰😘😗😙😚🤗😻🥹", "caring"}, {U"😛😜😝😋🤪", "tongue_out"}, {U"😎", "proud"}, {U"🤔🧐", "thinking"},
    {U"🤨😒🙄", "skeptical"}, {U"😕🫤😵", "puzzled"}, {U"😐😑😶", "neutral"}, {U"🥱", "bored"}, {U"😴😪", "eyes_closed"},
    {U"🙁☹😞😔🥺", "sad"}, {U"😢😭😿🥲", "sadness"}, {U"😣😖😫😩", "unhappy"}, {U"😟😥😓😰😬", "worried"},
    {U"😨😱😧😦🙀", "fear"}, {U"😮😯😲🤯", "surprise"}, {U"😳😅🫣🤭🙈", "embarrassed"}, {U"😠😤😾", "angry"},
    {U"😡🤬👿", "anger"}, {U"🤢🤮", "disgust"},
});

constexpr auto emoticons = std::to_array<std::pair<std::u32string_view, std::string_view>>({
    {U":)", "smile"}, {U":-)", "smile"}, {U"=)", "smile"}, {U":]", "smile"}, {U"^_^", "smile"}, {U"^^", "smile"},
    {U":D", "happy"}, {U":-D", "happy"}, {U"xD", "joy"}, {U";)", "wink"}, {U";-)", "wink"}, {U";D", "wink"},
    {U":(", "sad"}, {U":-(", "sad"}, {U":'(", "sadness"}, {U"T_T", "sadness"}, {U">:(", "angry"},
    {U":P", "tongue_out"}, {U":-P", "tongue_out"}, {U":p", "tongue_out"}, {U":-p", "tongue_out"}, {U";P", "tongue_out"},
    {U":O", "surprise"}, {U":-O", "surprise"}, {U":o", "surprise"}, {U":-o", "surprise"}, {U"o_O", "puzzled"},
    {U":/", "skeptical"}, {U":-/", "skeptical"}, {U":|", "neutral"}, {U":-|", "neutral"}, {U"-_-", "bored"},
    {U":*", "caring"}, {U":-*", "caring"}, {U"<3", ""}, {U"</3", ""}, {U"\\o/", ""}, {U" \u0304\\_(ツ)_/ \u0304", ""},
    // What Markdown leaves of the shrug.
    {U" \u0304_(ツ)_/ \u0304", ""}, {U" \u0304\\(ツ)/ \u0304", ""},
});

constexpr auto pictured_signs = std::to_array<std::pair<std::u32string_view, char32_t>>({
    {U"➕", '+'}, {U"➖", U'−'}, {U"✖✕", U'×'}, {U"➗", U'÷'}, {U"🟰", '='}, {U"➡➔➜➝➞⟶⇒⟹⇨↦", U'→'}, {U"♾", U'∞'},
    {U"❓❔", '?'}, {U"❗❕", '!'}, {U"💲", '$'}, {U"⩽≦", U'≤'}, {U"⩾≧", U'≥'}, {U"⟷⇔", U'↔'},
});
// clang-format on

bool is_pictograph(char32_t character) {
  const auto code = static_cast<UChar32>(character);
  if (character < 0x80 || character == U'©' || character == U'↔' || character == U'🔟') return false;
  const UBlockCode block = ublock_getCode(code);
  // Ticks, stars and rules that are not emoji are ornaments all the same.
  return u_hasBinaryProperty(code, UCHAR_EXTENDED_PICTOGRAPHIC) || u_hasBinaryProperty(code, UCHAR_EMOJI) ||
         (u_charType(code) == U_OTHER_SYMBOL &&
          (block == UBLOCK_DINGBATS || block == UBLOCK_MISCELLANEOUS_SYMBOLS ||
           block == UBLOCK_GEOMETRIC_SHAPES || block == UBLOCK_BOX_DRAWING));
}

}  // namespace

char32_t sign_pictured(char32_t character) {
  if (character < 0x80) return character;
  for (const auto& [pictures, sign] : pictured_signs) {
    if (pictures.find(character) != std::u32string_view::npos) return sign;
  }
  return character;
}

Emoji find_emoji(std::span<const Character> characters) {
  const char32_t first = characters.front().code;
  if (!is_pictograph(sign_pictured(first))) return {};
  Emoji emoji{.length = 1};
  for (; emoji.length < characters.size(); ++emoji.length) {
    const char32_t next = characters[emoji.length].code;
    const bool is_joined = characters[emoji.length - 1].code == 0x200D && is_pictograph(next);
    if (next != 0x200D && !is_joined &&
        !u_hasBinaryProperty(static_cast<UChar32>(next), UCHAR_EMOJI_MODIFIER))
      break;
  }
  for (const auto& [faces, expression] : emoji_faces) {
    if (faces.find(first) != std::u32string_view::npos) emoji.expression = expression;
  }
  return emoji;
}

Emoji find_emoticon(std::span<const Character> characters, char32_t before) {
  const auto code_at = [&](std::size_t at) { return at < characters.size() ? characters[at].code : U' '; };
  const auto is_alphanumeric = [](char32_t code) { return is_letter(code) || (code >= '0' && code <= '9'); };
  if (is_letter(code_at(0)) && is_letter(code_at(1)) && !is_capital(code_at(1))) return {};
  for (const auto& [face, expression] : emoticons) {
    if (face[0] != code_at(0) || characters.size() < face.size() ||
        !std::ranges::equal(face, characters.first(face.size()), {}, {}, &Character::code))
      continue;
    const bool has_mouth = face.back() == ')' || face.back() == '(';
    // "Thanks:)" smiles, but "x<3" and "Note:D" do not.
    if (is_alphanumeric(before) && !(has_mouth && is_letter(before))) continue;
    std::size_t length = face.size();
    while (has_mouth && code_at(length) == face.back()) ++length;
    const char32_t after = code_at(length);
    const bool is_stop = std::u32string_view(U".,!?)\"").find(after) != std::u32string_view::npos;
    if (after == ' ' || is_pictograph(after) || (is_stop && !is_alphanumeric(code_at(length + 1))))
      return {length, expression};
  }
  return {};
}

}  // namespace troupe::reading

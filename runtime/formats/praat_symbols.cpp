#include "runtime/formats/praat_symbols.h"

#include "runtime/base/unicode.h"

namespace troupe {
namespace {

/// Each entry is the two characters after the backslash, what they stand for, and a space.
constexpr std::u32string_view praat_trigraphs =
    // Letters.
    U"9-ʢ 9eʕ ?-ʡ ?gʔ AeÆ D-Đ G^ʛ L/Ł O.ʘ O/Ø Oeɶ ThÞ a_ª abɒ aeæ alα asɑ atɐ ayɒ b^ɓ bcʙ beβ bfβ ccɕ "
    U"cfχ ciχ ctɔ d-đ d.ɖ d^ɗ deδ dhð e-ɘ efɛ epε erɜ etη f.ɽ f2ϕ fdƒ ffɸ fhɾ fiφ g^ɠ gaγ gcɢ gfɣ gsɡ "
    U"h-ħ h^ɦ hcʜ hjɧ hsʊ htɥ i-ɨ icɪ idɿ ioι irʅ j-ɟ j^ʄ jcʝ kaκ kbɞ l-ɬ l.ɭ l/ł laλ lcʟ lzɮ l~ɫ mjɱ "
    U"mlɰ mtɯ muμ n.ɳ ncɴ ngŋ njɲ nuν o-ɵ o/ø o2ϖ o_º oeœ omω onο piπ psψ r.ɻ rcʀ rhɤ riʁ rlɺ roρ rtɹ "
    U"s.ʂ s2ς shʃ siσ srɚ ssß swə t.ʈ t2ϑ tSʧ taτ teθ tfθ thþ tsʦ u-ʉ upυ vsʋ vtʌ wtʍ xiξ ycʏ ytʎ z.ʐ "
    U"zcʑ zeζ zhʒ |-ǂ |1ǀ |2ǁ "
    // Letters with accents.
    U"A\"Ä A'Á A;Ą A^Â A`À AoÅ A~Ã C'Ć C,Ç C<Č D<Ď E\"Ë E'É E;Ę E<Ě E^Ê E`È G<Ǧ I\"Ï I'Í I^Î I`Ì N'Ń "
    U"N<Ň N~Ñ O\"Ö O'Ó O:Ő O^Ô O`Ò O~Õ R<Ř S'Ś S<Š T<Ť U\"Ü U'Ú U:Ű U^Û U`Ù UoŮ Y\"Ÿ Y'Ý Z!Ż Z'Ź Z<Ž "
    U"a\"ä a'á a;ą a^â a`à aoå a~ã c'ć c,ç c<č d<ď e\"ë e'é e;ę e<ě e^ê e`è g<ǧ i\"ï i'í i^î i`ì n'ń "
    U"n<ň n~ñ o\"ö o'ó o:ő o^ô o`ò o~õ r<ř s'ś s<š t<ť u\"ü u'ú u:ű u^û u`ù uoů y\"ÿ y'ý z!ż z'ź z<ž "
    // Marks and punctuation.
    U"!d¡ \"l“ \"r” '1ˈ '2ˌ '^\u0301 +v\u031F --– -^\u0304 -v\u0320 .fˑ 0^\u030A 0v\u0325 3v\u0339 "
    U":^\u0308 :fː :v\u0324 <<« >>» ?d¿ Dv\u033B N^\u0306 Nv\u032A T(\u0318 T)\u0319 T^\u031D Tv\u031E "
    U"Uv\u033A ^9ˁ ^?ˀ ^Gᶭ ^Hʱ ^Mᵚ ^Nᵑ ^Yᶣ ^^\u0302 ^fᶠ ^gˠ ^hʰ ^jʲ ^lˡ ^mᵐ ^nⁿ ^sˢ ^wʷ ^xˣ ^yʸ _u‿ "
    U"`^\u0300 apʼ bs\\ cn\u031A cv\u031C hr˞ li\u0361 nv\u032F v^\u030C x^\u033D |v\u0329 ~<\u0334 "
    U"~^\u0303 ~v\u0330 ";
static_assert(praat_trigraphs.size() % 4 == 0);

std::optional<char32_t> trigraph_opening(std::string_view text) {
  if (text.size() < 3 || text[0] != '\\') return std::nullopt;
  for (std::size_t at = 0; at < praat_trigraphs.size(); at += 4) {
    if (praat_trigraphs[at] == static_cast<unsigned char>(text[1]) &&
        praat_trigraphs[at + 1] == static_cast<unsigned char>(text[2]))
      return praat_trigraphs[at + 2];
  }
  return std::nullopt;
}

}  // namespace

std::string without_trigraphs(std::string_view label) {
  std::string plain;
  while (!label.empty()) {
    const std::optional<char32_t> symbol = trigraph_opening(label);
    if (symbol) {
      append_utf8(plain, *symbol);
    } else {
      plain += label.front();
    }
    label.remove_prefix(symbol ? 3 : 1);
  }
  return plain;
}

}  // namespace troupe

#include "runtime/avatar/shape_names.h"

#include <map>

#include "runtime/base/text.h"

namespace troupe {
namespace {

/// A role, and makers' plain spellings of it. In a spelling `#` stands for a side, as a letter or a word, and
/// `+` in front marks a part. A role that ends in `#` has a shape for each side; of any other, a side is a
/// part.
struct Spellings {
  std::string_view role, names;
  float weight = 1;
};

// clang-format off
constexpr auto maker_spellings = std::to_array<Spellings>({
    // Character Creator's two sets of visemes, and then Daz's.
    {"viseme_PP", "vexplosive explosive bmp vm"},
    {"viseme_FF", "vdentallip dentallip fv vf"},
    {"viseme_DD", "tldn vt"},
    {"viseme_kk", "kghng vk"},
    {"viseme_CH", "vaffricate affricate chj vsh"},
    {"viseme_SS", "sz vs"},
    {"viseme_nn", "vl"},
    {"viseme_RR", "er ver"},
    {"viseme_aa", "vopen ah"},
    {"viseme_E", "ae veh"},
    {"viseme_I", "vwide viy"},
    {"viseme_O", "vtighto tighto vow"},
    {"viseme_U", "vtight woo vuw"},
    // Character Creator, Daz and MetaHuman, where they differ from ARKit.
    {"jawForward", "jawfwd"},
    {"mouthClose", "mouthcloseupper# mouthcloselower# mouthlipstogetheru# mouthlipstogetherd#"},
    {"mouthPucker", "mouthpuckerup# mouthpuckerdown# lipspucker mouthpurseupper# mouthpurselower# mouthlipspurseu# mouthlipspursed#"},
    {"mouthFunnel", "mouthfunnelup# mouthfunneldown# mouthfunnelupper# mouthfunnellower# mouthfunnelu# mouthfunneld#"},
    {"mouthSmile#", "mouthsmilesimple# mouthcornerpull#"},
    {"mouthFrown#", "mouthcornerdepress#"},
    {"mouthUpperUp#", "mouthupupper# mouthupperlipraise#"},
    {"mouthLowerDown#", "mouthdownlower# mouthlowerlipdepress#"},
    {"mouthPress#", "+mouthpressupper# +mouthpresslower# +mouthpressu# +mouthpressd#"},
    {"mouthRollUpper", "mouthrollinupper mouthrollinupper# mouthrollupper# mouthupperliprollin#"},
    {"mouthRollLower", "mouthrollinlower mouthrollinlower# mouthrolllower# mouthlowerliprollin#"},
    {"mouthShrugUpper", "mouthshrugupper#"},
    {"mouthShrugLower", "mouthshruglower# jawchinraised#"},
    {"eyeBlink#", "eyesclosed#"},
    {"blink", "eyeblink"},
    {"eyeWide#", "eyewiden#"},
    {"eyeSquint#", "eyessquint# eyesquintinner#"},
    {"eyeLookUp#", "eye#lookup"},
    {"eyeLookDown#", "eye#lookdown"},
    {"eyeLookOutLeft", "eyellookl eyelookleftl"},
    {"eyeLookInLeft", "eyellookr eyelookrightl"},
    {"eyeLookOutRight", "eyerlookr eyelookrightr"},
    {"eyeLookInRight", "eyerlookl eyelookleftr"},
    {"browInnerUp", "browraiseinner# browinnerup# browinnerupdown browinnerupdown# browraisein#"},
    {"browOuterUp#", "browraiseouter# browouterupdown#"},
    {"browDown#", "browdrop#"},
    {"cheekSquint#", "cheekraise# eyecheekraise#"},
    {"cheekPuff", "cheekpuff# cheekblow# mouthcheekblow#"},
    {"noseSneer#", "nosewrinkle#"}});

/// VALID's avatars have the names of Autodesk's Character Generator. These lack the `_h` that ends them all.
/// Its open vowels are modelled as wide as a shout.
constexpr auto valid_spellings = std::to_array<Spellings>({
    {"viseme_PP", "+mpbup +mpbdown mpb"}, {"viseme_FF", "fv"}, {"viseme_kk", "kg"}, {"viseme_CH", "shch"},
    {"viseme_SS", "s"}, {"viseme_aa", "aeaa", 0.65F}, {"viseme_E", "axe"}, {"viseme_I", "tdi"}, {"viseme_O", "aoa", 0.8F},
    {"viseme_U", "uwu"}, {"jawOpen", "mouthopen"}, {"jawForward", "jawfront"}, {"jaw#", "#jaw"},
    {"mouthPucker", "kiss"}, {"mouthSmile#", "#smileclose"}, {"mouthFrown#", "#mouthsad"},
    {"mouthUpperUp#", "#lipup"}, {"mouthLowerDown#", "#lipdown"}, {"eyeBlink#", "#eyeclose"},
    {"eyeWide#", "#eyeopen"}, {"eyeSquint#", "#lowlid"}, {"cheekSquint#", "#squint"}, {"cheekPuff", "#blow"},
    {"noseSneer#", "#disgust"}, {"browInnerUp", "#browup"}, {"browOuterUp#", "##browup"}, {"browDown#", "#browdown"}});
// clang-format on

using Meanings = std::map<std::string, ShapeMeaning>;

std::string with_side(std::string_view pattern, std::string_view side) {
  std::string text;
  for (const char c : pattern) c == '#' ? text += side : text += c;
  return text;
}

Meanings meanings_in(std::span<const Spellings> table) {
  Meanings meanings;
  for (const auto& [role, names, weight] : table) {
    for (const std::string_view name : split_words(names)) {
      const bool is_marked = name.starts_with('+');
      const bool is_part = is_marked || (!role.ends_with('#') && name.find('#') != std::string_view::npos);
      for (const std::string_view side : {"l", "left", "r", "right"})
        meanings[with_side(name.substr(is_marked ? 1 : 0), side)] = {role_named(with_side(role, side)),
                                                                     is_part, weight};
    }
  }
  return meanings;
}

ShapeMeaning meaning_among(const Meanings& meanings, const std::string& spelling) {
  const auto found = meanings.find(spelling);
  return found != meanings.end() ? found->second : ShapeMeaning();
}

std::string without_makers_marks(std::string spelling) {
  for (const std::string_view prefix : {"ctrlexpressions", "ectrl", "facsbs", "facsctrl", "facsjnt"}) {
    if (spelling.starts_with(prefix)) spelling.erase(0, prefix.size());
  }
  // Character Creator 3 numbers ARKit's shapes, as in A25_Jaw_Open.
  if (spelling.size() > 3 && spelling[0] == 'a' && is_digit(spelling[1]) && is_digit(spelling[2]))
    spelling.erase(0, 3);
  if (spelling.ends_with("div2")) spelling.resize(spelling.size() - 4);
  return spelling;
}

}  // namespace

ShapeMeaning meaning_of(std::string_view target_name) {
  static const Meanings makers = meanings_in(maker_spellings);
  static const Meanings valid = meanings_in(valid_spellings);
  if (target_name.ends_with("_h")) {
    target_name.remove_suffix(2);
    target_name.remove_prefix(target_name.rfind('.') + 1);
    // The teeth have shapes of the same names, after a "t_".
    return meaning_among(valid, plain_spelling(target_name.substr(target_name.starts_with("t_") ? 2 : 0)));
  }
  const std::string spelling = without_makers_marks(plain_spelling(target_name));
  const FaceRole* role = role_named(spelling);
  return role != nullptr ? ShapeMeaning{role} : meaning_among(makers, spelling);
}

}  // namespace troupe

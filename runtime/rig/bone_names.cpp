#include "runtime/rig/bone_names.h"

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/rig/rig.h"

namespace troupe {
namespace {

constexpr bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_small(char c) { return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80; }

/// `LHipJoint2` gives `l`, `hip`, `joint` and `2`.
std::vector<std::string> tokens_of(std::string_view name) {
  std::vector<std::string> tokens;
  char before = ' ';
  for (std::size_t i = 0; i < name.size(); before = name[i++]) {
    const char c = name[i];
    if (!is_capital(c) && !is_small(c) && !is_digit(c)) continue;
    const bool starts_word = i + 1 < name.size() && is_small(name[i + 1]);
    const bool goes_on = is_digit(c)     ? is_digit(before)
                         : is_capital(c) ? is_capital(before) && !starts_word
                                         : is_capital(before) || is_small(before);
    if (!goes_on) tokens.emplace_back();
    tokens.back() += c;
  }
  for (std::string& token : tokens) token = lower_case(token);
  return tokens;
}

bool is_makers_mark(std::string_view token) {
  constexpr std::array<std::string_view, 22> marks = {
      "armature", "b",        "base",  "bend",   "bind",      "bip",      "biped", "bn",
      "bone",     "c",        "cc",    "def",    "j",         "jnt",      "joint", "m",
      "org",      "skeleton", "valve", "avatar", "character", "mixamorig"};
  return std::ranges::find(marks, token) != marks.end();
}

std::optional<Side> take_side(std::string& token) {
  for (const Side side : both_sides) {
    const std::string_view word = side_names[side];
    if (token == word.substr(0, 1) || token == (side == Side::left ? "lf" : "rt")) token = word;
    if (!token.starts_with(word)) continue;
    token.erase(0, word.size());
    return side;
  }
  return std::nullopt;
}

std::vector<HumanoidName> list_humanoid_names() {
  std::vector<HumanoidName> names = {
      {"hips", Joint::root}, {"head", Joint::skullbase}, {"jaw", Joint::temporomandibular}};
  const auto add_pair = [&](const std::string& name, Joint left) {
    for (const Side side : both_sides)
      names.push_back({std::string(side_names[side]) + name, on_side(side, left)});
  };
  add_pair("Eye", Joint::l_eyeball_joint);
  add_pair("Shoulder", Joint::l_sternoclavicular);
  add_pair("UpperArm", Joint::l_shoulder);
  add_pair("LowerArm", Joint::l_elbow);
  add_pair("Hand", Joint::l_wrist);
  add_pair("UpperLeg", Joint::l_hip);
  add_pair("LowerLeg", Joint::l_knee);
  add_pair("Foot", Joint::l_ankle);
  add_pair("Toes", Joint::l_metatarsal);
  const std::array<std::string, 5> digits = {"Thumb", "Index", "Middle", "Ring", "Little"};
  for (std::size_t digit = 0; digit < digits.size(); ++digit) {
    add_pair(digits[digit] + (digit == 0 ? "Metacarpal" : "Proximal"), left_digits[digit]);
    add_pair(digits[digit] + (digit == 0 ? "Proximal" : "Intermediate"), next_joint(left_digits[digit]));
    add_pair(digits[digit] + "Distal", next_joint(left_digits[digit], 2));
  }
  return names;
}

}  // namespace

NameParts parts_of(std::string_view name) {
  NameParts parts;
  if (const std::size_t mark = name.find_last_of(":|"); mark != std::string_view::npos)
    name.remove_prefix(mark + 1);
  for (std::string& token : tokens_of(name)) {
    if (!parts.side) parts.side = take_side(token);
    if (token.empty() || is_makers_mark(token)) continue;
    is_digit(token[0]) ? parts.digits = token : parts.words += token;
  }
  return parts;
}

const std::vector<HumanoidName>& humanoid_names() {
  static const std::vector<HumanoidName> names = list_humanoid_names();
  return names;
}

std::optional<Joint> joint_named(std::string_view name) {
  const std::string wanted = lower_case(name);
  for (const auto& [humanoid, joint] : humanoid_names()) {
    if (lower_case(humanoid) == wanted) return joint;
  }
  for (const Joint joint : all_joints) {
    if (lower_case(name_of(joint)) == wanted) return joint;
  }
  return std::nullopt;
}

std::string humanoid_name_of(Joint joint) {
  const auto found = std::ranges::find(humanoid_names(), joint, &HumanoidName::joint);
  return found != humanoid_names().end() ? found->name : std::string(name_of(joint));
}

}  // namespace troupe

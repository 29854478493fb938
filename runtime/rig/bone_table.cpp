#include "runtime/rig/bone_table.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/rig/bone_names.h"

namespace troupe {
namespace {

std::string_view unquoted(std::string_view text) {
  text = trim(text);
  const bool quoted = text.size() > 1 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return quoted ? text.substr(1, text.size() - 2) : text;
}

std::optional<Vector3> axis_named(std::string_view text) {
  const float sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const std::size_t axis = std::string_view("xyz").find(lower_case(text));
  if (text.size() != 1 || axis == std::string_view::npos) return std::nullopt;
  return sign * Vector3::Unit(static_cast<Eigen::Index>(axis));
}

Error unknown_bone(int line, std::string_view typed) {
  std::vector<std::string> names = {"up"};
  for (const HumanoidName& each : humanoid_names()) names.push_back(each.name);
  return error_at(line, fmt::format("there is no bone '{}'{}", excerpt(typed),
                                    suggestion(typed, names,
                                               "the left side is a VRM or H-Anim name, such as leftUpperArm, "
                                               "or 'shape' and a face shape's name")));
}

/// VRM's names for the spine are taken, so that a table can be copied whole.
bool is_spine_name(const std::string& name) {
  return name == "spine" || name == "chest" || name == "upperchest" || name == "neck";
}

/// `value` is a target's name, which `* WEIGHT` may follow.
Result<BoneTable::Shape> shape_of(std::string_view role, std::string_view value, int line) {
  constexpr double heaviest = 10;
  double weight = 1;
  if (const std::size_t star = value.rfind('*'); star != std::string_view::npos) {
    weight = parse_number(trim(value.substr(star + 1))).value_or(0);
    if (weight == 0 || std::abs(weight) > heaviest)
      return error_at(line, "a weight from -10 to 10, other than 0, follows the '*', as in 'Open * 0.5'");
    value = unquoted(value.substr(0, star));
  }
  return BoneTable::Shape{std::string(role),
                          lower_case(value) == "none" ? std::nullopt : std::optional<std::string>(value),
                          static_cast<float>(weight), line};
}

}  // namespace

Result<BoneTable> read_bone_table(std::string_view text) {
  BoneTable table;
  DataLines lines(text);
  while (const std::optional<TextLine> line = lines.next()) {
    const std::size_t sign = line->text.find('=');
    const std::string_view key = unquoted(line->text.substr(0, sign));
    const std::string_view value =
        sign == std::string_view::npos ? "" : unquoted(line->text.substr(sign + 1));
    if (value.empty())
      return error_at(line->number,
                      "a line names a bone and the rig's node for it, such as 'head = Bone.004'");
    if (lower_case(key) == "up") {
      table.up = axis_named(value);
      if (!table.up) return error_at(line->number, "'up' is one of x, y, z, -x, -y and -z");
    } else if (const auto words = split_words(key); words.size() == 2 && lower_case(words[0]) == "shape") {
      Result<BoneTable::Shape> shape = shape_of(words[1], value, line->number);
      if (!shape) return shape.error();
      table.shapes.push_back(std::move(*shape));
    } else if (const std::optional<Joint> joint = joint_named(key)) {
      const auto earlier = std::ranges::find(table.entries, *joint, &BoneTable::Entry::joint);
      if (earlier != table.entries.end())
        return error_at(line->number, fmt::format("'{}' is already given on line {}", key, earlier->line));
      table.entries.push_back({*joint,
                               lower_case(value) == "none" ? std::nullopt : std::optional<std::string>(value),
                               line->number});
    } else if (!is_spine_name(lower_case(key))) {
      return unknown_bone(line->number, key);
    }
  }
  return table;
}

}  // namespace troupe

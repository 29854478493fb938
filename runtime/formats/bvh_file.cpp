#include "runtime/formats/bvh_file.h"

#include <fmt/format.h>

#include "runtime/base/curves.h"
#include "runtime/body/kinematics.h"

namespace troupe {
namespace {

constexpr float centimetres = 100;

bool is_exported(Joint joint) { return !rotations_of(joint).empty(); }

/// X, Y and Z (0, 1, 2) in the order of the joint's own parameters. Angles then change as smoothly in the
/// file as they do in the pose.
std::array<Eigen::Index, 3> channel_order(Joint joint) {
  std::array<Eigen::Index, 3> order = {0, 1, 2};
  auto* next = order.begin();
  for (const Bap bap : rotations_of(joint)) {
    Eigen::Index axis = 0;
    axis_of(bap).cwiseAbs().maxCoeff(&axis);
    if (auto* found = std::find(next, order.end(), axis); found != order.end()) std::iter_swap(next++, found);
  }
  return order;
}

void append_number(std::string& text, float value) {
  // Adding zero turns a negative zero into a plain one.
  fmt::format_to(std::back_inserter(text), "{:.4f} ", std::round(value * 1e4) / 1e4 + 0.0);
}

void append_offset(std::string& text, const std::string& indent, const Vector3& offset) {
  text += indent + "OFFSET ";
  for (const float metres : offset) append_number(text, metres * centimetres);
  text.back() = '\n';
}

void append_joint(std::string& text, const Skeleton& skeleton, Joint joint, const std::string& indent) {
  const bool root = joint == Joint::root;
  const std::string inner = indent + "\t";
  text += fmt::format("{0}{1} {2}\n{0}{{\n", indent, root ? "ROOT" : "JOINT", name_of(joint));
  append_offset(text, inner, skeleton.centre[joint] - skeleton.centre[parent_of(joint)]);
  text += inner + (root ? "CHANNELS 6 Xposition Yposition Zposition" : "CHANNELS 3");
  for (const Eigen::Index axis : channel_order(joint)) text += fmt::format(" {}rotation", "XYZ"[axis]);
  text += '\n';
  bool has_child = false;
  for (const Joint child : all_joints) {
    if (child == joint || parent_of(child) != joint || !is_exported(child)) continue;
    append_joint(text, skeleton, child, inner);
    has_child = true;
  }
  if (!has_child) {
    text += fmt::format("{0}End Site\n{0}{{\n", inner);
    append_offset(text, inner + "\t", tip_of(skeleton, joint) - skeleton.centre[joint]);
    text += inner + "}\n";
  }
  text += indent + "}\n";
}

}  // namespace

std::string bvh_header(const Skeleton& skeleton, FrameRate rate, std::int64_t frames) {
  std::string text = "HIERARCHY\n";
  append_joint(text, skeleton, Joint::root, "");
  return text + fmt::format("MOTION\nFrames: {}\nFrame Time: {:.9f}\n", frames, 1 / rate.per_second());
}

std::string bvh_frame(const Skeleton& skeleton, const Pose& pose) {
  std::string line;
  for (const float metres : frame_of(skeleton, pose.body, Joint::root).position)
    append_number(line, metres * centimetres);
  // Parent-first order is also the hierarchy's depth-first order.
  for (const Joint joint : all_joints) {
    if (!is_exported(joint)) continue;
    Rotation rotation = rotation_of(joint, pose.body);
    if (joint == Joint::skullbase) rotation *= head_rotation(pose.face);
    Vector3 summed = Vector3::Zero();
    for (const Bap bap : rotations_of(joint)) summed += axis_of(bap) * pose.body[bap];
    const auto [a, b, c] = channel_order(joint);
    const Vector3 angles = angles_about({Vector3::Unit(a), Vector3::Unit(b), Vector3::Unit(c)}, rotation,
                                        {summed[a], summed[b], summed[c]});
    for (const float angle : angles) append_number(line, degrees(angle));
  }
  line.back() = '\n';
  return line;
}

}  // namespace troupe

#include "runtime/avatar/report.h"

#include <fmt/core.h>

#include "runtime/avatar/avatar_face.h"
#include "runtime/avatar/face_roles.h"
#include "runtime/avatar/spring_bones.h"
#include "runtime/base/text.h"
#include "runtime/rig/bone_names.h"

namespace troupe {
namespace {

using Kind = FaceRole::Kind;
using Names = std::vector<std::string>;

constexpr EnumNames<Evidence, 4> evidence_names = {{".bones file", "VRM table", "name", "structure"}};

std::string node_name(const AvatarFacts& facts, const Bone& bone) {
  const std::string& name = facts.rig.nodes[bone.node].name;
  return name.empty() ? "an unnamed node" : excerpt(name);
}

bool is_in_digit(Joint joint) {
  return is_within(parent_of(joint), Joint::l_wrist) || is_within(parent_of(joint), Joint::r_wrist);
}

std::size_t count_digit_bones(const BoneMap& bones) {
  return static_cast<std::size_t>(std::ranges::count_if(humanoid_names(), [&](const HumanoidName& each) {
    return is_in_digit(each.joint) && bones[each.joint];
  }));
}

std::string bone_rows(const AvatarFacts& facts) {
  std::string text = "Bones\n";
  for (const auto& [name, joint] : humanoid_names()) {
    const std::optional<Bone>& bone = facts.bones[joint];
    if (!bone || is_in_digit(joint)) continue;
    text += report_row(name, fmt::format("{}{} (by {})", bone->is_borrowed() ? "the end of " : "",
                                         node_name(facts, *bone), evidence_names[bone->evidence]));
  }
  Names spine;
  for (Joint joint = Joint::vl5; joint < Joint::skullbase; joint = next_joint(joint)) {
    if (facts.bones[joint]) spine.push_back(node_name(facts, *facts.bones[joint]));
  }
  if (!spine.empty()) text += report_row("spine and neck", list_words(spine, "and"));
  if (facts.avatar.springs)
    text += report_row("swinging", fmt::format("{} spring joints", facts.avatar.springs->size()));
  return text + report_row("fingers", fmt::format("{} of 30 bones", count_digit_bones(facts.bones)));
}

Names shapes_of(const Model& model, Kind kind) {
  Names names;
  for (const FaceShape& shape : model.shapes) {
    if (role_named(shape.name)->kind == kind) names.push_back(shape.name);
  }
  return names;
}

std::string face_rows(const AvatarFacts& facts) {
  constexpr std::array<std::pair<Kind, std::string_view>, 6> groups = {
      {{Kind::viseme, "visemes"},
       {Kind::mouth, "mouth"},
       {Kind::blink, "blinks"},
       {Kind::look, "looks"},
       {Kind::upper_face, "brows and cheeks"},
       {Kind::emotion, "emotions"}}};
  std::string text;
  for (const auto& [kind, label] : groups) {
    const Names names = shapes_of(facts.avatar.model, kind);
    if (!names.empty()) text += report_row(label, list_words(names, "and"));
  }
  if (facts.avatar.face->turns_jaw()) text += report_row("jaw", "its bone turns as the mouth opens");
  if (!facts.source.unused_shapes.empty())
    text += report_row("not used", list_words(facts.source.unused_shapes, "and"));
  return text.empty() ? text : "Face shapes\n" + text;
}

std::string missing_rows(const AvatarFacts& facts) {
  const auto lacks = [&](Kind kind) { return shapes_of(facts.avatar.model, kind).empty(); };
  std::string text;
  if (!facts.avatar.can_speak) {
    text += report_row(
        "speech",
        "The lips will not move. Add shapes named viseme_aa, viseme_E, viseme_I, viseme_O and "
        "viseme_U, or ARKit's jawOpen, or VRM's aa, ih, ou, ee and oh, or a bone named jaw. Shapes "
        "of other names can be given in a .bones file, as in 'shape jawOpen = NAME'.");
  }
  if (lacks(Kind::blink))
    text += report_row("blinks", "Add shapes named eyeBlinkLeft and eyeBlinkRight, or blink.");
  if (lacks(Kind::upper_face) && lacks(Kind::emotion))
    text += report_row("expressions", "Add ARKit's shapes, or ones named happy, sad, angry and surprised.");
  if (lacks(Kind::look) && !facts.bones[Joint::l_eyeball_joint])
    text +=
        report_row("eyes",
                   "Only the head will look around. Name bones leftEye and rightEye in a .bones file, or add "
                   "ARKit's eyeLook shapes.");
  if (count_digit_bones(facts.bones) == 0)
    text += report_row("fingers",
                       "The hands will keep one shape. If they have bones, name them in a .bones file, as in "
                       "'leftIndexProximal = NODE'.");
  return text.empty() ? text : "Missing\n" + text;
}

}  // namespace

std::string report_row(std::string_view label, std::string_view text) {
  constexpr std::size_t indent = 20;
  constexpr std::size_t width = 100;
  std::string lines = fmt::format("  {:<17}", label);
  std::size_t column = indent;
  for (const std::string_view word : split_words(text)) {
    if (column > indent && column + word.size() > width) {
      lines += "\n" + std::string(indent - 1, ' ');
      column = indent;
    }
    lines += fmt::format(" {}", word);
    column += word.size() + 1;
  }
  return lines + "\n";
}

std::string report_on(const AvatarFacts& facts) {
  const Model& model = facts.avatar.model;
  std::size_t triangles = 0;
  for (const Surface& surface : model.surfaces) triangles += surface.mesh.triangles.size();
  return fmt::format("{} {} avatar, {:.2f} m tall{}, of {} triangles and {} texture{}\n",
                     facts.source.format == "FBX" ? "an" : "a", facts.source.format,
                     height_of(model.skeleton),
                     facts.rescaled ? fmt::format(" (scaled from {:.3g})", facts.own_height) : "", triangles,
                     model.pictures.size(), model.pictures.size() == 1 ? "" : "s") +
         bone_rows(facts) + face_rows(facts) + missing_rows(facts);
}

}  // namespace troupe

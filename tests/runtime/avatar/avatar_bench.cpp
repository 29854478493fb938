#include "tests/runtime/avatar/avatar_bench.h"

#include <fmt/format.h>
#include <cstring>

namespace troupe::testing {

Compilation compile_with(std::string bytes, const std::string& bones, const std::string& content) {
  Stage stage;
  if (!bones.empty()) stage.with("me.bones", bones);
  return stage.with("me.glb", std::move(bytes)).compile(aml(R"(<Figure avatar="me.glb"/>)" + content));
}

Program program_with(std::string bytes, const std::string& content) {
  return Stage().with("me.glb", std::move(bytes)).program(aml(R"(<Figure avatar="me.glb"/>)" + content));
}

const Avatar& avatar_in(const Program& program) { return *program.library.avatars[{0}].avatar; }

std::string vrm_table(const PuppetFile& file, int version) {
  std::vector<std::string> entries;
  for (const PuppetBone& each : file.bones) {
    entries.push_back(version == 0
                          ? fmt::format(R"({{"bone":"{}","node":{}}})", each.role, file.node(each.role))
                          : fmt::format(R"("{}":{{"node":{}}})", each.role, file.node(each.role)));
  }
  if (version == 0) {
    return fmt::format(
        R"("extensions":{{"VRM":{{"humanoid":{{"humanBones":[{}]}},"blendShapeMaster":{{"blendShapeGroups":[)"
        R"({{"presetName":"a","binds":[{{"mesh":0,"index":0,"weight":50}}]}}]}}}}}},)",
        fmt::join(entries, ","));
  }
  return fmt::format(
      R"("extensions":{{"VRMC_vrm":{{"humanoid":{{"humanBones":{{{}}}}},"expressions":{{"preset":{{"aa":)"
      R"({{"morphTargetBinds":[{{"node":{},"index":0,"weight":0.5}}]}}}}}}}}}},)",
      fmt::join(entries, ","), file.bones.size());
}

std::map<std::string, float> weights_for(const Program& program, const FacePose& face) {
  ModelPose posed;
  avatar_in(program).articulate({.face = face}, posed);
  const std::vector<float>& weights = posed.weights;
  std::map<std::string, float> named;
  for (std::uint32_t i = 0; i < weights.size(); ++i)
    named[avatar_in(program).model.shapes[{i}].name] = weights[i];
  return named;
}

std::string with_json_edited(const std::string& glb, const std::function<void(nlohmann::json&)>& edit) {
  constexpr std::size_t json_start = 20;
  std::uint32_t length = 0;
  std::memcpy(&length, glb.data() + 12, sizeof length);
  nlohmann::json json = nlohmann::json::parse(glb.substr(json_start, length));
  edit(json);
  std::string text = json.dump();
  text.resize((text.size() + 3) / 4 * 4, ' ');
  std::string edited = glb.substr(0, json_start) + text + glb.substr(json_start + length);
  const std::array sizes = {static_cast<std::uint32_t>(edited.size()),
                            static_cast<std::uint32_t>(text.size())};
  std::memcpy(edited.data() + 8, sizes.data(), sizeof sizes);
  return edited;
}

std::vector<Vector3> vertices_in(const Avatar& avatar, const Pose& pose, const SecondaryMotion& secondary) {
  PosedBody posed;
  avatar.pose(pose, posed, secondary);
  std::vector<Vector3> positions;
  for (const auto& surface : posed.surfaces) {
    for (const PosedVertex& vertex : surface) positions.push_back(vertex.position);
  }
  return positions;
}

float widest_gap(const std::vector<Vector3>& a, const std::vector<Vector3>& b) {
  float widest = a.size() == b.size() ? 0 : HUGE_VALF;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i)
    widest = a[i].allFinite() && b[i].allFinite() ? std::max(widest, (a[i] - b[i]).norm()) : HUGE_VALF;
  return widest;
}

}  // namespace troupe::testing

#include "tests/staging/puppets.h"

#include <fmt/format.h>

namespace troupe::testing {
namespace {

void append_bvh_joint(const Puppet& bones, int index, std::string_view order, std::string& text) {
  const PuppetBone& bone = bones[static_cast<std::size_t>(index)];
  text += fmt::format("{} {}\n{{\nOFFSET {}\nCHANNELS {} {}rotation {}rotation {}rotation\n",
                      index == 0 ? "ROOT" : "JOINT", bone.name, fmt::join(bone.offset, " "),
                      index == 0 ? "6 Xposition Yposition Zposition" : "3", order[0], order[1], order[2]);
  for (std::size_t child = 0; child < bones.size(); ++child) {
    if (bones[child].parent == index) append_bvh_joint(bones, static_cast<int>(child), order, text);
  }
  text += "}\n";
}

std::string chunk(std::string_view kind, std::string bytes, char padding) {
  bytes.resize((bytes.size() + 3) / 4 * 4, padding);
  const auto size = static_cast<std::uint32_t>(bytes.size());
  return std::string(reinterpret_cast<const char*>(&size), 4) + std::string(kind) + bytes;
}

std::string nodes_json(const Puppet& bones) {
  std::string nodes;
  for (std::size_t i = 0; i < bones.size(); ++i) {
    std::vector<std::size_t> children;
    for (std::size_t child = 0; child < bones.size(); ++child) {
      if (bones[child].parent == static_cast<int>(i)) children.push_back(child);
    }
    nodes += fmt::format(R"({{"name":"{}","translation":[{}],"children":[{}]}},)", bones[i].name,
                         fmt::join(bones[i].offset, ","), fmt::join(children, ","));
  }
  return nodes + R"({"mesh":0,"skin":0})";
}

}  // namespace

Puppet puppet(float droop) {
  Puppet bones;
  const auto add = [&](const std::string& role, int parent, const Vector3& offset) {
    bones.push_back({role, role, parent, offset});
    return static_cast<int>(bones.size()) - 1;
  };
  const int chest = add("chest", add("spine", add("hips", -1, {0, 0.9F, 0}), {0, 0.1F, 0}), {0, 0.2F, 0});
  add("head", add("neck", chest, {0, 0.25F, 0}), {0, 0.1F, 0});
  for (const Side side : both_sides) {
    const std::string name(side_names[side]);
    const Vector3 out(outward(side) * std::cos(radians(droop)), -std::sin(radians(droop)), 0);
    const int collar = add(name + "Shoulder", chest, {0.05F * outward(side), 0.2F, 0});
    const int arm = add(name + "UpperArm", collar, {0.13F * outward(side), 0, 0});
    add(name + "Hand", add(name + "LowerArm", arm, 0.3F * out), 0.25F * out);
  }
  for (const Side side : both_sides) {
    const std::string name(side_names[side]);
    const int knee =
        add(name + "LowerLeg", add(name + "UpperLeg", 0, {0.1F * outward(side), 0, 0}), {0, -0.4F, 0});
    add(name + "Toes", add(name + "Foot", knee, {0, -0.4F, 0}), {0, -0.08F, 0.12F});
  }
  return bones;
}

Puppet renamed(Puppet bones, const std::map<std::string, std::string>& names) {
  for (PuppetBone& bone : bones) {
    const bool left = bone.role.starts_with("left");
    const auto found = names.find(bone.role.substr(left ? 4 : bone.role.starts_with("right") ? 5 : 0));
    if (found == names.end()) continue;
    bone.name = fmt::format(fmt::runtime(found->second), fmt::arg("side", left ? "left" : "right"),
                            fmt::arg("Side", left ? "Left" : "Right"), fmt::arg("s", left ? "l" : "r"),
                            fmt::arg("S", left ? "L" : "R"));
  }
  return bones;
}

Puppet numbered(Puppet bones) {
  for (std::size_t i = 0; i < bones.size(); ++i) bones[i].name = fmt::format("Bone.{:03}", i);
  return bones;
}

Puppet transformed(Puppet bones, const Rotation& turn, float scale) {
  for (PuppetBone& bone : bones) bone.offset = scale * (turn * bone.offset);
  return bones;
}

std::string bvh_of(const Puppet& bones, const std::vector<PuppetPose>& frames, std::string_view order,
                   double frame_time, const Vector3& step) {
  std::string text = "HIERARCHY\n";
  append_bvh_joint(bones, 0, order, text);
  text += fmt::format("MOTION\nFrames: {}\nFrame Time: {}\n", frames.size(), frame_time);
  Vector3 root = bones[0].offset;
  for (const PuppetPose& frame : frames) {
    text += fmt::format("{}", fmt::join(root, " "));
    root += step;
    for (const PuppetBone& bone : bones) {
      for (const char axis : order)
        text += fmt::format(" {}", frame.contains(bone.role) ? frame.at(bone.role)[axis - 'X'] : 0);
    }
    text += "\n";
  }
  return text;
}

std::size_t PuppetFile::add(const std::vector<float>& values, std::string_view type, std::size_t width) {
  const char* comma = count == 0 ? "" : ",";
  views += fmt::format(R"({}{{"buffer":0,"byteOffset":{},"byteLength":{}}})", comma, binary.size(),
                       4 * values.size());
  accessors += fmt::format(R"({}{{"bufferView":{},"componentType":5126,"count":{},"type":"{}"}})", comma,
                           count, values.size() / width, type);
  binary.append(reinterpret_cast<const char*>(values.data()), 4 * values.size());
  return count++;
}

std::size_t PuppetFile::node(std::string_view role) const {
  return static_cast<std::size_t>(std::ranges::find(bones, role, &PuppetBone::role) - bones.begin());
}

std::string PuppetFile::glb() {
  std::vector<Vector3> places;
  std::vector<float> positions, joints, weights, matrices, numbers;
  const auto add_blob = [&](const Vector3& centre, std::size_t bone) {
    const std::array<Vector3, 4> corners = {{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}};
    for (const std::size_t corner : {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2}) {
      const Vector3 point = centre + 0.02F * size * corners[corner];
      positions.insert(positions.end(), point.begin(), point.end());
      joints.insert(joints.end(), {static_cast<float>(bone), 0, 0, 0});
      weights.insert(weights.end(), {1, 0, 0, 0});
    }
  };
  for (const PuppetBone& bone : bones) {
    const Vector3 place =
        bone.offset + (bone.parent < 0 ? Vector3::Zero() : places[static_cast<std::size_t>(bone.parent)]);
    const Eigen::Affine3f unbind(Eigen::Translation3f(-place));
    matrices.insert(matrices.end(), unbind.data(), unbind.data() + 16);
    numbers.push_back(static_cast<float>(places.size()));
    add_blob(place, places.size());
    places.push_back(place);
  }
  const Vector3 head = places[node("head")];
  add_blob(head + size * Vector3(0, 0.18F, 0), node("head"));
  add_blob(head + size * 0.1F * forward, node("head"));
  std::vector<float> lowered(positions.size());
  for (std::size_t i = lowered.size() - 36; i < lowered.size(); i += 3) lowered[i + 1] = -0.01F * size;
  const std::vector<std::string> targets(shapes.size(),
                                         fmt::format(R"({{"POSITION":{}}})", add(lowered, "VEC3", 3)));
  const std::array made = {add(positions, "VEC3", 3), add(joints, "VEC4", 4), add(weights, "VEC4", 4),
                           add(matrices, "MAT4", 16)};
  const std::string json = fmt::format(
      R"({{"asset":{{"version":"2.0"}},{}"nodes":[{}],"skins":[{{"joints":[{}],"inverseBindMatrices":{}}}],)"
      R"("meshes":[{{"primitives":[{{"attributes":{{"POSITION":{},"JOINTS_0":{},"WEIGHTS_0":{}}},"targets":[{}]}}],)"
      R"("extras":{{"targetNames":["{}"]}}}}],"accessors":[{}],"bufferViews":[{}],"buffers":[{{"byteLength":{}}}]}})",
      more, nodes_json(bones), fmt::join(numbers, ","), made[3], made[0], made[1], made[2],
      fmt::join(targets, ","), fmt::join(shapes, R"(",")"), accessors, views, binary.size());
  const std::string chunks = chunk("JSON", json, ' ') + chunk({"BIN\0", 4}, binary, '\0');
  const std::array<std::uint32_t, 2> header = {2, static_cast<std::uint32_t>(12 + chunks.size())};
  return "glTF" + std::string(reinterpret_cast<const char*>(header.data()), 8) + chunks;
}

float angle_between(const Vector3& a, const Vector3& b) {
  return degrees(std::atan2(a.cross(b).norm(), a.dot(b)));
}

}  // namespace troupe::testing

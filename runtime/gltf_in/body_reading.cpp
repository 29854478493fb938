#include "runtime/gltf_in/body_reading.h"

#include <fmt/core.h>
#include <numeric>

#include "runtime/gltf_in/accessors.h"
#include "runtime/gltf_in/material_reading.h"
#include "runtime/gltf_in/shape_binding.h"

namespace troupe::gltf {
namespace {

enum class Topology : std::uint8_t { triangles = 4, strip, fan };

Vector3 vector_at(const Numbers& numbers, std::size_t element) { return Vector3(numbers[element]); }

/// What takes a skin's vertices to the world with each of its joints, and that joint's node.
struct SkinJoints {
  std::vector<NodeIndex> nodes;
  std::vector<Transform> transforms;
};

SkinJoints joints_of(Document& document, const NodeTree& tree, const JsonView& skin) {
  SkinJoints joints;
  const JsonView matrices = skin["inverseBindMatrices"];
  const Numbers unbind = matrices ? read_numbers(document, matrices, 16) : Numbers();
  if (matrices && unbind.count < skin["joints"].size()) matrices.fail("there are fewer matrices than joints");
  for (const JsonView& joint : skin["joints"].items()) {
    Transform from_mesh =
        matrices ? Transform(Eigen::Matrix4f(unbind[joints.nodes.size()])) : Transform::Identity();
    from_mesh.makeAffine();
    joints.transforms.push_back(tree.transforms[joints.nodes.emplace_back(tree.named_by(joint))] * from_mesh);
  }
  return joints;
}

/// Reads one primitive of a mesh, as one node shows it.
class PrimitiveReader {
 public:
  PrimitiveReader(Document& document, const JsonView& primitive)
      : document_(document), primitive_(primitive), attributes_(primitive["attributes"]) {
    constexpr std::size_t most_vertices = 2'000'000;
    const Numbers positions = read_numbers(document_, attributes_["POSITION"], 3);
    if (positions.count > most_vertices) primitive.fail("it is past the limit of 2,000,000 vertices");
    document_.spend(positions.count * (sizeof(Vertex) + sizeof(NodeSkin)));
    for (std::size_t i = 0; i < positions.count; ++i)
      vertices().push_back({vector_at(positions, i), {Vector3::Ones()}});
    each_of(attributes_["NORMAL"], 3,
            [&](std::size_t i, const float* value) { vertices()[i].normal = Vector3(value); });
    each_of(attributes_["COLOR_0"], 3, [&](std::size_t i, const float* value) {
      vertices()[i].finish.colour = Vector3(value).cwiseMax(0.0F).cwiseMin(1.0F);
    });
    read_triangles();
  }

  void read_texture(PlacedMaterial placed) {
    Surface& surface = rigged_.surface;
    surface.material = std::move(placed.material);
    if (!surface.material.texture && !surface.material.glow_texture) return;
    surface.uvs.assign(vertices().size(), Vector2::Zero());
    each_of(attributes_[fmt::format("TEXCOORD_{}", placed.coordinate_set)], 2,
            [&](std::size_t i, const float* value) { surface.uvs[i] = placed.placing * Vector2(value); });
  }

  /// Adds the weights that the mesh rests with.
  void rest_with(const JsonView& weights) {
    for (std::size_t target = 0; target < weights.size(); ++target) {
      const float weight = weights.at(target).number(0);
      if (weight != 0) add_target(target, weight, vertices());
    }
  }

  void read_shape(Id<FaceShape> shape, std::span<const MorphBind> binds, std::size_t mesh) {
    if (std::ranges::find(binds, mesh, &MorphBind::mesh) == binds.end()) return;
    std::vector<VertexShift> shifts(vertices().size(), {0, Vector3::Zero()});
    for (const MorphBind& bind : binds) {
      if (bind.mesh == mesh) add_target(bind.target, bind.weight, shifts);
    }
    for (VertexIndex i = 0; i < shifts.size(); ++i) shifts[i].vertex = i;
    std::erase_if(shifts, [](const VertexShift& shift) { return shift.position.isZero(1e-7F); });
    shifts.shrink_to_fit();
    if (!shifts.empty()) rigged_.surface.morphs.push_back({shape, std::move(shifts)});
  }

  /// Takes the surface to the world. `joints` has one entry for a mesh that a node simply carries.
  RiggedSurface finish(const SkinJoints& joints, bool is_skinned) {
    rigged_.is_rigid = !is_skinned;
    rigged_.skins.assign(vertices().size(), {});
    if (is_skinned) read_weights(joints.nodes.size());
    std::vector<Eigen::Matrix3f> stretches;
    std::ptrdiff_t mirrored = 0;
    for (std::size_t i = 0; i < vertices().size(); ++i) {
      const Transform to_world = bind_to_nodes(joints, rigged_.skins[i]);
      vertices()[i].position = to_world * vertices()[i].position;
      stretches.emplace_back(to_world.linear());
      mirrored += stretches.back().determinant() < 0 ? 1 : -1;
      if (!(vertices()[i].position.array().abs() < 1e12F).all())
        primitive_.fail("its vertices lie past any usable size");
    }
    const auto turned = [&](std::size_t i, const Vector3& normal) -> Vector3 {
      const Vector3 result = stretches[i].inverse().transpose() * normal;
      return result.allFinite() ? result.stableNormalized() : Vector3::Zero();
    };
    for (Morph& morph : rigged_.surface.morphs) {
      for (auto& [i, position, normal] : morph.shifts) {
        position = stretches[i] * position;
        normal = turned(i, vertices()[i].normal + normal) - turned(i, vertices()[i].normal);
      }
    }
    for (std::size_t i = 0; i < vertices().size(); ++i)
      vertices()[i].normal = turned(i, vertices()[i].normal);
    for (Triangle& triangle : rigged_.surface.mesh.triangles) {
      if (mirrored > 0) std::swap(triangle[1], triangle[2]);
    }
    if (!attributes_["NORMAL"]) set_normals(rigged_.surface.mesh);
    return std::move(rigged_);
  }

 private:
  std::vector<Vertex>& vertices() { return rigged_.surface.mesh.vertices; }

  void each_of(const JsonView& attribute, std::size_t width,
               const std::function<void(std::size_t, const float*)>& take) {
    if (!attribute) return;
    const Numbers numbers = read_numbers(document_, attribute, width, vertices().size());
    for (std::size_t i = 0; i < numbers.count; ++i) take(i, numbers[i]);
  }

  template <class Point>
  void add_target(std::size_t target, float weight, std::vector<Point>& points) {
    if (target >= primitive_["targets"].size()) return;
    const JsonView json = primitive_["targets"].at(target);
    each_of(json["POSITION"], 3,
            [&](std::size_t i, const float* value) { points[i].position += weight * Vector3(value); });
    each_of(json["NORMAL"], 3,
            [&](std::size_t i, const float* value) { points[i].normal += weight * Vector3(value); });
  }

  void read_triangles() {
    std::vector<VertexIndex> corners(vertices().size());
    std::iota(corners.begin(), corners.end(), 0);
    if (const JsonView indices = primitive_["indices"]) {
      corners.clear();
      for (const float index : read_numbers(document_, indices, 1).values) {
        if (index < 0 || index >= static_cast<float>(vertices().size()))
          indices.fail("an index is past the last vertex");
        corners.push_back(static_cast<VertexIndex>(index));
      }
    }
    const auto topology = static_cast<Topology>(primitive_["mode"].whole(4));
    for (std::size_t i = 0; i + 2 < corners.size(); i += topology == Topology::triangles ? 3 : 1) {
      Triangle triangle = {corners[topology == Topology::fan ? 0 : i], corners[i + 1], corners[i + 2]};
      if (topology == Topology::strip && i % 2 == 1) std::swap(triangle[1], triangle[2]);
      rigged_.surface.mesh.triangles.push_back(triangle);
    }
  }

  /// For now each entry's node is a place in the skin's list of joints.
  void read_weights(std::size_t joint_count) {
    for (std::size_t set = 0; set < 2; ++set) {
      const JsonView joints = attributes_[fmt::format("JOINTS_{}", set)];
      each_of(attributes_[fmt::format("WEIGHTS_{}", set)], 4, [&](std::size_t i, const float* weights) {
        for (std::size_t k = 0; k < 4; ++k)
          rigged_.skins[i][4 * set + k].weight = weights[k] > 1e-6F ? weights[k] : 0;
      });
      each_of(joints, 4, [&](std::size_t i, const float* numbers) {
        for (std::size_t k = 0; k < 4; ++k) {
          NodeWeight& entry = rigged_.skins[i][4 * set + k];
          if (entry.weight == 0) continue;
          if (numbers[k] < 0 || numbers[k] >= static_cast<float>(joint_count))
            joints.fail("a vertex names a joint that its skin lacks");
          entry.node = static_cast<std::uint32_t>(numbers[k]);
        }
      });
    }
  }

  static Transform bind_to_nodes(const SkinJoints& joints, NodeSkin& skin) {
    float total = 0;
    for (const NodeWeight& entry : skin) total += entry.weight;
    if (total == 0) skin[0].weight = total = 1;
    Transform mixed(Eigen::Matrix4f::Zero());
    for (auto& [node, weight] : skin) {
      if (weight == 0) continue;
      weight /= total;
      mixed.matrix() += weight * joints.transforms[node].matrix();
      node = static_cast<std::uint32_t>(joints.nodes[node]);
    }
    return mixed;
  }

  Document& document_;
  JsonView primitive_;
  JsonView attributes_;
  RiggedSurface rigged_;
};

bool can_be_drawn(const JsonView& primitive, RiggedBody& body) {
  const JsonView positions = primitive["attributes"]["POSITION"];
  const std::size_t mode = primitive["mode"].whole(4);
  if (mode >= index_of(Topology::triangles) && mode <= index_of(Topology::fan))
    return static_cast<bool>(positions);
  body.omissions.push_back(fmt::format("'{}' is points or lines, which are not drawn", primitive.path()));
  return false;
}

}  // namespace

RiggedBody read_body(Document& document, const NodeTree& tree, const VrmTables& vrm) {
  const JsonView& root = document.root();
  RiggedBody body{.format = vrm.format, .eye_gain = vrm.eye_gain, .has_springs = vrm.has_springs};
  const std::vector<std::vector<MorphBind>> binds = bind_shapes(root["meshes"], vrm, body);
  MaterialReader materials(document, body);
  for (NodeIndex index = 0; index < tree.nodes.size(); ++index) {
    const JsonView& node = tree.nodes[index];
    if (!node["mesh"] || !tree.in_scene[index]) continue;
    const JsonView mesh = root["meshes"].named_by(node["mesh"]);
    const SkinJoints carrier{{index}, {tree.transforms[index]}};
    const SkinJoints skin =
        node["skin"] ? joints_of(document, tree, root["skins"].named_by(node["skin"])) : SkinJoints();
    for (const JsonView& primitive : mesh["primitives"].items()) {
      if (!can_be_drawn(primitive, body)) continue;
      PrimitiveReader reader(document, primitive);
      reader.read_texture(materials.read(primitive["material"]));
      reader.rest_with(node["weights"] ? node["weights"] : mesh["weights"]);
      for (std::uint32_t shape = 0; shape < binds.size(); ++shape)
        reader.read_shape({shape}, binds[shape], node["mesh"].whole());
      const bool is_skinned = !skin.nodes.empty() && primitive["attributes"]["JOINTS_0"];
      RiggedSurface rigged = reader.finish(is_skinned ? skin : carrier, is_skinned);
      rigged.surface.name = node["name"].text();
      if (!rigged.surface.mesh.triangles.empty()) body.surfaces.push_back(std::move(rigged));
    }
  }
  return body;
}

}  // namespace troupe::gltf

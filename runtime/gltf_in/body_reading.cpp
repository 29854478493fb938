#include "runtime/gltf_in/body_reading.h"

#include <fmt/core.h>
#include <numeric>

#include "runtime/gltf_in/accessors.h"
#include "runtime/gltf_in/extensions.h"
#include "runtime/gltf_in/flat_shading.h"
#include "runtime/gltf_in/instancing.h"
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
    read_triangles();
  }

  /// Maps that lie alike share one UV set.
  void read_material(const PlacedMaterial& placed) {
    Surface& surface = rigged_.surface;
    surface.material = placed.material;
    // MToon leaves vertex colours to other uses.
    if (!surface.material.toon && attributes_["COLOR_0"]) read_colours();
    std::vector<Placing> placings;
    for (const MapKind kind : all_map_kinds) {
      std::optional<Texture>& map = surface.material.maps[kind];
      if (!map || kind == MapKind::matcap) continue;
      const Placing& placing = placed.placings[kind];
      map->uv_set = static_cast<std::size_t>(std::ranges::find(placings, placing) - placings.begin());
      if (map->uv_set < placings.size()) continue;
      placings.push_back(placing);
      UvSet& uvs = surface.uv_sets.emplace_back(vertices().size(), Vector2::Zero());
      each_of(attributes_[fmt::format("TEXCOORD_{}", placing.coordinate_set)], 2,
              [&](std::size_t i, const float* value) { uvs[i] = placing.transform * Vector2(value); });
    }
  }

  bool is_empty() const { return rigged_.surface.mesh.triangles.empty(); }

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

  void read_colours() {
    const Numbers colours = read_numbers(document_, attributes_["COLOR_0"], 3, vertices().size());
    const bool has_alphas = colours.width > 3 && rigged_.surface.material.alpha_mode != AlphaMode::opaque;
    for (std::size_t i = 0; i < colours.count; ++i) {
      vertices()[i].finish.colour = vector_at(colours, i).cwiseMax(0.0F).cwiseMin(1.0F);
      if (has_alphas) rigged_.surface.alphas.push_back(std::clamp(colours[i][3], 0.0F, 1.0F));
    }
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

std::size_t bytes_in(const RiggedSurface& rigged) {
  const Surface& surface = rigged.surface;
  std::size_t bytes = surface.mesh.triangles.size() * sizeof(Triangle) +
                      surface.mesh.vertices.size() *
                          (sizeof(Vertex) + sizeof(NodeSkin) + surface.uv_sets.size() * sizeof(Vector2));
  for (const Morph& morph : surface.morphs) bytes += morph.shifts.size() * sizeof(VertexShift);
  return bytes;
}

/// All the copies that a node carries, as one surface. There is at least one.
RiggedSurface carried_by(NodeIndex node, const NodeTree& tree, std::span<const Transform> instances,
                         PrimitiveReader& reader, Document& document) {
  const auto joints_for = [&](const Transform& place) {
    return SkinJoints{{node}, {tree.transforms[node] * place}};
  };
  if (instances.size() == 1) return reader.finish(joints_for(instances[0]), false);
  RiggedSurface all = PrimitiveReader(reader).finish(joints_for(instances[0]), false);
  document.spend((instances.size() - 1) * bytes_in(all));
  for (const Transform& place : instances.subspan(1))
    append_instance(all, PrimitiveReader(reader).finish(joints_for(place), false));
  return all;
}

/// glTF shades a mesh that has no normals flat. That takes six times the vertices, so the triangles past an
/// allowance are shaded smooth: so many are too small to tell the difference.
void give_normals(RiggedSurface& rigged, std::size_t& allowance, Document& document) {
  const std::size_t triangles = rigged.surface.mesh.triangles.size();
  if (rigged.surface.material.unlit || triangles > allowance) {
    set_normals(rigged.surface.mesh);
    return;
  }
  allowance -= triangles;
  document.spend(3 * triangles * rigged.surface.morphs.size() * sizeof(VertexShift));
  shade_flat(rigged);
}

}  // namespace

RiggedBody read_body(Document& document, const NodeTree& tree, const VrmTables& vrm) {
  const JsonView& root = document.root();
  RiggedBody body{.format = vrm.format, .springs = vrm.springs, .aims = vrm.aims, .omissions = vrm.omissions};
  const std::vector<std::vector<MorphBind>> binds = bind_shapes(root["meshes"], vrm, body);
  std::ranges::move(unread_extensions(root), std::back_inserter(body.omissions));
  MaterialReader materials(document, body);
  std::size_t flat_allowance = 500'000;
  for (NodeIndex index = 0; index < tree.nodes.size(); ++index) {
    const JsonView& node = tree.nodes[index];
    if (!node["mesh"] || !is_shown(tree, index)) continue;
    const JsonView mesh = root["meshes"].named_by(node["mesh"]);
    const std::vector<Transform> instances = instances_of(document, node);
    if (instances.empty()) continue;
    const SkinJoints skin =
        node["skin"] ? joints_of(document, tree, root["skins"].named_by(node["skin"])) : SkinJoints();
    for (const JsonView& primitive : mesh["primitives"].items()) {
      if (!can_be_drawn(primitive, body)) continue;
      PrimitiveReader reader(document, primitive);
      if (reader.is_empty()) continue;
      reader.read_material(materials.read(primitive["material"]));
      reader.rest_with(node["weights"] ? node["weights"] : mesh["weights"]);
      for (std::uint32_t shape = 0; shape < binds.size(); ++shape)
        reader.read_shape({shape}, binds[shape], node["mesh"].whole());
      const bool is_skinned = !skin.nodes.empty() && primitive["attributes"]["JOINTS_0"];
      RiggedSurface rigged =
          is_skinned ? reader.finish(skin, true) : carried_by(index, tree, instances, reader, document);
      if (!primitive["attributes"]["NORMAL"]) give_normals(rigged, flat_allowance, document);
      rigged.surface.name = node["name"].text();
      body.surfaces.push_back(std::move(rigged));
    }
  }
  return body;
}

}  // namespace troupe::gltf

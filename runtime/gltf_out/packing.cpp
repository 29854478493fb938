#include "runtime/gltf_out/packing.h"

#include <numeric>

#include "runtime/picture/decoding.h"
#include "runtime/picture/encoding.h"

namespace troupe::gltf {
namespace {

constexpr std::uint16_t whole = 0xffff;  ///< 1, as a normalised half-word.

std::uint16_t half_word_of(float share) {
  return static_cast<std::uint16_t>(std::lround(std::clamp(share, 0.0F, 1.0F) * whole));
}

template <class Item, class Field>
std::vector<float> gathered(const std::vector<Item>& items, Field field) {
  std::vector<float> values;
  for (const Item& item : items) {
    for (const float value : std::invoke(field, item)) values.push_back(value);
  }
  return values;
}

void set_bounds(Accessor& accessor, const std::vector<float>& values, Eigen::AlignedBox3f box = {}) {
  for (std::size_t i = 0; i < values.size(); i += 3) box.extend(Vector3(&values[i]));
  accessor.lowest.assign(box.min().begin(), box.min().end());
  accessor.highest.assign(box.max().begin(), box.max().end());
}

/// Holds indices into `mesh`'s vertices, in as few bytes as will do.
std::pair<Id<BufferView>, Component> hold_indices(const std::vector<VertexIndex>& indices, const Mesh& mesh,
                                                  Binding binding, Binary& binary) {
  if (mesh.vertices.size() > whole) return {binary.hold(bytes_of(indices), binding), Component::word};
  const std::vector<std::uint16_t> narrow(indices.begin(), indices.end());
  return {binary.hold(bytes_of(narrow), binding), Component::half_word};
}

Id<Accessor> hold_shares(const std::vector<std::uint16_t>& fours, Binary& binary) {
  return binary.accessors.add(
      {binary.hold(bytes_of(fours), Binding::vertices), Component::half_word, 4, fours.size() / 4, true});
}

void pack_colours(const Surface& surface, Attributes& attributes, Binary& binary) {
  std::vector<std::uint16_t> colours;
  for (std::size_t i = 0; i < surface.mesh.vertices.size(); ++i) {
    for (const float channel : surface.mesh.vertices[i].finish.colour)
      colours.push_back(half_word_of(channel));
    colours.push_back(surface.alphas.empty() ? whole : half_word_of(surface.alphas[i]));
  }
  if (std::ranges::min(colours) < whole) attributes["COLOR_0"] = hold_shares(colours, binary);
}

/// Many viewers read only four bones for a vertex, so all are given the same four.
Skin heaviest_four(const Skin& skin) {
  Skin merged;
  add_scaled(merged, skin, 1);
  if (std::ranges::max(merged.influences, {}, &Influence::weight).weight <= 0) return skin_on(Joint::root);
  merged = normalised(merged);
  std::fill(merged.influences.begin() + 4, merged.influences.end(), Influence{});
  return normalised(merged);
}

void pack_skin(const Mesh& mesh, Attributes& attributes, Binary& binary) {
  std::vector<std::uint8_t> bones;
  std::vector<std::uint16_t> weights;
  for (const Vertex& vertex : mesh.vertices) {
    const Skin skin = heaviest_four(vertex.skin);
    std::array<std::uint16_t, 4> shares{};
    for (std::size_t i = 1; i < shares.size(); ++i) shares[i] = half_word_of(skin.influences[i].weight);
    // glTF wants the sum exact.
    shares[0] = static_cast<std::uint16_t>(whole - std::accumulate(shares.begin(), shares.end(), 0));
    for (std::size_t i = 0; i < shares.size(); ++i) {
      bones.push_back(shares[i] > 0 ? skin.influences[i].bone : 0);
      weights.push_back(shares[i]);
    }
  }
  attributes["JOINTS_0"] = binary.accessors.add(
      {binary.hold(bytes_of(bones), Binding::vertices), Component::byte, 4, mesh.vertices.size()});
  attributes["WEIGHTS_0"] = hold_shares(weights, binary);
}

Attributes pack_target(const Morph& morph, const Mesh& mesh, bool with_normals, Binary& binary) {
  std::vector<VertexIndex> moved(morph.shifts.size());
  std::ranges::transform(morph.shifts, moved.begin(), &VertexShift::vertex);
  const auto places = hold_indices(moved, mesh, Binding::none, binary);
  const auto sparse = [&](const std::vector<float>& values) {
    return Accessor{
        .width = 3,
        .count = mesh.vertices.size(),
        .sparse = Sparse{moved.size(), places.first, places.second, binary.hold(bytes_of(values))}};
  };
  const std::vector<float> shifts = gathered(morph.shifts, &VertexShift::position);
  Accessor positions = sparse(shifts);
  const bool some_stay = moved.size() < mesh.vertices.size();
  set_bounds(positions, shifts, some_stay ? Eigen::AlignedBox3f(Vector3(0, 0, 0)) : Eigen::AlignedBox3f());
  Attributes target{{"POSITION", binary.accessors.add(std::move(positions))}};
  if (with_normals)
    target["NORMAL"] = binary.accessors.add(sparse(gathered(morph.shifts, &VertexShift::normal)));
  return target;
}

void pack_morphs(const std::vector<bool>& used, PackedSurface& packed, Binary& binary) {
  const Surface& surface = *packed.source;
  // Some viewers go wrong where only some of a mesh's targets have normals.
  const bool with_normals = std::ranges::any_of(surface.morphs, [](const Morph& morph) {
    return std::ranges::any_of(morph.shifts, [](const VertexShift& shift) { return !shift.normal.isZero(); });
  });
  for (const Morph& morph : surface.morphs) {
    if (!used[morph.shape.index] || morph.shifts.empty()) continue;
    packed.targets.push_back(pack_target(morph, surface.mesh, with_normals, binary));
    packed.shapes.push_back(morph.shape);
  }
}

Result<> pack_picture(Id<Picture> id, PackedModel& packed, Binary& binary) {
  if (packed.pictures.contains(id)) return {};
  const Picture& picture = packed.source->pictures[id];
  if (picture.format != PictureFormat::webp) {
    packed.pictures[id] = {picture.format, binary.hold(picture.bytes)};
    return {};
  }
  // WebP would need an extension, without which a viewer must refuse the whole file.
  const Result<Image> image = decode_picture(picture);
  if (!image) return Error{"a WebP texture " + image.error().message};
  packed.pictures[id] = {PictureFormat::png, binary.hold(encode_png(*image, Alpha::kept))};
  return {};
}

Id<Accessor> pack_inverse_binds(const BoneFrames& modelled, Binary& binary) {
  std::vector<float> values;
  for (const auto& [position, rotation] : modelled) {
    const Eigen::Matrix4f matrix =
        (rotation.normalized().conjugate() * Eigen::Translation3f(-position)).matrix();
    values.insert(values.end(), matrix.data(), matrix.data() + matrix.size());
  }
  return binary.hold_floats(values, 16);
}

PackedSurface pack_still(const Surface& surface, Binary& binary) {
  const Mesh& mesh = surface.mesh;
  PackedSurface packed{&surface};
  const std::vector<float> positions = gathered(mesh.vertices, &Vertex::position);
  const Id<Accessor> placed = packed.attributes["POSITION"] =
      binary.hold_floats(positions, 3, Binding::vertices);
  set_bounds(binary.accessors[placed], positions);
  const auto unit_normal = [](const Vertex& vertex) -> Vector3 {
    return vertex.normal.norm() > 1e-6F ? vertex.normal.normalized() : Vector3(0, 1, 0);
  };
  packed.attributes["NORMAL"] =
      binary.hold_floats(gathered(mesh.vertices, unit_normal), 3, Binding::vertices);
  for (std::size_t set = 0; set < surface.uv_sets.size(); ++set) {
    packed.attributes["TEXCOORD_" + std::to_string(set)] =
        binary.hold_floats(gathered(surface.uv_sets[set], std::identity()), 2, Binding::vertices);
  }
  pack_colours(surface, packed.attributes, binary);

  std::vector<VertexIndex> corners;
  for (const Triangle& triangle : mesh.triangles)
    corners.insert(corners.end(), triangle.begin(), triangle.end());
  const auto [view, component] = hold_indices(corners, mesh, Binding::indices, binary);
  packed.indices = binary.accessors.add({view, component, 1, corners.size()});
  return packed;
}

/// `finish` adds to each surface what only an actor's has.
Result<PackedModel> pack_surfaces(PackedModel packed, Binary& binary,
                                  const std::function<void(PackedSurface&)>& finish) {
  for (const Surface& surface : packed.source->surfaces) {
    if (surface.mesh.triangles.empty()) continue;
    finish(packed.surfaces.emplace_back(pack_still(surface, binary)));
    for (const std::optional<Texture>& texture : surface.material.maps) {
      if (!texture) continue;
      if (Result<> held = pack_picture(texture->picture, packed, binary); !held) return held.error();
    }
  }
  return packed;
}

}  // namespace

Result<PackedModel> pack_still_model(const Model& model, Binary& binary) {
  return pack_surfaces({&model}, binary, [](PackedSurface&) {});
}

Result<PackedModel> pack_model(const Model& model, const std::vector<bool>& used, Binary& binary) {
  return pack_surfaces({&model, pack_inverse_binds(model.modelled, binary)}, binary,
                       [&](PackedSurface& added) {
                         pack_skin(added.source->mesh, added.attributes, binary);
                         pack_morphs(used, added, binary);
                       });
}

}  // namespace troupe::gltf

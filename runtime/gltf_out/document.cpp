#include "runtime/gltf_out/document.h"

#include <nlohmann/json.hpp>

namespace troupe::gltf {
namespace {

/// With single precision, numbers are printed in as few digits as a float needs.
using Json =
    nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

/// Adds to a list, which glTF forbids to be empty, and returns the place in it.
std::size_t add_to(Json& list, Json item) {
  list.push_back(std::move(item));
  return list.size() - 1;
}

std::size_t add_once(Json& list, Json item) {
  const auto same = std::find(list.begin(), list.end(), item);
  return same == list.end() ? add_to(list, std::move(item)) : static_cast<std::size_t>(same - list.begin());
}

Json json_of(const std::vector<Id<Node>>& nodes) {
  Json list;
  for (const Id<Node> node : nodes) list.push_back(node.index);
  return list;
}

Json json_of(const Attributes& attributes) {
  Json object;
  for (const auto& [name, accessor] : attributes) object[name] = accessor.index;
  return object;
}

Json json_of(const Accessor& accessor) {
  const std::size_t width = accessor.width;
  Json object{{"componentType", accessor.component}, {"count", accessor.count}};
  object["type"] = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + std::to_string(width);
  if (accessor.view) object["bufferView"] = accessor.view->index;
  if (accessor.normalised) object["normalized"] = true;
  if (!accessor.lowest.empty()) object.update({{"min", accessor.lowest}, {"max", accessor.highest}});
  if (const std::optional<Sparse>& sparse = accessor.sparse) {
    object["sparse"] = {
        {"count", sparse->count},
        {"indices", {{"bufferView", sparse->places.index}, {"componentType", sparse->place_component}}},
        {"values", {{"bufferView", sparse->values.index}}}};
  }
  return object;
}

void add_buffer(const Binary& binary, Json& root) {
  add_to(root["buffers"], {{"byteLength", binary.length}});
  for (const BufferView& view : binary.views) {
    Json object{{"buffer", 0}, {"byteOffset", view.offset}, {"byteLength", view.length}};
    if (view.binding != Binding::none) object["target"] = view.binding;
    add_to(root["bufferViews"], std::move(object));
  }
  for (const Accessor& accessor : binary.accessors) add_to(root["accessors"], json_of(accessor));
}

Json add_texture(const Texture& texture, const PackedModel& model, Json& root) {
  constexpr std::array<int, 3> wrap_codes = {10497, 33071, 33648};
  constexpr int nearest = 9728, linear = 9729, trilinear = 9987;
  const PackedPicture& picture = model.pictures.at(texture.picture);
  const std::size_t image = add_once(
      root["images"], {{"bufferView", picture.view.index},
                       {"mimeType", picture.format == PictureFormat::jpeg ? "image/jpeg" : "image/png"}});
  const std::size_t sampler = add_once(root["samplers"], {{"magFilter", texture.smooth ? linear : nearest},
                                                          {"minFilter", trilinear},
                                                          {"wrapS", wrap_codes[index_of(texture.wrap[0])]},
                                                          {"wrapT", wrap_codes[index_of(texture.wrap[1])]}});
  return {{"index", add_once(root["textures"], {{"source", image}, {"sampler", sampler}})}};
}

/// `textured` is the model whose pictures it shows, or null for a surface that can show none.
std::size_t add_material(const Material& material, const PackedModel* textured, Json& root) {
  const auto share = [](float value) { return std::clamp(value, 0.0F, 1.0F); };
  const auto colour = [&](const Vector3& light) {
    return Json{share(light.x()), share(light.y()), share(light.z())};
  };
  Json object{{"name", material.name}};
  Json& base = object["pbrMetallicRoughness"] = {{"baseColorFactor", colour(material.colour)},
                                                 {"metallicFactor", share(material.metalness)},
                                                 {"roughnessFactor", share(material.roughness)}};
  base["baseColorFactor"].push_back(share(material.alpha));
  if (!material.glow.isZero()) object["emissiveFactor"] = colour(material.glow);
  if (textured != nullptr) {
    if (material.texture) base["baseColorTexture"] = add_texture(*material.texture, *textured, root);
    if (material.glow_texture)
      object["emissiveTexture"] = add_texture(*material.glow_texture, *textured, root);
  }
  if (material.alpha_mode == AlphaMode::blend) object["alphaMode"] = "BLEND";
  if (material.alpha_mode == AlphaMode::mask)
    object.update({{"alphaMode", "MASK"}, {"alphaCutoff", std::max(material.alpha_cutoff, 0.0F)}});
  if (material.double_sided) object["doubleSided"] = true;
  if (material.unlit) {
    object["extensions"]["KHR_materials_unlit"] = Json::object();
    add_once(root["extensionsUsed"], "KHR_materials_unlit");
  }
  return add_once(root["materials"], std::move(object));
}

void add_mesh(const PackedSurface& surface, const PackedModel* model, Json& root) {
  const PackedModel* textured = surface.attributes.contains("TEXCOORD_0") ? model : nullptr;
  Json primitive{{"attributes", json_of(surface.attributes)},
                 {"indices", surface.indices.index},
                 {"material", add_material(surface.source->material, textured, root)}};
  Json mesh{{"name", surface.source->name}};
  for (std::size_t i = 0; model != nullptr && i < surface.targets.size(); ++i) {
    add_to(primitive["targets"], json_of(surface.targets[i]));
    add_to(mesh["extras"]["targetNames"], model->source->shapes[surface.shapes[i]].name);
    add_to(mesh["weights"], 0);
  }
  add_to(mesh["primitives"], std::move(primitive));
  add_to(root["meshes"], std::move(mesh));
}

Json json_of(const Node& node, const Row& rest) {
  Json object{{"name", node.name}};
  if (!node.children.empty()) object["children"] = json_of(node.children);
  if (node.column) {
    const float* frame = &rest[*node.column];
    object["translation"] = std::vector(frame, frame + translation_columns);
    object["rotation"] = std::vector(frame + translation_columns, frame + frame_columns);
  }
  if (node.mesh) object["mesh"] = *node.mesh;
  if (node.skin) object["skin"] = *node.skin;
  if (node.camera) object["camera"] = *node.camera;
  return object;
}

Json json_of(const NodeSkin& skin, const std::string& name) {
  Json object{
      {"name", name}, {"skeleton", skin.root.index}, {"inverseBindMatrices", skin.inverse_binds.index}};
  for (std::size_t bone = 0; bone < bone_count; ++bone) add_to(object["joints"], skin.root.index + bone);
  return object;
}

Json camera_json(const GlbScene& scene, const Node& node) {
  const std::vector<std::int64_t>& cuts = scene.camera->cuts;
  const std::size_t shot = *node.camera;
  const std::int64_t first = shot > 0 ? cuts[shot - 1] : 0;
  const std::int64_t end = shot > 0 && shot < cuts.size() ? cuts[shot] : scene.frames;
  // A shot that begins with a move has its own lens only once it has arrived.
  const float field_of_view = scene.camera->at(shot > 0 ? end - 1 : 0).field_of_view;
  Json camera{
      {"name", node.name},
      {"type", "perspective"},
      {"perspective",
       {{"aspectRatio", scene.camera->aspect}, {"yfov", field_of_view}, {"znear", 0.1F}, {"zfar", 1e3F}}}};
  if (shot > 0)
    camera["extras"] = {{"start", key_time(scene.rate, first)}, {"end", key_time(scene.rate, end)}};
  return camera;
}

Json target_json(Property property, Id<Node> node) {
  constexpr EnumNames<Property, 5> paths = {{"translation", "rotation", "scale", "weights", "pointer"}};
  if (property != Property::field_of_view) return {{"node", node.index}, {"path", paths[property]}};
  Json target{{"path", paths[property]}};
  target["extensions"]["KHR_animation_pointer"]["pointer"] = "/cameras/0/perspective/yfov";
  return target;
}

Json json_of(const std::vector<Track>& tracks, const std::string& name) {
  Json animation{{"name", name}};
  for (const Track& track : tracks) {
    const std::size_t sampler =
        add_to(animation["samplers"], {{"input", track.times.index}, {"output", track.values.index}});
    if (track.property == Property::scale) animation["samplers"][sampler]["interpolation"] = "STEP";
    for (const Id<Node> node : track.nodes) {
      add_to(animation["channels"], {{"sampler", sampler}, {"target", target_json(track.property, node)}});
    }
  }
  return animation;
}

}  // namespace

std::string document_of(const GlbScene& scene, const Layout& layout, const Row& rest) {
  Json root{{"asset", {{"version", "2.0"}, {"generator", "Troupe"}}}, {"scene", 0}};
  add_to(root["scenes"], {{"name", scene.name}, {"nodes", json_of(layout.roots)}});
  for (const Node& node : layout.nodes) add_to(root["nodes"], json_of(node, rest));
  for (std::size_t actor = 0; actor < layout.skins.size(); ++actor)
    add_to(root["skins"], json_of(layout.skins[actor], scene.actors[actor].name));
  for (const PackedModel& model : layout.models) {
    for (const PackedSurface& surface : model.surfaces) add_mesh(surface, &model, root);
  }
  for (const Node& node : layout.nodes) {
    if (node.camera) add_to(root["cameras"], camera_json(scene, node));
  }
  if (std::ranges::count(layout.tracks, Property::field_of_view, &Track::property) > 0)
    add_once(root["extensionsUsed"], "KHR_animation_pointer");
  if (!layout.tracks.empty()) add_to(root["animations"], json_of(layout.tracks, scene.name));
  add_buffer(layout.binary, root);
  return root.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace troupe::gltf

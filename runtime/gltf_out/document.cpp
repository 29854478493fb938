#include "runtime/gltf_out/document.h"

#include "runtime/gltf_out/materials.h"

namespace troupe::gltf {
namespace {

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

void add_mesh(const PackedSurface& surface, const PackedModel& model, Json& root) {
  Json primitive{{"attributes", json_of(surface.attributes)},
                 {"indices", surface.indices.index},
                 {"material", add_material(surface.source->material, model, root)}};
  Json mesh{{"name", surface.source->name}};
  for (std::size_t i = 0; i < surface.targets.size(); ++i) {
    add_to(primitive["targets"], json_of(surface.targets[i]));
    add_to(mesh["extras"]["targetNames"], model.source->shapes[surface.shapes[i]].name);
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
    for (const PackedSurface& surface : model.surfaces) add_mesh(surface, model, root);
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

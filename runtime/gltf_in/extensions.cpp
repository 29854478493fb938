#include "runtime/gltf_in/extensions.h"

#include <fmt/core.h>
#include <set>

#include "runtime/base/text.h"
#include "runtime/gltf_in/document.h"

namespace troupe::gltf {
namespace {

/// Those that need no warning. A name that ends in `_` stands for all that begin with it.
constexpr auto known_extensions = std::to_array<std::string_view>({
    // These are read.
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "VRM",
    "VRMC_materials_hdr_emissiveMultiplier",
    "VRMC_materials_mtoon",
    "VRMC_springBone",
    "VRMC_vrm",
    "VRMC_vrm_animation",
    // These give other forms of what the file also holds. A picture that has no other form is told of by
    // name.
    "EXT_texture_avif",
    "KHR_materials_variants",
    "MSFT_lod",
    "MSFT_packing_",
    "MSFT_texture_dds",
    // These hold notes, sound, physics or interaction, or belong to an animation.
    "EXT_mesh_features",
    "EXT_structural_metadata",
    "KHR_animation_pointer",
    "KHR_audio",
    "KHR_audio_emitter",
    "KHR_implicit_shapes",
    "KHR_interactivity",
    "KHR_node_hoverability",
    "KHR_node_selectability",
    "KHR_physics_rigid_bodies",
    "KHR_xmp",
    "KHR_xmp_json_ld",
    "MOZ_hubs_components",
    "MSFT_audio_emitter",
    "OMI_collider",
    "OMI_physics_",
});

bool is_known(std::string_view name) {
  return std::ranges::any_of(known_extensions, [&](std::string_view known) {
    return known.ends_with('_') ? name.starts_with(known) : name == known;
  });
}

/// Such a file can still be shown, with a warning.
bool leaves_shapes_readable(std::string_view name) {
  constexpr std::array<std::string_view, 6> families = {"KHR_materials_", "KHR_texture_", "EXT_texture_",
                                                        "KHR_lights_",    "EXT_lights_",  "VRMC_"};
  return std::ranges::any_of(families, [&](std::string_view family) { return name.starts_with(family); });
}

/// `extensionsUsed` will not do: some exporters list all that they know, and others too few.
void find_extensions(const nlohmann::json& json, std::set<std::string>& names) {
  if (!json.is_structured()) return;
  for (auto member = json.begin(); member != json.end(); ++member) {
    if (json.is_object() && member.key() == "extras") continue;
    if (json.is_object() && member.key() == "extensions" && member->is_object()) {
      for (auto extension = member->begin(); extension != member->end(); ++extension)
        names.insert(extension.key());
    }
    find_extensions(*member, names);
  }
}

}  // namespace

void check_required_extensions(const JsonView& root) {
  for (const std::string& name : root["extensionsRequired"].texts()) {
    if (!is_known(name) && !leaves_shapes_readable(name))
      throw Fault{fmt::format("it requires the extension {}, which Troupe does not read; export it without",
                              excerpt(name))};
  }
}

std::vector<std::string> unread_extensions(const JsonView& root) {
  std::set<std::string> names;
  find_extensions(root.json(), names);
  std::vector<std::string> sentences;
  for (const std::string& name : names) {
    if (!is_known(name))
      sentences.push_back(fmt::format(
          "it uses the extension {}, which Troupe does not read, so it is drawn without what that adds",
          excerpt(name)));
  }
  return sentences;
}

}  // namespace troupe::gltf

#pragma once

#include "player/render/shader.h"
#include "runtime/mesh/model.h"

namespace troupe {

/// What moves is lit as it is drawn. Scenery is drawn unlit, for a `SceneryLayer` to light.
enum class ModelRole : std::uint8_t { moving, scenery };

/// The GLSL names of the maps' samplers. Each reads the texture unit of its kind's number.
inline constexpr PerMap<const char*> sampler_names = {
    {"colour_map", "glow_map", "normal_map", "metal_roughness_map", "occlusion_map", "transmission_map",
     "shade_map", "shade_shift_map", "matcap_map", "rim_map", "outline_width_map"}};

/// Says which shader a surface needs. Software drivers pay for every line at every sample, so a shader holds
/// only what its material uses.
class ShaderRecipe {
 public:
  ShaderRecipe(const Surface& surface, ModelRole role);

  Result<Shader> link() const;

  auto operator<=>(const ShaderRecipe&) const = default;

 private:
  enum class Kind : std::uint8_t { finished, eye, page, plain, physical, toon };

  static Kind kind_for(const Material& material, ModelRole role);

  Kind kind_;
  ModelRole role_;
  std::string definitions_;
};

}  // namespace troupe

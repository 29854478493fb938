#pragma once

#include <map>

#include "player/render/draw_order.h"
#include "player/render/filling.h"
#include "player/render/mesh_buffers.h"
#include "player/render/shader_recipe.h"

namespace troupe {

/// Draws the surfaces of any model with OpenGL. What it has loaded lasts as long as the context.
class Painter {
 public:
  /// A context must be current. Pictures for screens are kept no larger than they can be seen in a film of
  /// `size`.
  explicit Painter(ImageSize size);

  /// Gives a model to OpenGL; its address must not change afterwards. A texture that cannot be decoded is an
  /// error, whose message calls the model by `noun`.
  Result<> load(const Model& model, ModelRole role, std::string_view noun = "model");

  /// Makes the shaders for moving models that are still to come.
  Result<> prepare(std::initializer_list<Shading> shadings);

  /// Loads a picture for a screen. An error says what is wrong with the picture, and does not name it.
  Result<> load(const Picture& picture);
  unsigned texture_of(const Picture& picture) const { return pictures_.at(&picture); }

  /// Draws what belongs to one pass of a surface. The tile fills the viewport.
  void draw(const SurfaceDraw& drawn, const Frame& frame, const PixelBox& tile) const;

  /// Lights and projects the vertices of a `finished` surface as `draw` does, but paints nothing.
  void shade(const Instance& instance, const PlacedSurface& surface, const Frame& frame, const PixelBox& tile,
             std::vector<LitVertex>& lit) const;

 private:
  struct LoadedSurface {
    MeshBuffers mesh;
    const Shader* shader = nullptr;
    const Shader* over_actors = nullptr;  ///< Of translucent scenery.
    bool tints = false;                   ///< Whether it is glass that colours what is behind it.
  };

  struct ModelBuffers {
    ModelRole role;
    std::vector<LoadedSurface> surfaces;
    std::vector<unsigned> textures;  ///< For each picture; 0 for one that no material uses.
  };

  Result<const Shader*> shader_for(const Surface& surface, ModelRole role);
  Result<LoadedSurface> load(const Surface& surface, ModelRole role);

  /// Puts a surface's shader in use, with the camera, the lights and the instance's shadows.
  const Shader& light(const SurfaceDraw& drawn, const Frame& frame, const PixelBox& tile) const;
  void blend(const SurfaceDraw& drawn, const Shader& shader, const View& view) const;

  ImageSize size_;
  unsigned feedback_ = 0;
  std::map<ShaderRecipe, Shader> shaders_;  ///< Only those that a loaded model needs.
  std::map<const Model*, ModelBuffers> models_;
  std::map<const Picture*, unsigned> pictures_;
};

}  // namespace troupe

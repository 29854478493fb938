#pragma once

#include <map>

#include "player/render/filling.h"
#include "player/render/frame.h"
#include "player/render/mesh_buffers.h"
#include "player/render/shader.h"

namespace troupe {

/// What shows through is drawn after all that is solid.
enum class RenderPass : std::uint8_t { solid, translucent };

/// What moves is lit as it is drawn. Scenery is drawn unlit, for a `SceneryLayer` to light.
enum class ModelRole : std::uint8_t { moving, scenery };

bool is_translucent(const Material& material);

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

  /// Draws what belongs to this pass of one of the instance's surfaces. The tile fills the viewport.
  void draw(const Instance& instance, const PlacedSurface& surface, RenderPass pass, const Frame& frame,
            const PixelBox& tile) const;

  /// Lights and projects the vertices of a `finished` surface as `draw` does, but paints nothing.
  void shade(const Instance& instance, const PlacedSurface& surface, const Frame& frame, const PixelBox& tile,
             std::vector<LitVertex>& lit) const;

 private:
  /// Discarding fragments turns off the early depth test, so only those that cut out may do so.
  enum class ShaderKind : std::uint8_t {
    textured,
    cut_out,
    finished,
    eye,
    solid,
    model,
    model_cut_out,
    page
  };

  struct ModelBuffers {
    ModelRole role;
    std::vector<MeshBuffers> surfaces;
    std::vector<unsigned> textures;
  };

  static ShaderKind kind_for(const Material& material, ModelRole role);
  static Result<Shader> link(ShaderKind kind);

  Result<> prepare(ShaderKind kind);

  /// Puts a surface's shader in use, with the camera, the lights and the instance's shadows.
  const Shader& light(const Instance& instance, const PlacedSurface& surface, const Frame& frame,
                      const PixelBox& tile) const;

  ImageSize size_;
  unsigned feedback_ = 0;
  std::map<ShaderKind, Shader> shaders_;  ///< Only those that a loaded model needs.
  std::map<const Model*, ModelBuffers> models_;
  std::map<const Picture*, unsigned> pictures_;
};

}  // namespace troupe

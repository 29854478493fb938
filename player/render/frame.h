#pragma once

#include "player/render/shadows.h"
#include "runtime/mesh/body.h"

namespace troupe {

/// One surface of a model, where it is in a frame. In world space.
struct PlacedSurface {
  PlacedSurface(std::size_t surface, std::span<const PosedVertex> places) : index(surface), vertices(places) {
    for (const PosedVertex& vertex : vertices) bounds.extend(vertex.position);
  }

  std::size_t index;  ///< Among the model's surfaces.
  std::span<const PosedVertex> vertices;
  Eigen::AlignedBox3f bounds;
};

/// A model in a frame. The `Painter` must have loaded the model, and any picture.
struct Instance {
  const Model* model = nullptr;
  std::vector<PlacedSurface> surfaces;  ///< Those that are to be seen.
  std::vector<Capsule> casters;         ///< They throw its shadow on the floor.
  bool shades_itself = false;           ///< Whether the first five casters also shade its own surfaces.
  PerSide<PosedEye> eyes{};             ///< For surfaces that are shaded as eyes.
  const Picture* picture = nullptr;     ///< For a surface that is shaded as a screen.
};

/// A model that has no skeleton and no textures.
inline std::shared_ptr<Model> model_of(std::vector<Surface> surfaces) {
  const auto model = std::make_shared<Model>();
  model->surfaces = std::move(surfaces);
  return model;
}

/// All that one picture shows.
struct Frame {
  View view;  ///< The camera and the lights.
  /// The set and the props that stand in it. In one film they may differ only by the view and by their
  /// pictures, so they are drawn again only when those change.
  std::vector<Instance> still;
  std::optional<float> focus;  ///< Metres beyond which what is still is softened.
  std::vector<Instance> moving;
};

}  // namespace troupe

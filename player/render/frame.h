#pragma once

#include <memory>

#include "player/render/shadows.h"
#include "runtime/camera/lights.h"
#include "runtime/mesh/body.h"
#include "runtime/scenery/shading.h"

namespace troupe {

/// What a vertex's surroundings do to its light.
struct VertexShade {
  float key_lost, ambient_lost;  ///< Shares, from 0 to 1.
  std::array<float, 3> lamps;    ///< Linear.
};

/// One surface of a model, where it is in a frame. In world space.
struct PlacedSurface {
  PlacedSurface(std::size_t surface, std::span<const PosedVertex> places) : index(surface), vertices(places) {
    for (const PosedVertex& vertex : vertices) bounds.extend(vertex.position);
  }

  std::size_t index;  ///< Among the model's surfaces.
  std::span<const PosedVertex> vertices;
  Eigen::AlignedBox3f bounds;
  std::span<const VertexShade> shades;  ///< One for each vertex, or none.
};

/// A model in a frame. The `Painter` must have loaded the model.
struct Instance {
  const Model* model = nullptr;
  std::vector<PlacedSurface> surfaces;  ///< Those that are to be seen.

  // Of an actor or a stool.
  std::vector<Capsule> capsules;  ///< They throw its shadow.
  bool shades_itself = false;     ///< Whether the first five capsules also shade its own surfaces.
  PerSide<PosedEye> eyes{};       ///< For surfaces that are shaded as eyes.

  // Of scenery.
  std::span<const Caster> casters;
  std::span<const Lamp> lamps;
  unsigned page = 0;           ///< OpenGL's texture, for a surface that is shaded as a screen.
  bool stays_sharp = false;    ///< It is never out of focus.
  std::uint64_t revision = 0;  ///< It changes whenever the instance looks different from the same view.
};

inline const Material& material_of(const Instance& instance, const PlacedSurface& surface) {
  return instance.model->surfaces[surface.index].material;
}

/// How far ahead of the camera a box begins and ends.
inline std::pair<float, float> depths_of(const Eigen::AlignedBox3f& box, const View& view) {
  const float middle = (box.center() - view.eye).dot(view.forward);
  const float half = box.sizes().dot(view.forward.cwiseAbs()) / 2;
  return {middle - half, middle + half};
}

inline PixelBox cover_of(const Instance& instance, const View& view) {
  PixelBox covered;
  for (const PlacedSurface& surface : instance.surfaces) covered.extend(view.cover(surface.bounds));
  return covered;
}

/// A model that has no skeleton and no textures.
inline std::shared_ptr<Model> model_of(std::vector<Surface> surfaces) {
  const auto model = std::make_shared<Model>();
  model->surfaces = std::move(surfaces);
  return model;
}

/// All that one picture shows.
struct Frame {
  View view;
  Lights lights;
  /// The set and the props, in the same order in every frame of a film. With none, it is the bare studio by
  /// day.
  std::vector<Instance> scenery;
  std::span<const Wall> walls;   ///< The set's.
  std::optional<float> focus;    ///< Metres beyond which the scenery is softened.
  std::vector<Instance> moving;  ///< The actors and their stools.
};

}  // namespace troupe

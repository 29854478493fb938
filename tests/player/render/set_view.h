#pragma once

#include <gtest/gtest.h>

#include "player/render/renderer.h"
#include "runtime/camera/view.h"
#include "runtime/program/scenery.h"

namespace troupe::testing {

inline const Camera stalls{{0, 1.2F, 4.5F}, {0, 0.85F, 0}};
inline constexpr Colour mid_grey{0x808080};

/// Draws some scenery, and reads the picture at points of the world.
class SetView {
 public:
  SetView(const Scenery& scenery, std::size_t actors, StageSetting setting = {}, ImageSize size = {320, 180})
      : poses(actors) {
    setting.actors.resize(actors);
    setting.scenery = std::make_shared<const Scenery>(scenery);
    renderer_ = std::move(*Renderer::create(size, setting));
  }

  SetView& draw(const StageMoment& moment = {}, const Camera& camera = stalls) {
    renderer_->draw(camera, poses, moment, image);
    camera_ = camera;
    return *this;
  }

  Eigen::Vector3i at(const Vector3& point) const {
    const PixelBox box = View(camera_, image.size).cover({point, point});
    const int index = 4 * ((box.top + 1) * image.size.width + box.left + 1);
    return Eigen::Matrix<std::uint8_t, 3, 1>(&image.pixels.at(static_cast<std::size_t>(index))).cast<int>();
  }

  std::vector<Pose> poses;
  Image image;

 private:
  std::unique_ptr<Renderer> renderer_;
  Camera camera_;
};

inline Solid block_at(const Vector3& centre, const Vector3& half_size, Colour colour = mid_grey) {
  return {.centre = centre, .half_size = half_size, .colour = colour};
}

/// A prop that is one block, on the middle of its base.
inline Prop block_prop(const Vector3& position, const Vector3& size, Colour colour = mid_grey) {
  Prop prop;
  prop.position = position;
  prop.size = size;
  prop.structure.solids = {block_at({0, size.y() / 2, 0}, size / 2, colour)};
  return prop;
}

inline Scenery with_props(std::vector<Prop> props, Scenery scenery = {}) {
  scenery.props = std::move(props);
  return scenery;
}

/// White light.
inline Lighting plain_light(float ambient, float key, const Vector3& from = Vector3::UnitY()) {
  return {Vector3::Constant(ambient), Vector3::Constant(ambient), Vector3::Constant(key), from.normalized()};
}

/// A structure on a grey floor.
inline Scenery room_of(Structure structure, const std::optional<Lighting>& lighting) {
  structure.solids.push_back(block_at({0, -0.05F, 0}, {10, 0.05F, 10}));
  Scenery scenery;
  scenery.structure = std::make_shared<const Structure>(std::move(structure));
  scenery.lighting = lighting;
  return scenery;
}

}  // namespace troupe::testing

#include "runtime/camera/lights.h"

namespace troupe {
namespace {

struct PortraitModel {
  float ambient = 0.55F;     ///< The share of the ambient light that still comes from all round.
  float fill = 0.58F;        ///< The rest, from beside the camera.
  float key = 1.1F;          ///< Skin and cloth turn from the key sooner than the set's surfaces do.
  float key_on_face = 0.1F;  ///< Little can be counted on, since a face may be turned away or in shadow.
  std::array<float, 3> least_on_face = {0.82F, 0.70F, 0.60F};
  float most_fill = 2.7F;  ///< Times the set's own light, so that a set which is meant to be dark stays so.
  float rim = 0.5F;
};

constexpr PortraitModel portrait_model;

Lighting studio_lighting(const View& view) {
  const Vector3 around(0.60F, 0.60F, 0.63F);
  // The key is raised, so that shadows stay with their owners.
  return {around, around, {0.46F, 0.43F, 0.37F}, (view.to_key + Vector3(0, 0.55F, 0)).normalized()};
}

PeopleLight studio_people(const View& view) {
  return {.sky = {0.33F, 0.35F, 0.39F},
          .bounce = {0.33F, 0.29F, 0.27F},
          .key = {0.84F, 0.78F, 0.70F},
          .to_key = view.to_key,
          .fill = {0.19F, 0.21F, 0.25F},
          .to_fill = view.to_fill,
          .rim = {0.50F, 0.53F, 0.58F},
          .to_rim = view.to_rim,
          .eyes = Vector3::Ones()};
}

PeopleLight people_in(const Lighting& set, const View& view) {
  const PortraitModel& model = portrait_model;
  const Vector3 around = (set.sky + set.bounce) / 2;
  const Vector3 on_face = model.ambient * around + model.key_on_face * set.key;
  const float level = (around + set.key / 2).mean();
  const Vector3 lacking = (Vector3(model.least_on_face.data()) - on_face).cwiseMin(model.most_fill * level);
  const Vector3 fill = lacking.cwiseMax(model.fill * around);
  // The fill leans to the key's side, or the two would flatten a face between them.
  const float side = std::clamp(2 * set.to_key.dot(view.right), -1.0F, 1.0F);
  const Vector3 to_camera = view.right.cross(Vector3::UnitY());
  return {.sky = model.ambient * set.sky,
          .bounce = model.ambient * set.bounce,
          .key = model.key * set.key,
          .to_key = set.to_key,
          .fill = fill,
          .to_fill = (to_camera + 0.45F * side * view.right + Vector3(0, 0.3F, 0)).normalized(),
          .rim = model.rim * std::min(4 * level, 1.0F) / std::max(set.sky.maxCoeff(), 1e-3F) * set.sky,
          .to_rim = view.to_rim,
          .eyes = (1.15F * (on_face + fill)).cwiseMin(1.0F)};
}

}  // namespace

Lights::Lights(const std::optional<Lighting>& lighting, const View& view)
    : is_studio(!lighting),
      set(lighting ? *lighting : studio_lighting(view)),
      people(lighting ? people_in(*lighting, view) : studio_people(view)) {}

}  // namespace troupe

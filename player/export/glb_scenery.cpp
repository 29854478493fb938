#include "player/export/glb_scenery.h"

#include <set>

#include "player/export/stools.h"
#include "runtime/gltf_out/figure_model.h"
#include "runtime/motion/carrying.h"
#include "runtime/scenery/furniture.h"
#include "runtime/scenery/models.h"
#include "runtime/scenery/screens.h"
#include "runtime/scenery/sets.h"
#include "runtime/scenery/shading.h"

namespace troupe {
namespace {

constexpr float furniture_roughness = 0.6F;

Model painted_model(const std::string& name, Mesh mesh) {
  return {.surfaces = {painted_surface(name, std::move(mesh), furniture_roughness)}};
}

/// With no ceiling and no wall toward +Z, so that a viewer's lights and eyes get in.
Model model_of(const std::string& name, const Structure& structure) {
  Mesh mesh;
  for (const ShadedPart& part : shade(structure)) {
    if (!part.wall || part.wall->normal().tail<2>().minCoeff() > -0.5F) append(mesh, part.mesh);
  }
  return painted_model(name, std::move(mesh));
}

void add_picture(const Prop& screen, const Picture& picture, Model& model) {
  const Texture texture{model.pictures.add(picture), {Wrap::clamp, Wrap::clamp}};
  Surface surface{.name = "picture",
                  .uvs = {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
                  .material = {.name = "picture", .texture = texture, .unlit = true}};
  for (const Vector3& corner : corners_on(screen, picture))
    add_vertex(surface.mesh, {.position = corner, .finish = {Vector3::Ones()}, .normal = Vector3::UnitZ()});
  add_quad(surface.mesh, {0, 2, 3, 1});
  model.surfaces.push_back(std::move(surface));
}

GlbProp glb_prop(const Prop& prop, const Take& take) {
  Prop at_origin = prop;
  at_origin.position.setZero();
  at_origin.heading = 0;
  // A screen's legs depend on how high it is.
  if (prop.kind == PropKind::screen && !prop.holder) at_origin.position.y() = prop.position.y();
  Model model = prop.model
                    ? Model{.pictures = prop.model->model->pictures, .surfaces = surfaces_of(at_origin)}
                    : model_of(prop.id, structure_of(at_origin));
  for (Surface& surface : model.surfaces) {
    for (Vertex& vertex : surface.mesh.vertices) vertex.position -= at_origin.position;
  }
  return {prop.id, std::move(model), [&prop, &take](std::int64_t frame) {
            return prop_frame(take.performance, prop, take.time_of(frame));
          }};
}

/// glTF cannot hide a node, so a picture waits inside its screen while it is not shown.
void add_slides(const Prop& screen, const Take& take, std::vector<GlbProp>& props) {
  Prop at_origin = screen;
  at_origin.position.setZero();
  at_origin.heading = 0;
  std::set<const Picture*> added;
  for (const Showing& showing : screen.showings) {
    const Time time = std::max(showing.start, take.time_of(0));
    const Picture* picture = picture_at(screen.showings, time);
    if (time >= take.time_of(take.frames) || !added.insert(picture).second) continue;
    GlbProp& slide = props.emplace_back(GlbProp{screen.id + "_picture_" + std::to_string(added.size())});
    add_picture(at_origin, *picture, slide.model);
    slide.frame_at = [&screen, &take, picture](std::int64_t frame) {
      JointFrame placed = prop_frame(take.performance, screen, take.time_of(frame));
      if (picture_at(screen.showings, take.time_of(frame)) != picture)
        placed.position -= placed.rotation * Vector3(0, 0, screen.size.z() / 2);
      return placed;
    };
  }
}

}  // namespace

std::vector<GlbProp> glb_scenery(const Take& take) {
  std::vector<GlbProp> props;
  for (const Stool& stool : stools_of(take.performance))
    props.push_back({"stool", painted_model("stool", stool_mesh(stool))});
  const Scenery* scenery = take.performance.program().scenery.get();
  if (scenery == nullptr) return props;
  if (scenery->set_model) {
    props.push_back({"set", *scenery->set_model->model});
  } else if (scenery->set != SetKind::studio) {
    props.push_back({"set", model_of(std::string(set_names[scenery->set]), structure_of(scenery->set))});
  }
  for (const Prop& prop : scenery->props) {
    props.push_back(glb_prop(prop, take));
    add_slides(prop, take, props);
  }
  return props;
}

}  // namespace troupe

#include "player/export/glb_scenery.h"

#include <set>

#include "player/export/stools.h"
#include "runtime/gltf_out/figure_model.h"
#include "runtime/motion/carrying.h"
#include "runtime/motion/prop_tracks.h"
#include "runtime/scenery/models.h"
#include "runtime/scenery/screens.h"
#include "runtime/scenery/solid_mesh.h"

namespace troupe {
namespace {

constexpr float furniture_roughness = 0.6F;
constexpr float hidden_behind = 0.004F;  ///< Metres.

Model painted_model(const std::string& name, Mesh mesh) {
  return {.surfaces = {painted_surface(name, std::move(mesh), furniture_roughness)}};
}

Model model_of(const std::string& name, const Structure& structure, bool swings = false) {
  Mesh mesh;
  for (const StructurePart& part : parts_of(structure)) {
    if (part.swings != swings) continue;
    if (!part.wall || part.wall->normal().tail<2>().minCoeff() > -0.5F) append(mesh, part.mesh);
  }
  return painted_model(name, std::move(mesh));
}

/// With a surface for each wall, and apart from those for what glows.
GlbProp walled_set(const Scenery& scenery) {
  if (scenery.set_model) {
    Cutaway cutaway = cutaway_of(*scenery.set_model->model);
    return {.name = "set", .model = std::move(cutaway.model), .walls = std::move(cutaway.walls)};
  }
  GlbProp set{"set"};
  for (StructurePart& part : parts_of(*scenery.structure)) {
    Surface surface = painted_surface(scenery.set, std::move(part.mesh), furniture_roughness);
    surface.material.unlit = part.glow > 0.5F;
    std::size_t like = 0;
    const auto is_alike = [&](const std::optional<Wall>& wall) {
      return wall && part.wall ? wall->isApprox(*part.wall) : !wall && !part.wall;
    };
    while (like < set.walls.size() &&
           !(is_alike(set.walls[like]) && set.model.surfaces[like].material.unlit == surface.material.unlit))
      ++like;
    if (like < set.walls.size()) {
      append(set.model.surfaces[like].mesh, surface.mesh);
    } else {
      set.model.surfaces.push_back(std::move(surface));
      set.walls.push_back(part.wall);
    }
  }
  return set;
}

void add_picture(const Prop& screen, const Picture& picture, Model& model) {
  Surface surface{.name = "picture",
                  .uv_sets = {UvSet{{0, 0}, {1, 0}, {0, 1}, {1, 1}}},
                  .material = {.name = "picture", .unlit = screen.page->glows}};
  surface.material.maps[MapKind::colour] = {model.pictures.add(picture), {Wrap::clamp, Wrap::clamp}};
  for (const Vector3& corner : corners_on(*screen.page, picture))
    add_vertex(surface.mesh, {.position = corner, .finish = {Vector3::Ones()}, .normal = Vector3::UnitZ()});
  add_quad(surface.mesh, {0, 2, 3, 1});
  model.surfaces.push_back(std::move(surface));
}

/// It finds the prop by its place, since a live stage replaces its scenery as things are moved.
auto poses_of(const Prop& prop, const Take& take) {
  return [place = index_of(prop, take.performance.program()), &take](std::int64_t frame) {
    return prop_pose(take.performance, take.performance.program().scenery->props[place], take.time_of(frame));
  };
}

GlbVisibility visibility_of(const Prop& prop, const Take& take) {
  return [pose_at = poses_of(prop, take)](std::int64_t frame) { return pose_at(frame).is_seen; };
}

/// The part that swings is a node of its own.
void add_prop(const Prop& prop, const Take& take, std::vector<GlbProp>& props) {
  Structure structure = prop.structure;
  for (Solid& solid : structure.solids) solid.wall.reset();
  const auto pose_at = poses_of(prop, take);
  props.push_back({prop.id,
                   prop.model ? Model{.pictures = prop.model->model->pictures, .surfaces = surfaces_of(prop)}
                              : model_of(prop.id, structure),
                   [pose_at](std::int64_t frame) { return pose_at(frame).frame; },
                   visibility_of(prop, take)});
  if (std::ranges::none_of(structure.solids, &Solid::swings)) return;
  props.push_back({prop.id + "_hinged", model_of(prop.id, structure, true),
                   [&prop, pose_at](std::int64_t frame) { return swung_frame(prop, pose_at(frame)); },
                   visibility_of(prop, take)});
}

/// glTF cannot hide a node, so a picture waits behind its page while it is not shown.
void add_slides(const Prop& screen, const Take& take, std::vector<GlbProp>& props) {
  std::set<const Picture*> added;
  for (const Showing& showing : screen.showings) {
    const Time time = std::max(showing.start, take.time_of(0));
    const Picture* picture = picture_at(screen.showings, time);
    if (picture == nullptr || !screen.page || time >= take.time_of(take.frames) ||
        !added.insert(picture).second)
      continue;
    GlbProp& slide = props.emplace_back(GlbProp{screen.id + "_picture_" + std::to_string(added.size())});
    add_picture(screen, *picture, slide.model);
    slide.is_seen = visibility_of(screen, take);
    slide.frame_at = [&screen, &take, picture, pose_at = poses_of(screen, take)](std::int64_t frame) {
      const PropPose pose = pose_at(frame);
      JointFrame placed = screen.page->swings ? swung_frame(screen, pose) : pose.frame;
      if (picture_at(screen.showings, take.time_of(frame)) != picture)
        placed.position -= placed.rotation * screen.page->rotation *
                           Vector3(0, 0, std::max(hidden_behind, screen.page->middle.z()));
      return placed;
    };
  }
}

}  // namespace

std::vector<GlbProp> glb_scenery(const Take& take, Walls walls) {
  std::vector<GlbProp> props;
  for (const Stool& stool : stools_of(take.performance))
    props.push_back({"stool", painted_model("stool", stool_mesh(stool))});
  const Scenery* scenery = take.performance.program().scenery.get();
  if (scenery == nullptr) return props;
  if (walls == Walls::all && (scenery->set_model || scenery->structure)) {
    props.push_back(walled_set(*scenery));
  } else if (scenery->set_model) {
    props.push_back({"set", *scenery->set_model->model});
  } else if (scenery->structure) {
    props.push_back({"set", model_of(scenery->set, *scenery->structure)});
  }
  for (const Prop& prop : scenery->props) {
    add_prop(prop, take, props);
    add_slides(prop, take, props);
  }
  return props;
}

}  // namespace troupe

#include "player/export/glb_export.h"

#include <deque>

#include "player/export/progress.h"
#include "runtime/avatar/avatar.h"
#include "runtime/gltf_out/figure_model.h"
#include "runtime/program/cast.h"

namespace troupe {
namespace {

using PoseSource = std::function<Pose(std::int64_t)>;

/// A viewer can go as near as it likes, so only a crowd gives up detail.
Detail detail_for_cast(std::size_t actors) {
  return actors <= 4 ? Detail::close : actors <= 16 ? Detail::medium : Detail::wide;
}

/// One model for each appearance.
class FigureModels {
 public:
  FigureModels(Detail detail, ShapeSet shapes) : detail_(detail), shapes_(shapes) {}

  const FigureModel& of(const Appearance& looks) {
    for (const auto& [known, figure] : figures_) {
      if (known == looks) return figure;
    }
    return figures_.emplace_back(looks, FigureModel(looks, detail_, shapes_)).second;
  }

 private:
  Detail detail_;
  ShapeSet shapes_;
  std::deque<std::pair<Appearance, FigureModel>> figures_;
};

GlbActor played_by(const Body& body, const std::string& name, const PoseSource& pose_at) {
  return {name, &body.model,
          [&body, pose_at](std::int64_t frame, ModelPose& posed) { body.articulate(pose_at(frame), posed); }};
}

}  // namespace

TakeScene::TakeScene(const Take& take, Walls walls) {
  const Program& program = take.performance.program();
  scene = {program.name.empty() ? "performance" : program.name, take.rate, take.frames};
  const std::vector<Id<Actor>> cast = cast_of(program);
  const auto owned = std::make_shared<FigureModels>(detail_for_cast(cast.size()), take.request.shapes);
  figures_ = owned;
  FigureModels& figures = *owned;
  scene.keeps_unused_shapes = take.request.shapes == ShapeSet::arkit;
  for (const Id<Actor> id : cast) {
    const Actor& actor = program.actors[id.index];
    const PoseSource pose_at = [&take, id](std::int64_t frame) {
      return take.performance.pose_at(id.index, take.time_of(frame));
    };
    scene.actors.push_back(actor.avatar
                               ? played_by(*program.library.avatars[*actor.avatar].avatar, actor.id, pose_at)
                               : played_by(figures.of(actor.appearance), actor.id, pose_at));
    scene.actors.back().is_seen = [&take, id](std::int64_t frame) {
      return take.performance.ground(id.index).is_present_at(take.time_of(frame));
    };
  }
  scene.props = glb_scenery(take, walls);
}

Result<> write_glb(const Take& take, OutputFile& file) {
  TakeScene filmed(take, Walls::open_in_front);
  GlbScene& scene = filmed.scene;

  scene.camera = {aspect_of(take.request.size),
                  [&](std::int64_t frame) { return take.cameras().camera_at(take.time_of(frame)); }};
  std::vector<std::int64_t>& cuts = scene.camera->cuts;
  for (const Time cut : take.cameras().cuts()) {
    const std::int64_t frame = take.rate.frames_in(cut) - take.first_frame;
    if (frame > cuts.back() && frame < take.frames) cuts.push_back(frame);
  }
  ProgressBar progress(take.request.show_progress, file.path().filename(), glb_passes * take.frames);
  scene.on_frame = [&] { progress.advance(); };
  return write_glb_scene(scene, file);
}

Result<> write_glb_motion(const MotionFrames& motion, const RenderRequest& request, OutputFile& file) {
  const PoseSource pose_at = [&](std::int64_t frame) { return motion.at(frame).pose; };
  const FigureModel figure({}, detail_for_cast(1), request.shapes);
  GlbScene scene{"motion", motion.rate, motion.count, {played_by(figure, "actor", pose_at)}};
  scene.keeps_unused_shapes = request.shapes == ShapeSet::arkit;
  return write_glb_scene(scene, file);
}

}  // namespace troupe

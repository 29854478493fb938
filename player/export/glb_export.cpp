#include "player/export/glb_export.h"

#include <deque>

#include "player/export/framing.h"
#include "player/export/glb_scenery.h"
#include "player/export/progress.h"
#include "runtime/avatar/avatar.h"
#include "runtime/gltf_out/figure_model.h"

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
  explicit FigureModels(Detail detail) : detail_(detail) {}

  const FigureModel& of(const Appearance& looks) {
    for (const auto& [known, figure] : figures_) {
      if (known == looks) return figure;
    }
    return figures_.emplace_back(looks, FigureModel(looks, detail_)).second;
  }

 private:
  Detail detail_;
  std::deque<std::pair<Appearance, FigureModel>> figures_;
};

GlbActor played_by(const FigureModel& figure, const std::string& name, const PoseSource& pose_at) {
  return {name, &figure.model(),
          [&figure, pose_at](std::int64_t frame, ModelPose& posed) { figure.pose(pose_at(frame), posed); }};
}

GlbActor played_by(const Avatar& avatar, const std::string& name, const PoseSource& pose_at) {
  return {name, &avatar.model, [&avatar, pose_at](std::int64_t frame, ModelPose& posed) {
            const Pose pose = pose_at(frame);
            posed.bones = bone_frames(avatar, pose);
            shape_weights(avatar, pose.face, posed.weights);
          }};
}

}  // namespace

Result<> write_glb(const Take& take, OutputFile& file) {
  const Program& program = take.performance.program();
  GlbScene scene{program.name.empty() ? "performance" : program.name, take.rate, take.frames};
  FigureModels figures(detail_for_cast(program.actors.size()));
  for (const Actor& actor : program.actors) {
    const PoseSource pose_at = [&take, index = scene.actors.size()](std::int64_t frame) {
      return take.performance.pose_at(index, take.time_of(frame));
    };
    scene.actors.push_back(actor.avatar
                               ? played_by(*program.library.avatars[*actor.avatar].avatar, actor.id, pose_at)
                               : played_by(figures.of(actor.appearance), actor.id, pose_at));
  }
  scene.props = glb_scenery(take);

  const ImageSize size = take.request.size;
  const Framing framing(take, size);
  scene.camera = {static_cast<float>(size.width) / static_cast<float>(size.height),
                  [&](std::int64_t frame) { return framing.camera_at(take.time_of(frame)); }};
  std::vector<std::int64_t>& cuts = scene.camera->cuts;
  for (const Time cut : framing.cuts()) {
    const std::int64_t frame = take.rate.frames_in(cut) - take.first_frame;
    if (frame > cuts.back() && frame < take.frames) cuts.push_back(frame);
  }
  ProgressBar progress(take.request.show_progress, file.path().filename(), glb_passes * take.frames);
  scene.on_frame = [&] { progress.advance(); };
  return write_glb_scene(scene, file);
}

Result<> write_glb_motion(FrameRate rate, std::int64_t frames,
                          const std::function<Pose(std::int64_t frame)>& pose_at, OutputFile& file) {
  const FigureModel figure({}, detail_for_cast(1));
  return write_glb_scene({"motion", rate, frames, {played_by(figure, "actor", pose_at)}}, file);
}

}  // namespace troupe

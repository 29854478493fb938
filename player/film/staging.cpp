#include "player/film/staging.h"

#include "player/export/stools.h"
#include "player/render/figure_store.h"
#include "runtime/motion/carrying.h"
#include "runtime/motion/follow_through.h"

namespace troupe {

StageSetting setting_of(const Performance& performance) {
  StageSetting setting{.stools = stools_of(performance), .figures = std::make_shared<FigureStore>()};
  const Program& program = performance.program();
  for (const Actor& actor : program.actors) {
    setting.actors.push_back(actor.appearance);
    setting.avatars.push_back(actor.avatar ? program.library.avatars[*actor.avatar].avatar : nullptr);
  }
  setting.scenery = program.scenery;
  if (!program.scenery) return setting;
  setting.background = program.scenery->background;
  for (const Prop& prop : program.scenery->props) setting.carried.push_back(ever_moves(performance, prop));
  return setting;
}

PictureOrder picture_order(const Performance& performance, const Camera& camera, Time time) {
  PictureOrder order{.camera = camera, .time = time};
  for (std::size_t actor = 0; actor < performance.program().actors.size(); ++actor) {
    order.poses.push_back(performance.pose_at(actor, time));
    order.secondary.push_back(secondary_motion_at(performance, actor, time, order.poses.back()));
    if (!performance.ground(actor).is_present_at(time)) order.absent.push_back(actor);
  }
  if (const auto& scenery = performance.program().scenery) {
    for (const Prop& prop : scenery->props) order.props.push_back(prop_pose(performance, prop, time));
  }
  return order;
}

}  // namespace troupe

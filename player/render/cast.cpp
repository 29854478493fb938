#include "player/render/cast.h"

#include "runtime/avatar/avatar.h"

namespace troupe {

Result<Cast> Cast::create(const StageSetting& setting, Painter& painter) {
  Cast cast;
  cast.figures_ = setting.figures ? setting.figures : std::make_shared<FigureStore>();
  for (std::size_t actor = 0; actor < setting.actors.size(); ++actor) {
    const Appearance& looks = setting.actors[actor];
    const std::shared_ptr<const Body> avatar =
        actor < setting.avatars.size() ? setting.avatars[actor] : nullptr;
    const Result<> loaded = avatar ? painter.load(avatar->model, ModelRole::moving, "avatar")
                                   : painter.prepare({Shading::finished, Shading::left_eye});
    if (!loaded) return loaded.error();
    cast.members_.push_back(
        {avatar, looks, avatar ? proportions_like(avatar->model.skeleton) : proportions_of(looks)});
  }
  return cast;
}

const Body* Cast::body_of(const Member& member, const JointFrames& frames, const View& view,
                          Painter& painter) {
  if (member.avatar) return member.avatar.get();
  Eigen::AlignedBox3f reach;
  for (const JointFrame& frame : frames) reach.extend(frame.position);
  const Vector3 flesh = Vector3::Constant(0.3F * member.proportions.head_scale);
  if (view.cover({Vector3(reach.min() - flesh), Vector3(reach.max() + flesh)}).empty()) return nullptr;

  const float head_height = 2 * member.proportions.skeleton.outline.head_radii.y();
  const Detail detail = detail_for(view.pixels(frames[Joint::skullbase].position, head_height));
  const Figure& figure = figures_->figure(member.looks, detail);
  // This cannot fail: a figure has no textures, and its shaders are prepared.
  static_cast<void>(painter.load(figure.model, ModelRole::moving));
  return &figure;
}

void Cast::add_to(Frame& frame, std::span<const Pose> poses, const StageMoment& moment, Painter& painter) {
  for (std::size_t actor = 0; actor < members_.size(); ++actor) {
    if (std::ranges::binary_search(moment.absent, actor)) continue;
    Member& member = members_[actor];
    const JointFrames frames = frames_of(member.proportions.skeleton, poses[actor]);
    Instance& instance = frame.moving.emplace_back();
    instance.capsules = capsules_of(member.proportions, frames);
    instance.shades_itself = true;
    const Body* body = body_of(member, frames, frame.view, painter);
    if (body == nullptr) continue;
    body->pose(poses[actor], member.posed,
               moment.secondary.empty() ? SecondaryMotion() : moment.secondary[actor]);
    instance.model = &body->model;
    instance.eyes = member.posed.eyes;
    for (std::size_t i = 0; i < member.posed.surfaces.size(); ++i) {
      if (!member.posed.surfaces[i].empty()) instance.surfaces.emplace_back(i, member.posed.surfaces[i]);
    }
  }
}

}  // namespace troupe

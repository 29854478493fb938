#include "runtime/camera/lone_framing.h"

#include "runtime/body/kinematics.h"

namespace troupe {
namespace {

struct LoneShot {
  float field_of_view =
      radians(13);  ///< Long, so that an actor who faces +Z faces the lens from anywhere in the frame.
  float looking_down = radians(3.5F);
  float margin = 0.09F;       ///< Around a wide shot, as a share of the tallest actor.
  float widest_fixed = 1.7F;  ///< A wide shot that would be this many times taller than its actor follows it.
  double sample_seconds = 0.2;  ///< Between the poses that a wide shot must hold.
  double most_samples = 3000;
};

constexpr LoneShot lone_shot;

}  // namespace

LoneFraming::LoneFraming(const Performance& performance, const CameraChoice& choice, float aspect)
    : performance_(performance), choice_(choice), aspect_(aspect) {
  if (choice.shot.value_or(ShotKind::wide) == ShotKind::wide) frame_all_action();
}

void LoneFraming::frame_all_action() {
  const Rotation to_view = turn_about(Vector3::UnitY(), -choice_.orbit.value_or(0));
  const Time duration = performance_.program().duration;
  const Time step =
      from_seconds(std::max(lone_shot.sample_seconds, to_seconds(duration) / lone_shot.most_samples));
  Eigen::AlignedBox3f action;
  float tallest = 0;
  for (std::size_t actor = 0; actor < performance_.program().actors.size(); ++actor) {
    const Skeleton& skeleton = performance_.skeleton(actor);
    tallest = std::max(tallest, height_of(skeleton));
    for (Time time{}; time < duration + step; time += step) {
      const JointFrames frames = frames_of(skeleton, performance_.pose_at(actor, std::min(time, duration)));
      Eigen::AlignedBox3f body;
      for (const Joint joint : all_joints)
        body.extend(to_view * carried_by(skeleton, joint, frames[joint], tip_of(skeleton, joint)));
      const Vector3 head = to_view * carried_by(skeleton, Joint::skullbase, frames[Joint::skullbase],
                                                skeleton.outline.head_centre);
      body.extend(head - skeleton.outline.head_radii).extend(head + skeleton.outline.head_radii);
      action.extend(body);
      const Vector2 place = performance_.place_at(actor, time).position;
      const float across = (to_view * Vector3(place.x(), 0, place.y())).x();
      reach_ = std::max({reach_, body.max().x() - across, across - body.min().x()});
    }
  }
  action.min().y() = std::min(action.min().y(), 0.0F);
  action.max().y() = std::max(action.max().y(), tallest);
  const Vector3 half = action.sizes() / 2 + Vector3::Constant(lone_shot.margin * tallest);
  reach_ += lone_shot.margin * tallest;
  const bool roams = std::max(half.x() / aspect_, half.z() / 4) >
                     std::max(lone_shot.widest_fixed * tallest / 2, 1.1F * reach_ / aspect_);
  if (roams && performance_.program().actors.size() == 1) return;
  fixed_ = looking_at(to_view.conjugate() * action.center(), half.y(), half.x(),
                      std::max(action.sizes().z() / 2 - 0.15F, 0.0F));
}

Camera LoneFraming::looking_at(const Vector3& centre, float half_height, float half_width,
                               float half_depth) const {
  const float distance =
      std::max(half_height, half_width / aspect_) / std::tan(lone_shot.field_of_view / 2) + half_depth;
  const Rotation around = turn_about(Vector3::UnitY(), choice_.orbit.value_or(0)) *
                          turn_about(-Vector3::UnitX(), lone_shot.looking_down);
  return {centre + around * Vector3(0, 0, distance), centre, lone_shot.field_of_view};
}

Vector3 LoneFraming::followed(Time time, Joint joint, const Vector3& point, double seconds) const {
  constexpr int samples_each_side = 6;
  const Skeleton& skeleton = performance_.skeleton(choice_.actor);
  Vector3 sum = Vector3::Zero();
  float total = 0;
  for (int i = -samples_each_side; i <= samples_each_side; ++i) {
    const Time moment = std::clamp(time + from_seconds(seconds * i / samples_each_side), Time(),
                                   performance_.program().duration);
    const auto weight = static_cast<float>(samples_each_side + 1 - std::abs(i));
    sum += weight * carried_by(skeleton, joint,
                               frame_of(skeleton, performance_.pose_at(choice_.actor, moment).body, joint),
                               point);
    total += weight;
  }
  return sum / total;
}

float LoneFraming::lowered_by_clips(Time time) const {
  const auto is_clip = [](const Cue& cue) { return std::holds_alternative<ClipAction>(cue.action); };
  if (std::ranges::none_of(performance_.program().actors[choice_.actor].cues, is_clip)) return 0;
  const Skeleton& skeleton = performance_.skeleton(choice_.actor);
  const Vector3& hips = skeleton.centre[Joint::root];
  const float drop = hips.y() - followed(time, Joint::root, hips, 0.6).y();
  return drop * ease_between(0.1F, 0.25F, drop / leg_length(skeleton));
}

Camera LoneFraming::camera_at(Time time) const {
  if (fixed_) return *fixed_;
  const Skeleton& skeleton = performance_.skeleton(choice_.actor);
  const float height = height_of(skeleton);
  const float head_width = skeleton.outline.head_radii.x();
  if (choice_.shot == ShotKind::close) {
    const float head = skeleton.outline.head_radii.y();
    const Vector3 face = followed(time, Joint::skullbase, skeleton.outline.head_centre, 0.5);
    return looking_at(face - Vector3(0, 0.3F * head, 0), 1.9F * head, 1.3F * std::max(head, head_width), 0);
  }
  // Only the ground track and clips move these shots, so that a standing actor's camera is still.
  Vector2 floor = Vector2::Zero();
  float seated = 0;
  constexpr int samples = 17;
  for (int i = 0; i < samples; ++i) {
    const Time moment = time + from_seconds(0.06 * (i - (samples - 1) / 2.0));
    floor += performance_.place_at(choice_.actor, moment).position / samples;
    seated += performance_.ground(choice_.actor).seating_at(moment).depth / samples;
  }
  if (choice_.shot != ShotKind::medium)
    return looking_at({floor.x(), 0.56F * height, floor.y()}, 0.68F * height, std::max(0.5F * height, reach_),
                      0);
  const float lowest = 0.88F * skeleton.centre[Joint::l_hip].y();
  const float highest = 1.1F * height;
  const float middle =
      (lowest + highest) / 2 - std::max(seated * 0.45F * leg_length(skeleton), lowered_by_clips(time));
  return looking_at({floor.x(), middle, floor.y()}, (highest - lowest) / 2,
                    std::max(0.33F * height, 1.4F * head_width), 0);
}

}  // namespace troupe

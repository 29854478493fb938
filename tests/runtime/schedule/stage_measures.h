#pragma once

#include "runtime/body/clearance.h"
#include "runtime/motion/carrying.h"
#include "runtime/motion/hand_placing.h"
#include "runtime/scenery/solid_mesh.h"
#include "tests/runtime/schedule/scenes.h"

namespace troupe::testing {

/// The worst of one measure, and where it was.
struct Extreme {
  float value = 0;
  std::string where;

  void note(float candidate, const std::function<std::string()>& place) {
    if (candidate <= value) return;
    value = candidate;
    where = place();
  }
};

/// Measures performances frame by frame, in metres. Furniture is the shapes that are drawn, and not the boxes
/// that the planner keeps to.
class StageMeasures {
 public:
  Extreme off_grip;      ///< From the palm to the thing that it holds.
  Extreme leap;          ///< A thing's move in one frame, beyond that of the hand that has it.
  Extreme off_surface;   ///< From a thing that was put down to what is under it.
  Extreme in_furniture;  ///< Of a hand, the trunk or a thigh, as is the next.
  Extreme in_another;
  Extreme slide;  ///< Of a foot on the floor, in one frame.

  void add(const Performance& performance, const std::string& name) {
    performance_ = &performance;
    name_ = name;
    Frame before = frame_at({});
    for (const Time time : frames_between({}, performance.program().duration)) {
      const Frame now = frame_at(time);
      for (std::size_t prop = 0; prop < now.props.size(); ++prop) measure_prop(prop, before, now);
      for (std::size_t actor = 0; actor < now.poses.size(); ++actor) {
        if (performance.ground(actor).is_present_at(time)) measure_body(actor, before, now);
      }
      before = now;
    }
  }

 private:
  struct Frame {
    Time time;
    std::vector<Pose> poses;
    std::vector<JointFrames> joints;
    std::vector<PropPose> props;
  };

  struct Ball {
    const char* part;
    Vector3 centre;
    float radius;
  };

  const Scenery& scenery() const { return *performance_->program().scenery; }

  Frame frame_at(Time time) const {
    Frame frame{time};
    for (std::size_t actor = 0; actor < performance_->program().actors.size(); ++actor)
      frame.joints.push_back(frames_of(performance_->skeleton(actor),
                                       frame.poses.emplace_back(performance_->pose_at(actor, time))));
    for (const Prop& prop : scenery().props) frame.props.push_back(prop_pose(*performance_, prop, time));
    return frame;
  }

  auto at(const Frame& frame, std::string_view what, std::string_view more = "",
          std::string_view other = "") const {
    return [=, this, time = frame.time] {
      std::string text = fmt::format("{} at {:.2f} s: {} {} {}", name_, to_seconds(time), what, more, other);
      for (const Actor& actor : performance_->program().actors) {
        for (const Cue& cue : actor.cues) {
          if (cue.start <= time && time < cue.end && cue.track == "actions")
            text += fmt::format("; {} {} {} from {:.2f} to {:.2f}", actor.id, name_of(cue.action),
                                describe(cue, performance_->program().library), to_seconds(cue.start),
                                to_seconds(cue.end));
        }
      }
      return text;
    };
  }

  Vector3 palm_of(const Frame& frame, std::size_t actor, Side side) const {
    const JointFrame& wrist = frame.joints[actor][on_side(side, Joint::l_wrist)];
    return wrist.position + wrist.rotation * palm_offset(performance_->skeleton(actor), side);
  }

  static Vector3 seen_in(const JointFrame& frame, const Vector3& point) {
    return frame.rotation.conjugate() * (point - frame.position);
  }

  /// To the nearest shape of the set, or of a prop that `counts`; negative inside.
  std::pair<float, std::string_view> distance_from(const Vector3& point, const Frame& frame,
                                                   const std::function<bool(const Prop&)>& counts) const {
    std::pair<float, std::string_view> nearest{HUGE_VALF, ""};
    const auto consider = [&](const Solid& solid, const Vector3& local, std::string_view name) {
      if ((local - solid.centre).squaredNorm() < std::pow(1.5F * solid.half_size.norm() + 0.3F, 2.0F) &&
          solid.form != SolidForm::ring)
        nearest = std::min(nearest, {distance_to(solid, local), name});
    };
    for (const Solid* solid : near_) consider(*solid, point, "the set");
    for (std::size_t i = 0; i < frame.props.size(); ++i) {
      const Prop& prop = scenery().props[i];
      if (!counts(prop) || (point - frame.props[i].frame.position).norm() > prop.size.norm() + 1) continue;
      const Vector3 fixed = seen_in(frame.props[i].frame, point);
      const Vector3 swung = seen_in(swung_frame(prop, frame.props[i]), point);
      for (const Solid& solid : prop.structure.solids) consider(solid, solid.swings ? swung : fixed, prop.id);
    }
    return nearest;
  }

  void gather_solids_near(const Vector3& point) {
    near_.clear();
    if (!scenery().structure) return;
    for (const Solid& solid : scenery().structure->solids) {
      if ((solid.centre - point).squaredNorm() < std::pow(solid.half_size.norm() + 1.3F, 2.0F) &&
          solid.form != SolidForm::sheet)
        near_.push_back(&solid);
    }
  }

  void measure_prop(std::size_t i, const Frame& before, const Frame& now) {
    const Prop& prop = scenery().props[i];
    if (!prop.grip || !now.props[i].is_seen || !before.props[i].is_seen) return;
    const PropChange& change = change_at(performance_->track(prop), now.time);
    const PropState& state =
        change.state.holder ? change.state : change_at(performance_->track(prop), before.time).state;
    const auto middle = [&](const Frame& frame) { return point_in(frame.props[i].frame, prop.grip->middle); };
    Vector3 moved = middle(now) - middle(before);
    if (state.holder)
      moved -=
          palm_of(now, state.holder->index, *state.hand) - palm_of(before, state.holder->index, *state.hand);
    if (change.state.rides_on.empty()) leap.note(moved.norm(), at(now, prop.id));
    if (change.state.holder) {
      const Vector3 palm = seen_in(now.props[i].frame, palm_of(now, state.holder->index, *state.hand));
      const Eigen::AlignedBox3f box(Vector3(-prop.size.x() / 2, 0, -prop.size.z() / 2),
                                    prop.size.cwiseProduct(Vector3(0.5F, 1, 0.5F)));
      off_grip.note(box.exteriorDistance(palm), at(now, prop.id));
    } else if (state.holder) {
      const Vector3& base = now.props[i].frame.position;
      gather_solids_near(base);
      const float under =
          std::abs(distance_from(base, now, [&](const Prop& other) { return &other != &prop; }).first);
      off_surface.note(std::min(under, std::abs(base.y())), at(now, prop.id));
    }
  }

  /// The hands' skin, and balls that fill the trunk and the thighs.
  std::vector<Ball> flesh_of(std::size_t actor, const Frame& frame) const {
    const Skeleton& skeleton = performance_->skeleton(actor);
    const JointFrames& joints = frame.joints[actor];
    std::vector<Ball> balls;
    for (const Side side : both_sides) {
      balls.push_back({"palm", palm_of(frame, actor, side), 0});
      for (const Joint left : {Joint::l_thumb3, Joint::l_index3, Joint::l_pinky3}) {
        const Joint last = on_side(side, left);
        balls.push_back({"finger", carried_by(skeleton, last, joints[last], tip_of(skeleton, last)), 0});
      }
      const Vector3& hip = joints[on_side(side, Joint::l_hip)].position;
      const Vector3& knee = joints[on_side(side, Joint::l_knee)].position;
      for (const float along : {0.3F, 0.6F, 0.9F})
        balls.push_back(
            {"thigh", hip + along * (knee - hip), std::lerp(0.095F, 0.06F, along) * leg_length(skeleton)});
    }
    for (const TrunkLevel level : {TrunkLevel::hips, TrunkLevel::waist, TrunkLevel::chest}) {
      const TrunkSlice& slice = skeleton.outline.trunk[level];
      const Joint carrier = carrier_of(level);
      const float radius = std::min((slice.front - slice.back) / 2, 0.1F * leg_length(skeleton));
      for (const float across : {-1.0F, 1.0F}) {
        const Vector3 centre(across * std::max(slice.half_width - radius, 0.0F), slice.height,
                             (slice.front + slice.back) / 2);
        balls.push_back({"trunk", carried_by(skeleton, carrier, joints[carrier], centre), radius});
      }
    }
    return balls;
  }

  void measure_body(std::size_t actor, const Frame& before, const Frame& now) {
    const std::string& id = performance_->program().actors[actor].id;
    const Skeleton& skeleton = performance_->skeleton(actor);
    const std::vector<Ball> balls = flesh_of(actor, now);
    const Vector3& root = now.joints[actor][Joint::root].position;
    gather_solids_near(root);
    for (const Ball& ball : balls) {
      const auto [distance, what] =
          distance_from(ball.centre, now, [](const Prop& prop) { return !prop.grip; });
      in_furniture.note(ball.radius - distance, at(now, id, ball.part, what));
    }
    for (std::size_t other = 0; other < now.poses.size(); ++other) {
      if (other == actor || !performance_->ground(other).is_present_at(now.time) ||
          (now.joints[other][Joint::root].position - root).norm() > 1.5F)
        continue;
      const BodyVolume body(performance_->skeleton(other), now.poses[other].body);
      for (const Ball& ball : balls)
        in_another.note(body.way_out(ball.centre, ball.radius).norm(), at(now, id, ball.part));
    }
    if (!performance_->ground(actor).is_present_at(before.time)) return;
    for (const Side side : both_sides) {
      // A foot rolls from heel to toe, so one of the two is still.
      float least = HUGE_VALF;
      bool is_down = false;
      for (const Joint left : {Joint::l_ankle, Joint::l_metatarsal}) {
        const Joint joint = on_side(side, left);
        const Vector3& from = before.joints[actor][joint].position;
        const Vector3& to = now.joints[actor][joint].position;
        least = std::min(least, on_floor(to - from).norm());
        is_down |= std::max(from.y(), to.y()) < skeleton.centre[joint].y() + 0.002F;
      }
      if (is_down) slide.note(least, at(now, id, side_names[side]));
    }
  }

  const Performance* performance_ = nullptr;
  std::string name_;
  std::vector<const Solid*> near_;
};

}  // namespace troupe::testing

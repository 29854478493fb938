#include "runtime/motion/layering.h"

#include <map>
#include <numeric>

#include "runtime/body/body_masks.h"
#include "runtime/motion/attitude.h"
#include "runtime/motion/clip_motion.h"
#include "runtime/motion/facial.h"
#include "runtime/motion/feet.h"
#include "runtime/motion/gazing.h"
#include "runtime/motion/gesturing.h"
#include "runtime/motion/handling.h"
#include "runtime/motion/held_poses.h"
#include "runtime/motion/holding.h"
#include "runtime/motion/jumping.h"
#include "runtime/motion/mood.h"
#include "runtime/motion/plan.h"
#include "runtime/motion/pointing.h"
#include "runtime/motion/sitting.h"
#include "runtime/motion/touching.h"
#include "runtime/motion/using.h"
#include "runtime/motion/walking.h"

namespace troupe {
namespace {

/// Takes the cues from last to first, so that each that lasts knows what replaces it.
class Layering {
 public:
  Layering(const PropSetting& props, const AttitudeSetting& setting)
      : props_(props),
        setting_(setting),
        library_(setting.library),
        skeleton_(setting.skeleton),
        gesturing_(library_, skeleton_) {}

  void add(const Cue& cue, const Travel& travel) {
    if (travel.outcome == TravelOutcome::made && traits_of(cue.action).footwork != Footwork::changes_seat &&
        !std::holds_alternative<PresenceAction>(cue.action)) {
      add_walking(cue, travel, skeleton_, layers_);
    }
    std::size_t face = layers_.face.size();
    cue.interruption ? add_interrupted(cue, travel) : add_whole(cue, travel);
    for (; face < layers_.face.size(); ++face) faces_.push_back({&cue, face});
  }

  Layers finish(const Actor& actor) {
    add_moods(actor, library_, faces_, layers_);
    std::ranges::reverse(holds_);
    add_held_poses(std::move(holds_), layers_);
    add_seated_rest(setting_.ground, skeleton_, layers_);
    return std::move(layers_);
  }

 private:
  void add_whole(const Cue& cue, const Travel& travel) {
    std::visit([&](const auto& action) { add_action(action, cue, travel); }, cue.action);
  }

  /// Nothing that was seen before the interruption may change, so the layers are those of the cue as planned.
  void add_interrupted(const Cue& cue, const Travel& travel) {
    auto planned = std::make_unique<Cue>(cue);
    planned->end = cue.interruption->planned_end;
    const std::array before = {layers_.body.size(), layers_.face.size(), layers_.looks.size(), holds_.size()};
    add_whole(*layers_.as_planned.emplace_back(std::move(planned)), travel);
    const Interval ending{cue.interruption->time, cue.end};
    for (Layer& layer : std::span(layers_.body).subspan(before[0])) layer.fade.interrupted = ending;
    for (FaceLayer& layer : std::span(layers_.face).subspan(before[1])) layer.fade.interrupted = ending;
    for (Look& look : std::span(layers_.looks).subspan(before[2]))
      look.eyes.interrupted = look.head.interrupted = look.trunk.interrupted = ending;
    if (holds_.size() > before[3] && holds_.back().time > ending.start) holds_.pop_back();
  }

  void add_action(const ClipAction& clip, const Cue& cue, const Travel& travel) {
    const BodyMask mask = driven_by(cue, library_, skeleton_, travel);
    const Fade fade = Fade::within(cue.start, cue.end);
    const auto motion = std::make_shared<const Motion>(clip_motion(cue, library_));
    layers_.add({Level::cue, cue.priority}, fade, mask, motion);
    free_driven_legs(fade, mask, layers_);
    holds_.push_back({hold_changes_at(cue), cue.end, cue.priority, mask, clip.hold ? motion : nullptr});
    if (takes_face(cue, library_)) add_clip_face(cue, library_.clips[clip.clip].clip->face_mask, clip.hold);
  }

  /// It adds to the face as an expression does, so speech still rules the lips.
  void add_clip_face(const Cue& cue, const FaceMask& driven, bool hold) {
    Fade fade = Fade::within(cue.start, cue.end);
    const std::function<FacePose(Time)> face = clip_face(cue, library_);
    if (hold && next_face_.start >= cue.end) {
      fade.release = cue.end;
      // A face that is only held lets the eyes blink again.
      layers_.face.push_back({{cue.end, cue.end, next_face_.start, next_face_.end}, face});
    } else if (hold && next_face_.start > fade.release) {
      fade.release = next_face_.start;
      fade.end = next_face_.end;
    }
    layers_.face.push_back({fade, face, {}, driven});
    next_face_ = {fade.start, fade.full};
  }

  void add_action(const ResetAction&, const Cue& cue, const Travel&) {
    // It moves to rest as a weaker cue would, so that cues of its own priority play on.
    const Time arrived = hold_changes_at(cue);
    layers_.add({Level::cue, cue.priority, Tier::gait}, {cue.start, arrived, arrived, cue.end}, cue.mask,
                rest_motion);
    holds_.push_back({arrived, cue.end, cue.priority, cue.mask, nullptr});
    next_posture_ = {cue.start, arrived};
    if (takes_face(cue, library_)) next_face_ = {cue.start, arrived};
  }

  void add_action(const GestureAction&, const Cue& cue, const Travel&) { gesturing_.add(cue, {}, layers_); }

  void add_action(const PostureAction& posture, const Cue& cue, const Travel&) {
    gesturing_.add(cue, next_posture_, layers_);
    if (!posture.hold) next_posture_ = {cue.start, cue.end};
  }

  void add_action(const ExpressionAction&, const Cue& cue, const Travel&) {
    Time& next = next_expression_.try_emplace(cue.track_number, Fade::never).first->second;
    layers_.face.push_back(expression_layer(cue, library_, next));
    next = cue.start;
  }

  void add_action(const SpeechAction&, const Cue& cue, const Travel&) {
    layers_.face.push_back(speech_layer(cue, library_));
  }

  void add_action(const PointAction&, const Cue& cue, const Travel& travel) {
    add_pointing(cue, travel, skeleton_, layers_);
  }

  void add_action(const GazeAction& gaze, const Cue& cue, const Travel&) {
    add_look(cue, gaze.target, gaze.speed, time_of(cue, Point::relax), layers_);
  }

  void add_action(const FaceAction& face, const Cue& cue, const Travel& travel) {
    if (travel.outcome == TravelOutcome::made)
      add_look(cue, face.target, 1.5 * face.speed, travel.taken_over ? travel.stepping.end : cue.end,
               layers_);
  }

  void add_action(const AttitudeAction&, const Cue& cue, const Travel&) {
    add_attitude(cue, setting_, gesturing_, layers_);
  }

  void add_action(const TouchAction&, const Cue& cue, const Travel& travel) {
    add_touching(cue, travel, props_, layers_);
  }

  void add_action(const HandleAction&, const Cue& cue, const Travel& travel) {
    add_handling(cue, travel, props_, layers_);
  }

  void add_action(const UseAction& use, const Cue& cue, const Travel&) {
    Time& next = next_use_.try_emplace(use.prop, Fade::never).first->second;
    add_using(cue, std::exchange(next, cue.start), props_, layers_);
  }

  void add_action(const JumpAction&, const Cue& cue, const Travel&) { add_jumping(cue, layers_); }

  // Moods are added last, beneath all other faces.
  void add_action(const MoodAction&, const Cue&, const Travel&) {}

  // The ground track does all that these need.
  void add_action(const WalkAction&, const Cue&, const Travel&) {}
  void add_action(const SitAction&, const Cue&, const Travel&) {}
  void add_action(const StandAction&, const Cue&, const Travel&) {}
  void add_action(const PresenceAction&, const Cue&, const Travel&) {}
  void add_action(const WaitAction&, const Cue&, const Travel&) {}

  const PropSetting& props_;
  AttitudeSetting setting_;
  const Library& library_;
  const Skeleton& skeleton_;
  Gesturing gesturing_;
  Layers layers_;
  std::vector<HoldChange> holds_;
  std::vector<MadeFace> faces_;
  Interval next_posture_{Fade::never, Fade::never};
  Interval next_face_{Fade::never, Fade::never};  ///< When a clip's held face gives way.
  std::map<int, Time> next_expression_;           ///< By track.
  std::map<std::string, Time> next_use_;          ///< By prop.
};

}  // namespace

Layers layers_of(const Actor& actor, const PropSetting& props, const TravelPlan& plan) {
  std::vector<std::size_t> order(actor.cues.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return actor.cues[i].start; });
  Layering layering(props,
                    {props.program.library, props.skeleton, plan.ground, props.program.seed, actor.id});
  std::ranges::reverse(order);
  for (const std::size_t i : order) layering.add(actor.cues[i], plan.travels[i]);
  Layers layers = layering.finish(actor);
  add_holding(props, layers);
  return layers;
}

}  // namespace troupe

#include <fmt/core.h>

#include "libtroupe/states.h"

namespace troupe {
inline namespace v1 {

const std::vector<JointInfo>& joints() {
  static const std::vector<JointInfo> table = [] {
    std::vector<JointInfo> made;
    for (const Joint joint : all_joints) {
      made.push_back({std::string(name_of(joint))});
      if (joint != Joint::root) made.back().parent = index_of(parent_of(joint));
    }
    return made;
  }();
  return table;
}

std::size_t joint_index(std::string_view name) {
  const auto found = std::ranges::find(joints(), name, &JointInfo::name);
  if (found == joints().end()) throw std::invalid_argument(fmt::format("there is no joint '{}'", name));
  return static_cast<std::size_t>(found - joints().begin());
}

const std::vector<std::string>& arkit_names() {
  static const std::vector<std::string> names(arkit_shapes.begin(), arkit_shapes.end());
  return names;
}

std::vector<float> arkit_weights(const Pose& pose) {
  FacePose face{};
  std::ranges::copy(pose.faps, face.begin());
  return fit_arkit_shapes(face);
}

std::size_t Performance::State::actor_named(std::string_view id) const {
  const std::vector<Actor>& actors = performance->program().actors;
  const auto found = std::ranges::find(actors, id, &Actor::id);
  if (found != actors.end() && found->has_body) return static_cast<std::size_t>(found - actors.begin());
  throw std::invalid_argument(
      fmt::format("there is no actor '{}'; the cast is {}", id, list_words(directed.actors(), "and")));
}

Performance::Performance(const Program& program, const PerformanceOptions& options) {
  if (options.liveliness && !(*options.liveliness >= 0 && *options.liveliness <= 1))
    throw std::invalid_argument("liveliness runs from 0 to 1");
  const auto& [written, voices] = Access::state(program);
  if (written->film)
    throw std::invalid_argument(
        "a film is performed one scene at a time; choose one with CompileOptions::scene");
  inner::Program directed = *written;
  for (Actor& actor : directed.actors) actor.liveliness = options.liveliness.value_or(actor.liveliness);
  if (const Result<> done = direct(directed, *voices); !done) throw Failure(done.error().message);
  const auto performance = std::make_shared<const inner::Performance>(
      std::move(directed), inner::PerformanceOptions{.idle = options.idle, .in_place = options.in_place});
  state_ = std::make_shared<State>(
      State{performance, Access::program({performance, &performance->program()}, voices)});
}

const Program& Performance::program() const { return state_->directed; }

Pose Performance::pose_at(std::string_view actor, double time) const {
  if (std::isnan(time)) throw std::invalid_argument("the time is not a number");
  const std::size_t index = state_->actor_named(actor);
  const inner::Performance& performance = *state_->performance;
  const inner::Pose posed =
      performance.pose_at(index, from_seconds(std::clamp(time, 0.0, program().duration())));
  Pose pose;
  static_assert(std::tuple_size_v<decltype(pose.faps)> == fap_count);
  static_assert(std::tuple_size_v<decltype(pose.baps)> == bap_count);
  std::ranges::copy(posed.face, pose.faps.begin());
  std::ranges::copy(posed.body, pose.baps.begin());
  pose.joints.reserve(joint_count);
  for (const auto& [position, rotation] : frames_of(performance.skeleton(index), posed)) {
    pose.joints.push_back({{position.x(), position.y(), position.z()},
                           {rotation.x(), rotation.y(), rotation.z(), rotation.w()}});
  }
  return pose;
}

}  // namespace v1
}  // namespace troupe

#pragma once

#include <fmt/core.h>

#include "runtime/base/image_size.h"
#include "runtime/camera/camera_plan.h"
#include "runtime/stage/directors.h"
#include "tests/staging/staging.h"

namespace troupe::testing {

inline constexpr std::array<ImageSize, 3> picture_shapes = {{{1280, 720}, {1080, 1920}, {800, 800}}};

// Each word takes half a second.
inline constexpr std::string_view facing_pair = R"(
  <Actor id="ana" x="-0.6" z="0" heading="80"/><Actor id="ben" gender="male" x="0.6" z="0" heading="-80"/>)";
inline constexpr std::string_view pair_in_depth = R"(
  <Actor id="ana" age="child" x="0" z="0.6" heading="180"/><Actor id="ben" height="1.95" x="0" z="-0.6"/>)";
inline constexpr std::string_view three_in_a_ring = R"(
  <Actor id="ana" x="-0.7" z="0.3" heading="100"/><Actor id="ben" x="0" z="-0.6"/>
  <Actor id="cleo" x="0.7" z="0.3" heading="-100"/>)";
inline constexpr std::string_view six_lines = R"(<Dialogue>
  <Line id="l1" by="ana" to="ben">one two three four five</Line>
  <Line id="l2" by="ben" to="ana">one two three four five</Line>
  <Line id="l3" by="ana" to="ben">one two three four five</Line>
  <Line id="l4" by="ben" to="ana">one two three four five</Line>
  <Line id="l5" by="ana" to="ben">one two three four five</Line>
  <Line id="l6" by="ben" to="ana">one two three four five</Line></Dialogue>)";

inline std::string scene_of(std::string_view cast, std::string_view more,
                            std::string_view lines = six_lines) {
  return fmt::format("<Scene>{}{}{}</Scene>", cast, more, lines);
}

inline Program directed(const std::string& scene) {
  Program program = Stage().program(scene);
  direct(program);
  return program;
}

/// A performance with its camera, measured without the code that placed it.
class Filmed {
 public:
  explicit Filmed(Program program, ImageSize size = {1280, 720}, const CameraChoice& choice = {})
      : performance(std::move(program)), aspect_(aspect_of(size)), framing(performance, choice, aspect_) {}

  Camera camera(double seconds) const { return framing.camera_at(from_seconds(seconds)); }
  double length() const { return to_seconds(performance.program().duration); }

  double time(std::string_view id, Point point) const {
    for (const Actor& actor : performance.program().actors) {
      if (const auto cue = std::ranges::find(actor.cues, id, &Cue::id); cue != actor.cues.end())
        return to_seconds(time_of(*cue, point));
    }
    throw std::out_of_range(std::string(id));
  }

  Vector3 joint(std::size_t actor, double seconds, Joint which) const {
    return frames_of(performance.skeleton(actor), performance.pose_at(actor, from_seconds(seconds)))[which]
        .position;
  }

  /// The middle of the head, or a point that many half-heads above it.
  Vector3 head(std::size_t actor, double seconds, float above = 0) const {
    const Skeleton& skeleton = performance.skeleton(actor);
    const JointFrames frames = frames_of(skeleton, performance.pose_at(actor, from_seconds(seconds)));
    return carried_by(skeleton, Joint::skullbase, frames[Joint::skullbase],
                      skeleton.outline.head_centre + Vector3(0, above * skeleton.outline.head_radii.y(), 0));
  }

  /// From -1 to 1 within the picture.
  Vector2 seen(double seconds, const Vector3& point) const {
    const Camera now = camera(seconds);
    const Vector3 forward = (now.target - now.eye).normalized();
    const Vector3 right = Vector3(-forward.z(), 0, forward.x()).normalized();
    const Vector3 way = point - now.eye;
    const float half = std::max(way.dot(forward), 1e-6F) * std::tan(now.field_of_view / 2);
    return {way.dot(right) / (half * aspect_), way.dot(right.cross(forward)) / half};
  }

  bool holds(double seconds, const Vector3& point) const {
    return seen(seconds, point).cwiseAbs().maxCoeff() < 1;
  }
  bool holds_face(std::size_t actor, double seconds) const {
    return holds(seconds, head(actor, seconds, 1)) && holds(seconds, head(actor, seconds, -1));
  }

  /// The share of the picture's height that a head takes.
  float head_share(std::size_t actor, double seconds) const {
    return (seen(seconds, head(actor, seconds, 1)) - seen(seconds, head(actor, seconds, -1))).y() / 2;
  }

  /// Degrees between where the body faces and the way to the camera.
  float turned_from_camera(std::size_t actor, double seconds) const {
    const Placement place = performance.place_at(actor, from_seconds(seconds));
    return degrees(
        std::abs(wrap_angle(heading_of(on_floor(camera(seconds).eye) - place.position) - place.heading)));
  }

  std::vector<double> cuts() const {
    std::vector<double> times = {0};
    for (int step = 1; step < length() * 50; ++step) {
      const Camera before = camera((step - 1) / 50.0);
      const Camera after = camera(step / 50.0);
      if (before.eye != after.eye || before.target != after.target) times.push_back(step / 50.0);
    }
    times.push_back(length());
    return times;
  }

  /// Calls `visit` with the speaker and the time, five times a second through every line.
  void through_lines(const std::function<void(std::size_t, double)>& visit) const {
    for (std::size_t actor = 0; actor < performance.program().actors.size(); ++actor) {
      for (const Cue& cue : performance.program().actors[actor].cues) {
        if (!std::holds_alternative<SpeechAction>(cue.action)) continue;
        for (Time time = cue.start; time < cue.end; time += from_seconds(0.2)) {
          SCOPED_TRACE(fmt::format("actor {} at {} s, aspect {}", actor, to_seconds(time), aspect_));
          visit(actor, to_seconds(time));
        }
      }
    }
  }

  Performance performance;

 private:
  float aspect_;

 public:
  CameraPlan framing;
};

inline std::string walk_to(std::string_view actor, std::string_view place, std::string_view then = "") {
  const std::string going = tag("WalkingAction", tag("Target", place), R"(id="w")");
  return tag("AML", body(track(going + std::string(then))), fmt::format(R"(body_id="{}")", actor));
}

}  // namespace troupe::testing

#include "runtime/program/program.h"

#include <fmt/core.h>

#include "runtime/base/overloaded.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

std::string describe_target(const Target& target) {
  if (!target.name.empty()) return target.name;
  const std::optional<Vector3>& point = target.point;
  return point ? fmt::format("({:g}, {:g}, {:g})", point->x(), point->y(), point->z()) : "camera";
}

std::string describe_speech(const SpeechAction& speech, const Library& library) {
  if (speech.request) return fmt::format("\"{}\"", excerpt(speech.request->text));
  if (speech.face_clip) return library.clips[*speech.face_clip].file.path.filename();
  return speech.recording ? library.recordings[*speech.recording].file.path.filename() : "visemes";
}

}  // namespace

Skeleton skeleton_of(const Actor& actor, const Library& library) {
  return actor.avatar ? library.avatars[*actor.avatar].skeleton : skeleton_of(actor.appearance);
}

std::string describe(const Cue& cue, const Library& library) {
  if (const GestureAction* gesture = as_gesture(cue.action)) return library.gestures[gesture->gesture].name;
  return std::visit(
      Overloaded{
          [&](const ClipAction& clip) -> std::string {
            return library.clips[clip.clip].file.path.filename();
          },
          [&](const ExpressionAction& face) { return library.expressions[face.expression].name; },
          [&](const SpeechAction& speech) { return describe_speech(speech, library); },
          [](const TouchAction& touch) { return std::string(touch_kind_names[touch.kind]); },
          [](const HandleAction& handle) {
            return fmt::format("{} {}", handling_names[handle.kind], handle.prop);
          },
          [](const UseAction& use) { return fmt::format("{} {}", purpose_names[use.purpose], use.prop); },
          [](const PresenceAction& presence) { return std::string(presence.appears_at ? "enter" : "exit"); },
          [](const SitAction& sit) {
            return std::string(sit.stance == Stance::sit ? "" : stance_names[sit.stance]);
          },
          [&](const MoodAction& mood) { return library.expressions[mood.expression].name; },
          [](const WalkAction& walk) {
            if (walk.goal) return "to " + describe_target(*walk.goal);
            if (walk.points.empty())
              return fmt::format("to face {:.0f} degrees", degrees(walk.heading.value_or(0)));
            // To the centimetre, and never minus zero.
            const Eigen::Vector2f end = (100 * walk.points.back()).array().round() / 100 + 0.0F;
            return fmt::format("to ({:g}, {:g})", end.x(), end.y());
          },
          [](const FaceAction& face) { return describe_target(face.target); },
          [](const PointAction& point) { return describe_target(point.target); },
          [](const GazeAction& gaze) { return describe_target(gaze.target); },
          [](const AttitudeAction& attitude) {
            return fmt::format("immediacy {:g}, relaxation {:g}", attitude.immediacy, attitude.relaxation);
          },
          [](const auto&) { return std::string(); },
      },
      cue.action);
}

}  // namespace troupe

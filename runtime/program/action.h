#pragma once

#include <variant>

#include "runtime/base/file_system.h"
#include "runtime/base/id.h"
#include "runtime/program/gesture.h"
#include "runtime/speech/utterance.h"

namespace troupe {

struct ClipAsset;
struct Expression;
struct Recording;

/// A point in the world, in metres. Absent, it is the camera, which looks on from +Z at eye level.
using Target = std::optional<Eigen::Vector3f>;

struct ClipAction {
  Id<ClipAsset> clip;
  double speed = 1;
  float intensity = 1;
  bool hold = true;  ///< Whether the last pose stays.
};

enum class Hands : std::uint8_t { left, right, both };
inline constexpr EnumNames<Hands, 3> hands_names = {{"left", "right", "both"}};

struct GestureAction {
  Id<Gesture> gesture;
  Hands hands = Hands::right;  ///< Which is the main hand; with both, the left mirrors the right.
  Expressivity manner;
  std::optional<Time> hold;  ///< In place of the gesture's own.
};

/// A gesture whose last stroke pose stays: for its `hold`, or else until the next posture or reset.
struct PostureAction : GestureAction {};

enum class Shape : std::uint8_t { linear, log, exp };
inline constexpr EnumNames<Shape, 3> shape_names = {{"linear", "log", "exp"}};

struct EnvelopePoint {
  Shape shape = Shape::linear;  ///< Of the way here from the point before.
  Time duration{};
  float intensity = 0;
};

struct ExpressionAction {
  Id<Expression> expression;
  std::vector<EnvelopePoint> envelope;  ///< Starts from zero.
};

struct Mark {
  std::string name;
  Time time{};  ///< From the start of the speech.
};

/// A run of a request's text that is spoken in place of what a reader should see.
struct Alias {
  std::size_t offset = 0;  ///< In bytes.
  std::size_t length = 0;
  std::string written;
};

/// The sound is the recording if there is one, or else the request, synthesised.
struct SpeechAction {
  std::optional<SpeechRequest> request;
  std::vector<Alias> aliases;  ///< In order, without overlaps.
  SpeechTiming timing;
  std::vector<Mark> marks;
  std::optional<Id<ClipAsset>> face_clip;
  std::optional<Id<Recording>> recording;
  std::optional<Path> output_fap;  ///< Where a render also writes the lips alone.
  std::optional<Path> output_wav;
};

enum class WalkStyle : std::uint8_t { normal, sad, brisk, run };
inline constexpr EnumNames<WalkStyle, 4> walk_style_names = {{"normal", "sad", "brisk", "run"}};

struct WalkAction {
  std::vector<Eigen::Vector2f> points;  ///< X and Z, in metres.
  WalkStyle style = WalkStyle::normal;
  double speed = 1;
};

struct FaceAction {
  Target target;
  double speed = 1;
};

struct PointAction {
  Target target;
  double speed = 1;
  std::optional<Side> hand;  ///< The nearer one where absent.
  std::optional<Time> hold;
};

struct GazeAction {
  Target target;
  double speed = 1;
  std::optional<Time> hold;
};

/// A stance toward others, on Mehrabian's two scales from 0 to 1.
struct AttitudeAction {
  float immediacy = 0.5F;
  float relaxation = 0.5F;
  Time duration{};
  bool shows_face = true;
  std::vector<Id<Gesture>> adaptors;  ///< Those that it may make; with none, it does not fidget either.
  bool observes = false;
  Target partner;
};

struct SitAction {
  double speed = 1;
  std::optional<float> seat_height;  ///< Metres; where absent, what suits the body.
};

struct StandAction {
  double speed = 1;
};

struct ResetAction {
  double speed = 1;
};

struct WaitAction {
  Time duration{};
};

using Action = std::variant<ClipAction, GestureAction, PostureAction, ExpressionAction, SpeechAction,
                            WalkAction, FaceAction, PointAction, GazeAction, AttitudeAction, SitAction,
                            StandAction, ResetAction, WaitAction>;

/// In the order of `Action`.
inline constexpr std::array<std::string_view, std::variant_size_v<Action>> action_names = {
    "clip",  "gesture", "posture",  "expression", "speech", "walk",  "face",
    "point", "gaze",    "attitude", "sit",        "stand",  "reset", "wait"};

inline std::string_view name_of(const Action& action) { return action_names[action.index()]; }

/// The gesture or posture that an action is, if it is either.
inline const GestureAction* as_gesture(const Action& action) {
  if (const auto* posture = std::get_if<PostureAction>(&action)) return posture;
  return std::get_if<GestureAction>(&action);
}

}  // namespace troupe

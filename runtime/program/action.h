#pragma once

#include <variant>

#include "runtime/base/file_system.h"
#include "runtime/base/id.h"
#include "runtime/program/action_traits.h"
#include "runtime/program/gesture.h"
#include "runtime/program/placement.h"
#include "runtime/speech/utterance.h"

namespace troupe {

struct Actor;
struct ClipAsset;
struct Expression;
struct Recording;

/// What is looked at, pointed at or walked to. With no point it is the camera, which looks on from +Z at eye
/// level.
struct Target {
  /// In the world, in metres. For an actor the scheduler sets it: where the eyes are as the cue starts.
  std::optional<Eigen::Vector3f> point;
  std::optional<Id<Actor>> actor;  ///< Looks and pointing follow an actor who moves.
  std::string name;                ///< Of the actor, prop or place, if it is one.
};

struct ClipAction {
  static constexpr ActionTraits traits{.name = "clip",
                                       .footwork = Footwork::may_step,
                                       .label = CueLabel::detail,
                                       .needs_wide_shot = true,
                                       .changes_held_poses = true,
                                       .names_assets = true};
  Id<ClipAsset> clip;
  double speed = 1;
  float intensity = 1;
  bool hold = true;                ///< Whether the last pose stays.
  std::optional<bool> shows_face;  ///< Where absent, the face goes with the mask's skull. It is never saved.
};

enum class Hands : std::uint8_t { left, right, both };
inline constexpr EnumNames<Hands, 3> hands_names = {{"left", "right", "both"}};

struct GestureAction {
  static constexpr ActionTraits traits{
      .name = "gesture", .label = CueLabel::detail, .has_stroke = true, .names_assets = true};
  Id<Gesture> gesture;
  Hands hands = Hands::right;  ///< Which is the main hand; with both, the left mirrors the right.
  Expressivity manner;
  std::optional<Time> hold;  ///< In place of the gesture's own.
};

/// A gesture whose last stroke pose stays: for its `hold`, or else until the next posture or reset.
struct PostureAction : GestureAction {
  static constexpr ActionTraits traits{.name = "posture",
                                       .label = CueLabel::detail,
                                       .occupies = false,
                                       .has_stroke = true,
                                       .names_assets = true};
};

enum class Shape : std::uint8_t { linear, log, exp };
inline constexpr EnumNames<Shape, 3> shape_names = {{"linear", "log", "exp"}};

struct EnvelopePoint {
  Shape shape = Shape::linear;  ///< Of the way here from the point before.
  Time duration{};
  float intensity = 0;
};

struct ExpressionAction {
  static constexpr ActionTraits traits{.name = "expression",
                                       .label = CueLabel::detail,
                                       .occupies = false,
                                       .draws_attention = false,
                                       .names_assets = true};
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
  static constexpr ActionTraits traits{.name = "speech", .label = CueLabel::detail, .names_assets = true};
  std::optional<SpeechRequest> request;
  std::vector<Alias> aliases;  ///< In order, without overlaps.
  SpeechTiming timing;
  std::vector<Mark> marks;
  std::optional<Id<ClipAsset>> face_clip;
  std::optional<Id<Recording>> recording;
  std::optional<Path> output_fap;  ///< Where a render also writes the lips alone.
  std::optional<Path> output_wav;
  std::vector<Id<Actor>> listeners;  ///< Whom it is said to; with none, everyone.
  std::string act;                   ///< One of Bales's categories, where the author gives it.
  bool is_to_camera = false;         ///< It is said to the viewer, and to nobody on the stage.
};

enum class WalkStyle : std::uint8_t { normal, sad, brisk, run };
inline constexpr EnumNames<WalkStyle, 4> walk_style_names = {{"normal", "sad", "brisk", "run"}};

/// A stop that lets others pass.
struct Halt {
  std::uint32_t after = 0;  ///< How many of the walk's points come before it.
  Time length{};
};

struct WalkAction {
  static constexpr ActionTraits traits{
      .name = "walk", .footwork = Footwork::steps, .label = CueLabel::target, .needs_wide_shot = true};
  std::vector<Eigen::Vector2f> points;  ///< X and Z, in metres.
  WalkStyle style = WalkStyle::normal;
  double speed = 1;
  std::optional<Target> goal;    ///< Where set, the scheduler finds the points.
  std::optional<float> heading;  ///< Radians: how the actor is to face at the end.
  std::optional<Halt> halt;      ///< Found by the scheduler, with the points.
  bool sidles = false;           ///< Likewise: the way is so short that it is stepped sideways or back.
};

struct FaceAction {
  static constexpr ActionTraits traits{
      .name = "face", .footwork = Footwork::steps, .label = CueLabel::target};
  Target target;
  double speed = 1;
};

struct PointAction {
  static constexpr ActionTraits traits{.name = "point",
                                       .footwork = Footwork::may_step,
                                       .label = CueLabel::target,
                                       .needs_wide_shot = true,
                                       .has_stroke = true};
  Target target;
  double speed = 1;
  std::optional<Side> hand;  ///< The nearer one where absent.
  std::optional<Time> hold;
};

struct GazeAction {
  static constexpr ActionTraits traits{
      .name = "gaze", .footwork = Footwork::may_step, .label = CueLabel::target, .draws_attention = false};
  Target target;
  double speed = 1;
  std::optional<Time> hold;
  float head_share = 1;   ///< Of the usual turn of the head; at 0 only the eyes move.
  float trunk_share = 1;  ///< Likewise. Below 1, the feet never turn either.
  Eigen::Vector2f offset = Eigen::Vector2f::Zero();  ///< Radians beside the target: to the left, and down.
};

/// A stance toward others, on Mehrabian's two scales from 0 to 1.
struct AttitudeAction {
  static constexpr ActionTraits traits{.name = "attitude", .draws_attention = false, .names_assets = true};
  float immediacy = 0.5F;
  float relaxation = 0.5F;
  Time duration{};
  bool shows_face = true;
  std::vector<Id<Gesture>> adaptors;  ///< Those that it may make; with none, it does not fidget either.
  bool observes = false;
  Target partner;
};

enum class Stance : std::uint8_t { sit, kneel, lie };
inline constexpr EnumNames<Stance, 3> stance_names = {{"sit", "kneel", "lie"}};

/// Sitting down, kneeling or lying down. The actor stays so until it stands up, or travels.
struct SitAction {
  static constexpr ActionTraits traits{
      .name = "sit", .footwork = Footwork::changes_seat, .needs_wide_shot = true};
  double speed = 1;
  std::optional<float> seat_height;  ///< Metres; where absent, what suits the body.
  std::string seat;                  ///< The place that is sat on; with none, a stool appears.
  Stance stance = Stance::sit;
  float tuck = 0;                  ///< Metres that the sitter then draws the chair in to its table.
  std::optional<Placement> berth;  ///< In the world. With none, one lies back on the floor.
};

enum class TouchKind : std::uint8_t { handshake, high_five, shoulder, give, hug };
inline constexpr EnumNames<TouchKind, 5> touch_kind_names = {
    {"handshake", "high_five", "shoulder", "give", "hug"}};

/// One actor's part in a touch. The partner has a cue of the same times.
struct TouchAction {
  static constexpr ActionTraits traits{.name = "touch", .footwork = Footwork::steps, .has_stroke = true};
  TouchKind kind = TouchKind::handshake;
  Id<Actor> partner;
  bool leads = true;
  Side hand = Side::right;
  double speed = 1;
  std::optional<Time> hold;
  std::string prop;          ///< What is handed over.
  bool is_any_hand = false;  ///< The scheduler may choose `hand`.

  // The scheduler settles the rest.
  WalkAction approach;
  Time approach_length{};                             ///< The longer of the two partners'.
  Eigen::Vector3f meeting = Eigen::Vector3f::Zero();  ///< Where the hands meet, in the world.
  bool stays_seated = false;
};

enum class Handling : std::uint8_t {
  take,
  put,
  open,
  close,
  pull,    ///< Draws a chair out from its table.
  attend,  ///< Goes to a thing that is used where it stands.
};
inline constexpr EnumNames<Handling, 6> handling_names = {{"take", "put", "open", "close", "pull", "attend"}};

/// Goes within reach of a prop, and changes where or how it is.
struct HandleAction {
  static constexpr ActionTraits traits{
      .name = "handle", .footwork = Footwork::steps, .label = CueLabel::detail, .has_stroke = true};
  Handling kind = Handling::take;
  std::string prop;
  std::string onto;  ///< What it is put on: a tabletop, a prop or `floor`. With none, what is nearest.
  Side hand = Side::right;
  bool is_any_hand = true;  ///< The scheduler may choose `hand`.
  bool is_implied = false;  ///< Another action needs it, so it is no mistake if it is done already.
  double speed = 1;

  // The scheduler settles the rest.
  bool is_needless = false;  ///< There is nothing to do, and it takes no time.
  WalkAction approach;
  Time approach_length{};
  Vector3 position = Vector3::Zero();  ///< Of the prop as it is taken, or once it is put down.
  float heading = 0;
  bool is_reversed = false;  ///< How it sits in the hand, as in `PropState`.
};

/// What a prop is for.
enum class Purpose : std::uint8_t { drink, eat, dine, read, write, call, smell, show, type, work, watch };
inline constexpr EnumNames<Purpose, 11> purpose_names = {
    {"drink", "eat", "dine", "read", "write", "call", "smell", "show", "type", "work", "watch"}};

/// Uses a prop that the actor holds, or has gone to.
struct UseAction {
  static constexpr ActionTraits traits{.name = "use", .label = CueLabel::detail, .has_stroke = true};
  std::string prop;
  Purpose purpose = Purpose::show;
  double speed = 1;
  std::optional<Time> hold;  ///< With none, a call lasts until the phone is next handled or used.
};

/// Comes into the scene at a spot, or leaves it. One who is not present is not seen, and is in nobody's way.
struct PresenceAction {
  static constexpr ActionTraits traits{
      .name = "presence", .footwork = Footwork::steps, .label = CueLabel::detail, .draws_attention = false};
  std::optional<Placement> appears_at;  ///< With none, the actor leaves.
};

struct JumpAction {
  static constexpr ActionTraits traits{
      .name = "jump", .footwork = Footwork::steps, .needs_wide_shot = true, .has_stroke = true};
  double speed = 1;
  float height = 1;  ///< A factor of the usual.
};

/// A feeling that lasts until the actor's next one.
struct MoodAction {
  static constexpr ActionTraits traits{.name = "mood",
                                       .label = CueLabel::detail,
                                       .occupies = false,
                                       .draws_attention = false,
                                       .names_assets = true};
  Id<Expression> expression;
  float intensity = 1;
};

struct StandAction {
  static constexpr ActionTraits traits{
      .name = "stand", .footwork = Footwork::changes_seat, .needs_wide_shot = true};
  double speed = 1;
};

struct ResetAction {
  static constexpr ActionTraits traits{.name = "reset", .changes_held_poses = true};
  double speed = 1;
};

struct WaitAction {
  static constexpr ActionTraits traits{.name = "wait", .occupies = false, .draws_attention = false};
  Time duration{};
};

using Action =
    std::variant<ClipAction, GestureAction, PostureAction, ExpressionAction, SpeechAction, WalkAction,
                 FaceAction, PointAction, GazeAction, AttitudeAction, SitAction, StandAction, TouchAction,
                 ResetAction, WaitAction, HandleAction, UseAction, PresenceAction, JumpAction, MoodAction>;

inline const ActionTraits& traits_of(const Action& action) {
  return std::visit([](const auto& each) -> const ActionTraits& { return each.traits; }, action);
}

inline std::string_view name_of(const Action& action) { return traits_of(action).name; }

/// The gesture or posture that an action is, if it is either.
inline const GestureAction* as_gesture(const Action& action) {
  if (const auto* posture = std::get_if<PostureAction>(&action)) return posture;
  return std::get_if<GestureAction>(&action);
}

}  // namespace troupe

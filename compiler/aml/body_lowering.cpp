#include <fmt/core.h>

#include "compiler/aml/lowering.h"
#include "compiler/aml/mask_reading.h"
#include "compiler/aml/prop_actions.h"
#include "compiler/aml/stage_actions.h"
#include "runtime/base/text.h"
#include "runtime/formats/asset_loading.h"

namespace troupe {
namespace {

class BodyActions {
 public:
  BodyActions(Lowering& lowering, SearchPath folders) : lowering_(lowering), folders_(std::move(folders)) {}

  std::optional<Action> read(const XmlElement& element) const {
    const std::string& name = element.name;
    const double speed = speed_of(element);
    if (name == "PredefinedAnimation") return predefined(element);
    if (const std::optional<Action> built_in = built_in_movement(element)) return built_in;
    if (name == "MoodAction") return mood(element);
    if (name == "GestureAction" || name == "PostureAction")
      return gesture(element, element.value("Name"), name == "PostureAction");
    if (name == "WalkingAction") return read_walk(element, lowering_);
    if (name == "AttitudeAction") return attitude(element);
    if (name == "ResettingAction") return ResetAction{speed};
    if (name == "WaitingAction") return WaitAction{element.time("Duration").value_or(Time())};
    if (name == "StandingAction") return StandAction{speed};
    if (name == "SittingAction") {
      const XmlValue* height = element.value("SeatHeight");
      return SitAction{
          speed, height != nullptr ? std::optional(static_cast<float>(height->number())) : std::nullopt};
    }
    Target target;
    if (!lowering_.read_target(element, target)) return std::nullopt;
    if (name == "FacingAction") return FaceAction{target, speed};
    if (name == "GazeAction") return GazeAction{target, speed, element.time("Duration")};
    return PointAction{target, speed, find_name(side_names, element.text_or("Hand")),
                       element.time("Duration")};
  }

 private:
  /// The gestures and postures that leave the feet's place, and so are worked out and not keyed.
  static std::optional<Action> built_in_movement(const XmlElement& element) {
    if (element.name != "GestureAction" && element.name != "PostureAction") return std::nullopt;
    const std::string name = lower_case(element.text_or("Name"));
    if (name == "jump") return JumpAction{speed_of(element), element.number_or("Extent", 1)};
    const std::optional<Stance> stance = name != "sit" ? find_name(stance_names, name) : std::nullopt;
    return stance ? std::optional<Action>(SitAction{.speed = speed_of(element), .stance = *stance})
                  : std::nullopt;
  }

  std::optional<Action> mood(const XmlElement& element) const {
    const XmlValue* name = element.value("Name");
    const auto expression = name != nullptr ? lowering_.assets.expression(*name, folders_) : std::nullopt;
    return expression ? std::optional<Action>(MoodAction{*expression, element.number_or("Intensity", 1)})
                      : std::nullopt;
  }

  std::optional<Id<ClipAsset>> clip_of(const XmlElement& file, const Path& path, const Span& named) const {
    ClipChoices choices{find_name(dialect_names, file.text_or("dialect"))};
    if (const XmlValue* animation = file.value("animation")) choices.animation = animation->text;
    if (const XmlValue* bones = file.value("bones")) {
      choices.bones = lowering_.assets.find(*bones, folders_);
      if (!choices.bones) return std::nullopt;
    }
    return lowering_.assets.clip_at(path, choices, named);
  }

  std::optional<Action> predefined(const XmlElement& element) const {
    const XmlValue* name = element.value("FileName");
    if (name == nullptr) return std::nullopt;
    const bool hold = element.text_or("hold") != "false";
    Path typed = lowering_.assets.search().path_of(name->text);
    const std::string extension = extension_of(typed);
    if (!extension.empty() && extension != ".gesture" && (!is_clip_file(typed) || extension == ".fap")) {
      lowering_.diagnostics.report(
          Code::unknown_language, name->span,
          fmt::format("a body animation is a .bap, .fba, .bvh, glTF, .fbx or .gesture "
                      "file or a library gesture, not a {} file",
                      excerpt(extension)));
      return std::nullopt;
    }
    if (extension.empty()) typed += ".bap";
    if (const auto path = extension != ".gesture"
                              ? lowering_.assets.search().find(typed, folders_, name->span)
                              : std::nullopt) {
      const auto clip = clip_of(*element.child("FileName"), *path, name->span);
      if (!clip) return std::nullopt;
      return ClipAction{*clip, speed_of(element), element.number_or("Intensity", 1), hold};
    }
    std::optional<Action> action = gesture(element, name, false);
    const GestureAction* found = action ? as_gesture(*action) : nullptr;
    if (found != nullptr && hold && lowering_.assets.library().gestures[found->gesture].category == "posture")
      return PostureAction{*found};
    return action;
  }

  std::optional<Action> gesture(const XmlElement& element, const XmlValue* name, bool posture) const {
    const auto found = name != nullptr ? lowering_.assets.gesture(*name, folders_) : std::nullopt;
    if (!found) return std::nullopt;
    GestureAction action{*found,
                         *find_name(hands_names, element.text_or("Hand", "right")),
                         {speed_of(element)},
                         element.time("Duration")};
    Expressivity& manner = action.manner;
    manner.intensity = element.number_or("Intensity", manner.intensity);
    manner.extent = element.number_or("Extent", manner.extent);
    manner.fluidity = element.number_or("Fluidity", manner.fluidity);
    if (const XmlValue* repeats = element.value("Repeats"))
      manner.repeats = static_cast<int>(repeats->number());
    return posture ? Action(PostureAction{action}) : Action(action);
  }

  std::optional<Action> attitude(const XmlElement& element) const {
    AttitudeAction action{element.number_or("Immediacy", 0.5F), element.number_or("Relaxation", 0.5F),
                          element.time("Duration").value_or(Time()), element.text_or("face") != "false"};
    if (action.shows_face) lowering_.assets.need_standard_faces(element.name_span);
    for (const char* name : {"fidget", "rub_neck", "scratch_head", "rub_hands"}) {
      if (element.text_or("adaptors") == "false") break;
      const auto adaptor = lowering_.assets.gesture({name, element.name_span}, folders_);
      if (!adaptor) return std::nullopt;
      action.adaptors.push_back(*adaptor);
    }
    action.observes = std::ranges::any_of(element.children, [](const XmlElement& child) {
      return child.name == "Target" || child.name.ends_with("Coor");
    });
    if (action.observes && !lowering_.read_target(element, action.partner)) return std::nullopt;
    return action;
  }

  Lowering& lowering_;
  SearchPath folders_;
};

}  // namespace

double speed_of(const XmlElement& action) {
  const XmlValue* speed = action.value("Speed");
  if (speed == nullptr || speed->text == "normal") return 1;
  return speed->text == "slow" ? 2.0 / 3 : speed->text == "fast" ? 1.5 : speed->number();
}

void lower_body_action(const XmlElement& action, const SearchPath& folders, Track& track,
                       Lowering& lowering) {
  const bool is_gesture = action.name == "GestureAction" || action.name == "PostureAction";
  const XmlElement* target = action.child("Target");
  const std::string name = is_gesture ? lower_case(action.text_or("Name")) : "";
  if (is_gesture && target != nullptr && name != "lie")
    lowering.diagnostics.report(Code::conflicting_values, target->name_span,
                                "only the posture 'lie' is taken up on something");
  if (action.name == "TouchAction") {
    add_touch(action, track, lowering);
  } else if (target != nullptr && (action.name == "SittingAction" || name == "lie")) {
    add_taking_seat(action, is_gesture ? Stance::lie : Stance::sit, track, lowering);
  } else if (action.name == "EnteringAction" || action.name == "LeavingAction") {
    add_entrance_or_exit(action, track, lowering);
  } else if (is_prop_action(action.name)) {
    add_prop_action(action, track, lowering);
  } else {
    track.add(action, BodyActions(lowering, folders).read(action));
  }
  const std::optional<Time> stay = name == "lie" || name == "kneel" ? action.time("Duration") : std::nullopt;
  if (stay) track.add({.name_span = action.name_span}, StandAction{speed_of(action)}).start.offset = *stay;
}

void lower_abml(const XmlElement& abml, Lowering& lowering) {
  const SearchPath folders = lowering.search_path(abml, abml.child("Settings"), {"BAPLibPath", "BALibPath"});
  for (const XmlElement& element : abml.children_named("BodyAnimationTrack")) {
    const XmlValue* written = element.value("Mask");
    const std::optional<BodyMask> mask =
        written != nullptr ? read_mask(*written, lowering.diagnostics) : std::nullopt;
    Track track(lowering, element.text_or("name"), mask.value_or(BodyMask().set()));
    for (const XmlElement& action : element.children) {
      const std::size_t first = lowering.draft.cues.size();
      if (action.name != "Mask") lower_body_action(action, folders, track, lowering);
      for (DraftCue& added : std::span(lowering.draft.cues).subspan(first)) {
        added.broken |= written != nullptr && !mask;
        if (mask && !added.cue.mask.all()) added.mask_span = written->span;
      }
    }
  }
}

}  // namespace troupe

#pragma once

#include <cstdint>
#include <string_view>

namespace troupe {

/// What an action does with the feet.
enum class Footwork : std::uint8_t {
  none,
  may_step,      ///< It moves them only if it has to, as a look behind does.
  steps,         ///< It walks or turns.
  changes_seat,  ///< It sits down or stands up.
};

/// What best tells a reader which cue this is, in a drawing or a caption.
enum class CueLabel : std::uint8_t {
  kind,    ///< The action's name: "sit".
  target,  ///< The name and what it is aimed at: "point ben".
  detail,  ///< The clip, gesture, expression or words alone: "wave".
};

/// What the scheduler, the directors and the camera know about a kind of action. Each action has its own as
/// `traits`, so that they need not list the kinds.
struct ActionTraits {
  std::string_view name;  ///< As compiled programs and messages give it.
  Footwork footwork = Footwork::none;
  CueLabel label = CueLabel::kind;
  bool occupies = true;             ///< Roles leave the actor's body alone while it is under way.
  bool draws_attention = true;      ///< The camera tries not to miss it.
  bool needs_wide_shot = false;     ///< The camera shows the whole body.
  bool has_stroke = false;          ///< Its `stroke` is a moment of its own, as a gesture's is.
  bool changes_held_poses = false;  ///< It leaves a pose behind it, or clears those that others left.
  bool names_assets = false;        ///< It holds ids into the program's `Library`.

  /// Whether moving the feet is its purpose.
  constexpr bool travels() const { return footwork == Footwork::steps || footwork == Footwork::changes_seat; }
};

}  // namespace troupe

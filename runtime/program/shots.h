#pragma once

#include "runtime/base/interval_index.h"
#include "runtime/program/action.h"

namespace troupe {

/// `automatic` hands the camera back to the coverage of the dialogue.
enum class ShotKind : std::uint8_t { wide, medium, close, two_shot, over_shoulder, free, automatic };
inline constexpr EnumNames<ShotKind, 7> shot_names = {
    {"wide", "medium", "close", "two-shot", "over-the-shoulder", "free", "auto"}};

/// How what a screen shows is seen: as a part of the room, beside its presenter, or filling the picture.
enum class SlideLayout : std::uint8_t { room, beside, full };
inline constexpr EnumNames<SlideLayout, 3> slide_layout_names = {{"room", "beside", "full"}};

struct Shot {
  ShotKind kind = ShotKind::wide;
  Time start{};
  std::optional<Time> end;                 ///< Where absent, it lasts beneath all later shots.
  std::vector<Id<Actor>> on;               ///< With none: everyone in a wide shot, and else whoever speaks.
  std::optional<Id<Actor>> over;           ///< Whose shoulder; where absent, the partner's.
  std::optional<Eigen::Vector3f> from;     ///< Where a free camera stands.
  std::optional<Target> look;              ///< What a free camera has in the middle.
  std::optional<float> field_of_view;      ///< Of a free camera, from top to bottom, in radians.
  std::optional<float> orbit;              ///< Radians round from +Z; where absent, the best side is found.
  Time move{};                             ///< How long the camera takes from the shot before; zero is a cut.
  float zoom = 1;                          ///< How many times larger the picture has grown by the end.
  SlideLayout layout = SlideLayout::room;  ///< With another, it is a free shot whose `look` names a screen.
};

/// The shots that a scene's author asks for. Where none is under way, the camera covers the scene by itself.
struct Shots {
  std::vector<Shot> list;
};

/// A stretch for which one shot is on the screen, or none.
struct ShotRun {
  Interval span;
  std::optional<std::size_t> shot;  ///< A place in the list.
};

/// Divides a performance among its shots. Of those under way, the one that started last is seen; of those
/// that start together, the one that ends first.
std::vector<ShotRun> runs_of(const Shots& shots, Time duration);

}  // namespace troupe

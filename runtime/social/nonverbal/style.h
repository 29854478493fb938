#pragma once

#include <cstdint>
#include <optional>

#include "runtime/base/enum_array.h"

namespace troupe {
enum class WalkStyle : std::uint8_t;
}

namespace troupe::social {

/// Ciolek and Kendon's ways for two to stand, from the most closed to the most open.
enum class Arrangement : std::uint8_t { h, n, v, l, c, i };
inline constexpr std::size_t arrangement_count = 6;
inline constexpr EnumNames<Arrangement, arrangement_count> arrangement_names = {
    {"H", "N", "V", "L", "C", "I"}};

/// How one person differs from the next. Lengths are metres, and a factor of 1 is usual.
struct Style {
  double min_distance = 0.7;
  double max_distance = 2.1;
  double distance = 1;
  double touch = 1;  ///< How readily it touches others.
  double willpower = 1;
  double deviation = 0;  ///< Degrees by which the body turns out of a formation.
  EnumArray<Arrangement, bool, arrangement_count> arrangements = {{true, true, true, true, true, true}};

  double gesture_speed = 1;
  double gesture_extent = 1;
  double gesture_fluidity = 1;
  double gesture_repeats = 1;
  std::optional<WalkStyle> walk;
  double walk_speed = 1;
  double gaze_speed = 1;
  double gaze_duration = 1;
  std::optional<float> aversion;  ///< Degrees by which a look away is turned, on average.

  double turn_cost = 1;
  double haste_cost = 1;
  double slowing_cost = 1;
  double passivity = 0;  ///< Steps of unwillingness to give way.
};

/// How a profile's value meets those of the profiles before it.
enum class Merging : std::uint8_t { replaces, multiplies, adds };

struct StyleNumber {
  const char* name;
  double Style::*field;
  Merging merging;
  double lowest;
  double highest;
};

inline constexpr std::array<StyleNumber, 17> style_numbers = {{
    {"MinDistance", &Style::min_distance, Merging::replaces, 0.55, 4},
    {"MaxDistance", &Style::max_distance, Merging::replaces, 0.55, 4},
    {"Distance", &Style::distance, Merging::multiplies, 0.5, 2},
    {"Touch", &Style::touch, Merging::multiplies, 0, 4},
    {"Willpower", &Style::willpower, Merging::multiplies, 0.01, 100},
    {"Deviation", &Style::deviation, Merging::replaces, 0, 180},
    {"GestureSpeed", &Style::gesture_speed, Merging::multiplies, 0.5, 2},
    {"GestureExtent", &Style::gesture_extent, Merging::multiplies, 0.25, 1.5},
    {"GestureFluidity", &Style::gesture_fluidity, Merging::multiplies, 0, 2},
    {"GestureRepeats", &Style::gesture_repeats, Merging::multiplies, 0.25, 4},
    {"WalkSpeed", &Style::walk_speed, Merging::multiplies, 0.5, 2},
    {"GazeSpeed", &Style::gaze_speed, Merging::multiplies, 0.25, 4},
    {"GazeDuration", &Style::gaze_duration, Merging::multiplies, 0.25, 4},
    {"TurnCost", &Style::turn_cost, Merging::multiplies, 0.1, 10},
    {"HasteCost", &Style::haste_cost, Merging::multiplies, 0.1, 10},
    {"SlowingCost", &Style::slowing_cost, Merging::multiplies, 0.1, 10},
    {"Passivity", &Style::passivity, Merging::adds, -4, 4},
}};

}  // namespace troupe::social

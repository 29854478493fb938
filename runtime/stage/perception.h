#pragma once

#include <set>

#include "runtime/motion/performance.h"

namespace troupe {

enum class Sense : std::uint8_t { sees, near, hears, watched, gesture, touch };
inline constexpr EnumNames<Sense, 6> sense_names = {{"sees", "near", "hears", "watched", "gesture", "touch"}};

/// Something that one actor notices of another.
struct Percept {
  Id<Actor> actor;
  Sense sense;
  Id<Actor> other;
  std::string what;  ///< The zone of distance, the words, or the name of the gesture or the touch.
  Time since{};      ///< Tells one speech or gesture from the next.

  auto operator<=>(const Percept&) const = default;
};

/// All that everyone notices at a moment.
std::set<Percept> percepts_at(const Performance& performance, Time time);

}  // namespace troupe

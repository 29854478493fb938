#pragma once

#include <set>

#include "runtime/motion/performance.h"

namespace troupe {

enum class Sense : std::uint8_t { sees, near, hears, watched, gesture, point, touch };
inline constexpr EnumNames<Sense, 7> sense_names = {
    {"sees", "near", "hears", "watched", "gesture", "point", "touch"}};

/// Something that one actor notices of another.
struct Percept {
  Id<Actor> actor;
  Sense sense;
  Id<Actor> other;
  std::string
      what;      ///< The zone of distance, the words, the target, or the name of the gesture or the touch.
  Time since{};  ///< Tells one speech or gesture from the next.

  auto operator<=>(const Percept&) const = default;
};

/// All that everyone notices at a moment.
std::set<Percept> percepts_at(const Performance& performance, Time time);

/// For the hearing of a speech that was interrupted, the words that had begun by then.
std::optional<std::string> words_before_cut(const Program& program, const Percept& percept);

}  // namespace troupe

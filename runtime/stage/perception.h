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

inline constexpr float earshot = 5;  ///< Metres.

/// The directors whose cues mean something, as an author's do.
inline constexpr std::string_view roles_director = "roles";
inline constexpr std::string_view commands_director = "commands";

inline bool is_deliberate(const Cue& cue) {
  return !is_automatic(cue) || cue.reason.director == roles_director ||
         cue.reason.director == commands_director;
}

bool is_view_clear(const Scenery* scenery, const Vector3& from, const Vector3& to);

/// Of a speech: its text, or as much of it as had begun when it was interrupted.
std::string words_spoken(const Cue& cue);

/// All that everyone notices at a moment.
std::set<Percept> percepts_at(const Performance& performance, Time time);

/// For the hearing of a speech that was interrupted, the words that had begun by then.
std::optional<std::string> words_before_cut(const Program& program, const Percept& percept);

}  // namespace troupe

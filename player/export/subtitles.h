#pragma once

#include <string>
#include <vector>

#include "player/export/reel.h"

namespace troupe {

struct Subtitle {
  Time start{};
  Time end{};
  std::string text;         ///< One line or two, with no markup.
  std::string speaker;      ///< On one line. A lone actor with no name has none.
  bool needs_name = false;  ///< Someone else speaks at the same time, or the talk is a whole group's.

  bool operator==(const Subtitle&) const = default;
};

/// All that is said between two times, in order of start, counted from the first, and in whole milliseconds.
/// One actor's subtitles never overlap.
std::vector<Subtitle> subtitles_of(const Program& program, Time from, Time to);

/// Likewise for the frames of a reel. None runs on into the next scene.
std::vector<Subtitle> subtitles_of(const Reel& reel);

/// For a screen that shows one at a time: while several are due, they stand one under another. Those who
/// speak at once are named.
std::vector<Subtitle> without_overlaps(const std::vector<Subtitle>& subtitles);

}  // namespace troupe

#pragma once

#include <string>
#include <vector>

#include "runtime/program/program.h"

namespace troupe {

struct Subtitle {
  Time start{};
  Time end{};
  std::string text;  ///< One line or two, with no markup.
  std::size_t actor = 0;

  bool operator==(const Subtitle&) const = default;
};

/// All that is said between two times, in order of start, counted from the first, and in whole milliseconds.
/// One actor's subtitles never overlap.
std::vector<Subtitle> subtitles_of(const Program& program, Time from, Time to);

/// For a screen that shows one at a time: while several are due, they stand one under another.
std::vector<Subtitle> without_overlaps(const std::vector<Subtitle>& subtitles);

}  // namespace troupe

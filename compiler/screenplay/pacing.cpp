#include "compiler/screenplay/pacing.h"

#include <fmt/core.h>

#include "compiler/screenplay/characters.h"

namespace troupe::screenplay {
namespace {

/// Lengths are seconds.
struct Pacing {
  double for_each_word = 0.15;  ///< Less than any word takes, so that no action begins before its line.
  double own_line = 1.2;        ///< The most that a speaker's own action overlaps,
  double other_line = 0.4;      ///< that of one who must hear the line first,
  double voice_over = 2;        ///< and any under a voice that nobody hears.
  double out_of_gesture = 0.8;  ///< One sets off while the hands are still coming down.
  const char* errand_speed = "1.3";
};

constexpr Pacing pacing;

bool is_errand(const XmlElement& beat) { return is_among(beat.name, "Give Touch Take Put"); }

bool moves(const XmlElement& beat) {
  return is_errand(beat) || is_among(beat.name, "Walk Stand Sit Exit Open");
}

double overlap_of(const XmlElement& before, const XmlElement& action) {
  const bool is_own = before.text_or("by") == action.text_or("by");
  if (before.name == "Gesture") return is_own && before.value("hand") == nullptr ? pacing.out_of_gesture : 0;
  if (before.name != "Line") return 0;
  return std::min(pacing.for_each_word * static_cast<double>(words_in(before.content.text).size()),
                  is_own                               ? pacing.own_line
                  : before.text_or("by") == "narrator" ? pacing.voice_over
                                                       : pacing.other_line);
}

}  // namespace

void pace(std::vector<XmlElement>& beats) {
  for (std::size_t i = 0; i < beats.size(); ++i) {
    XmlElement& beat = beats[i];
    if (is_errand(beat) && beat.value("speed") == nullptr) beat.set("speed", pacing.errand_speed);
    if (i == 0 || !moves(beat) || beat.value("meanwhile") != nullptr) continue;
    const XmlElement& before = beats[i - 1];
    // One who jumps up does not then stroll over.
    if (before.name == "Stand" && before.text_or("speed") == "fast" &&
        is_among(beat.name, "Touch Give Walk Exit") && beat.value("style") == nullptr)
      beat.set("speed", "fast");
    const double overlap = before.value("meanwhile") == nullptr ? overlap_of(before, beat) : 0;
    if (overlap > 0) beat.set("gap", fmt::format("-{:.2f}s", overlap));
  }
}

}  // namespace troupe::screenplay

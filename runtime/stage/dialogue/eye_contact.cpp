#include "runtime/stage/dialogue/eye_contact.h"

#include <algorithm>
#include <cmath>

namespace troupe::dialogue {
namespace {

constexpr std::size_t levels_tried = 48;

std::vector<ContactRun> runs_above(std::span<const float> wishes, float level, std::size_t shortest) {
  std::vector<ContactRun> runs;
  for (std::size_t first = 0, end = 0; first < wishes.size(); first = end) {
    const bool looks = wishes[first] >= level;
    while (end < wishes.size() && (wishes[end] >= level) == looks) ++end;
    const bool stands = end - first >= shortest || (looks && end == wishes.size());
    const bool settled =
        !runs.empty() &&
        runs.back().length >= (runs.size() == 1 && runs.back().looks ? shortest / 2 : shortest);
    if (runs.empty() || (stands && settled && looks != runs.back().looks)) {
      runs.push_back({first, 0, looks});
    } else if (stands && !settled) {
      runs.back().looks = looks;
    }
    runs.back().length += end - first;
  }
  return runs;
}

}  // namespace

std::vector<ContactRun> share_out_contact(std::span<const float> wishes, float wanted, std::size_t shortest) {
  std::vector<float> levels(wishes.begin(), wishes.end());
  std::ranges::sort(levels);
  levels.push_back(HUGE_VALF);
  std::vector<ContactRun> best;
  float least_error = HUGE_VALF;
  for (std::size_t i = 0; i <= levels_tried; ++i) {
    std::vector<ContactRun> runs = runs_above(wishes, levels[i * wishes.size() / levels_tried], shortest);
    float error = -wanted;
    for (const ContactRun& run : runs) error += run.looks ? static_cast<float>(run.length) : 0;
    if (std::abs(error) >= least_error) continue;
    least_error = std::abs(error);
    best = std::move(runs);
  }
  return best;
}

}  // namespace troupe::dialogue

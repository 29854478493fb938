#include "player/preview/pacer.h"

#include <algorithm>

namespace troupe::preview {

// One slow frame, as at a cut, says nothing of the next.
Time Pacer::expected_cost() const {
  std::array sorted = costs_;
  std::ranges::sort(sorted, std::greater());
  return sorted[noted_ > 1 ? 1 : 0];
}

std::optional<std::int64_t> Pacer::next_frame(Time now, FrameRate rate) {
  const std::int64_t first_in_time = rate.frames_in(now + expected_cost());
  if (last_ > first_in_time) return std::nullopt;
  const std::int64_t frame = last_ == first_in_time ? first_in_time + 1 : first_in_time;
  dropped_ += last_ ? frame - *last_ - 1 : 0;
  last_ = frame;
  return frame;
}

void Pacer::note_cost(Time cost) { costs_[noted_++ % costs_.size()] = cost; }

}  // namespace troupe::preview

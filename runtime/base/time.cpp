#include "runtime/base/time.h"

namespace troupe {
namespace {

__extension__ using WideInteger = __int128;
constexpr WideInteger ticks_per_thousand_seconds = WideInteger{ticks_per_second} * 1000;

}  // namespace

// Rounds down, so that frames_in(time_of(n)) is n even where the rate does not divide the tick.
Time FrameRate::time_of(std::int64_t frame) const {
  return Time(static_cast<std::int64_t>(frame * ticks_per_thousand_seconds / thousandths_));
}

std::int64_t FrameRate::frames_in(Time length) const {
  const WideInteger product = WideInteger{length.count()} * thousandths_;
  return static_cast<std::int64_t>((product + ticks_per_thousand_seconds - 1) / ticks_per_thousand_seconds);
}

}  // namespace troupe

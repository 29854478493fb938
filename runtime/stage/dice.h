#pragma once

#include "runtime/base/interval_index.h"
#include "runtime/base/random.h"

namespace troupe {

/// Draws in turn from the stream of one actor and one kind of choice.
class Dice {
 public:
  explicit Dice(const RandomStream& stream) : stream_(stream) {}

  float roll() { return stream_.uniform(next_++); }
  bool chance(float share) { return roll() < share; }
  float between(float low, float high) { return std::lerp(low, high, roll()); }
  Time between(const Interval& span) { return span.start + scaled(span.end - span.start, roll()); }

 private:
  RandomStream stream_;
  std::int64_t next_ = 0;
};

}  // namespace troupe

#pragma once

#include <chrono>
#include <cmath>
#include <compare>
#include <cstdint>

namespace troupe {

/// A moment or a length, in ticks that every usual frame and sample rate divides.
using Time = std::chrono::duration<std::int64_t, std::ratio<1, 705'600'000>>;

inline constexpr std::int64_t ticks_per_second = Time::period::den;

constexpr Time from_seconds(double seconds) {
  return Time(static_cast<std::int64_t>(seconds * ticks_per_second + (seconds < 0 ? -0.5 : 0.5)));
}
constexpr double to_seconds(Time time) { return static_cast<double>(time.count()) / ticks_per_second; }

/// Seconds in single precision: for short spans, never for a moment of a long performance.
constexpr float short_seconds(Time time) { return static_cast<float>(to_seconds(time)); }

constexpr Time scaled(Time time, double factor) { return from_seconds(to_seconds(time) * factor); }

/// How far `time` is from `start` (0) to `end` (1), clamped. An empty span is a step at `start`.
constexpr float progress(Time time, Time start, Time end) {
  if (time >= end) return 1;
  if (time <= start) return 0;
  return static_cast<float>(to_seconds(time - start) / to_seconds(end - start));
}

/// Frames per second, kept in thousandths so that 29.97 is exact.
class FrameRate {
 public:
  constexpr FrameRate() = default;
  explicit FrameRate(double per_second) : thousandths_(std::llround(per_second * 1000)) {}

  double per_second() const { return static_cast<double>(thousandths_) / 1000; }
  std::int64_t thousandths() const { return thousandths_; }

  /// When frame `frame` is shown: frame / rate.
  Time time_of(std::int64_t frame) const;

  /// How many frames a performance of this length has: ceil(length × rate).
  std::int64_t frames_in(Time length) const;

  auto operator<=>(const FrameRate&) const = default;

 private:
  std::int64_t thousandths_ = 25'000;
};

}  // namespace troupe

#include "player/preview/playhead.h"

#include <algorithm>

namespace troupe::preview {
namespace {

using std::chrono::milliseconds;

/// A sound device tells its progress in blocks of about half this.
constexpr Time sound_slack = milliseconds(20);
constexpr Time live_slack = milliseconds(200);

}  // namespace

std::int64_t Playhead::frame() const { return rate_.frames_in(position_ + Time(1)) - 1; }

Time Playhead::last_frame_time() const {
  return length_ == Time::max() ? length_
                                : rate_.time_of(std::max<std::int64_t>(rate_.frames_in(length_) - 1, 0));
}

void Playhead::fit(Time length, FrameRate rate) {
  length_ = length;
  rate_ = rate;
  if (position_ >= length_) seek(length_);
}

void Playhead::play() {
  if (is_playing_) return;
  if (position_ >= last_frame_time()) position_ = Time();
  is_playing_ = true;
  ++run_;
}

void Playhead::pause() {
  if (!is_playing_) return;
  is_playing_ = false;
  seek(rate_.time_of(frame()));
}

void Playhead::seek(Time time) {
  position_ = std::clamp(time, Time(), last_frame_time());
  ++run_;
}

void Playhead::step(std::int64_t frames) {
  is_playing_ = false;
  seek(rate_.time_of(std::max<std::int64_t>(frame() + frames, 0)));
}

void Playhead::advance(Time elapsed, std::optional<Time> heard) {
  if (!is_playing_) return;
  const Time next = position_ + elapsed;
  position_ = heard ? std::max(position_, std::clamp(next, *heard, *heard + sound_slack)) : next;
  if (position_ < length_) return;
  ++laps_;
  is_playing_ = loops && length_ > Time();
  seek(loops ? Time() : length_);
}

void Playhead::follow(Time live, Time elapsed) {
  live_silence_ = live == last_live_ ? live_silence_ + elapsed : Time();
  last_live_ = live;
  const Time slack = live_slack + rate_.time_of(1);
  const bool runs = live_silence_ < slack;
  if (runs == is_playing_ && std::chrono::abs(position_ - live) <= (runs ? slack : Time())) return;
  is_playing_ = runs;
  seek(live);
}

}  // namespace troupe::preview

#pragma once

#include <optional>

#include "runtime/base/time.h"

namespace troupe::preview {

/// Where in a performance the player is. It keeps to the sound where there is any, and else to real time.
class Playhead {
 public:
  Time position() const { return position_; }
  bool is_playing() const { return is_playing_; }

  /// Goes up whenever the position jumps, or starts or stops moving.
  std::uint64_t run() const { return run_; }

  /// How often it has played to the end.
  std::uint64_t laps() const { return laps_; }

  /// The frame that the position lies in.
  std::int64_t frame() const;

  /// Keeps the position, as far as the new length allows.
  void fit(Time length, FrameRate rate);

  /// At the end, it starts again.
  void play();
  void pause();
  void seek(Time time);

  /// Pauses on the frame that is so many away.
  void step(std::int64_t frames);

  /// `heard` is the moment that the loudspeaker has reached, if it is playing this run.
  void advance(Time elapsed, std::optional<Time> heard);

  /// Keeps to a live stage, whose clock may run, stop or leap.
  void follow(Time live, Time elapsed);

  bool loops = false;

 private:
  Time last_frame_time() const;

  Time length_ = Time::max();
  FrameRate rate_;
  Time position_{};
  bool is_playing_ = false;
  std::uint64_t run_ = 0;
  std::uint64_t laps_ = 0;
  Time last_live_{};
  Time live_silence_ = std::chrono::hours(1);  ///< Since the live clock last moved.
};

}  // namespace troupe::preview

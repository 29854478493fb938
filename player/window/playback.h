#pragma once

#include <deque>

#include "player/preview/pacer.h"
#include "player/preview/playhead.h"
#include "player/preview/show.h"
#include "player/window/frame_drawer.h"
#include "player/window/sound_output.h"

namespace troupe::window {

/// Keeps picture and sound in step. The sound is the clock, and the picture gives way.
class Playback {
 public:
  /// With no `sound`, it plays silently.
  explicit Playback(SoundOutput* sound) : sound_(sound) {}

  /// Lets time pass. Returns whether there is a new picture.
  Result<bool> update(const preview::ShowState& state, const ViewSettings& view_settings, Time elapsed);

  /// The frame that is on the screen. Null until the first is drawn.
  const DrawnFrame* drawn_frame() const { return shown_ ? &*shown_ : nullptr; }

  /// How many frames were shown and dropped, and how late they came.
  std::string report() const;

  preview::Playhead head;
  bool is_mute = false;
  bool is_held = false;  ///< While the user drags the playhead.

 private:
  void sound_out(const std::shared_ptr<const preview::Playable>& playable, bool is_moving);
  bool show_due(bool is_moving);
  void order_next(const preview::ShowState& state, const ViewSettings& view_settings, bool is_moving);

  SoundOutput* sound_;
  std::shared_ptr<const preview::Playable> sounding_;
  std::uint64_t sounding_run_ = 0;
  preview::Pacer pacer_;
  FrameDrawer frame_drawer_;
  FrameRequest ordered_;
  std::deque<DrawnFrame> ready_;
  std::optional<DrawnFrame> shown_;
  std::array<std::int64_t, 1000> delays_{};  ///< How many frames came each number of milliseconds late.
};

}  // namespace troupe::window

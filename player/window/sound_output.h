#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "player/preview/playable.h"
#include "runtime/sound/soundtrack.h"

namespace troupe::window {

/// The loudspeaker. A thread of its own mixes ahead, so a slow picture never breaks the sound.
class SoundOutput {
 public:
  /// Null where there is no sound device.
  static std::unique_ptr<SoundOutput> open();
  SoundOutput(const SoundOutput&) = delete;
  SoundOutput& operator=(const SoundOutput&) = delete;
  ~SoundOutput();

  void play(std::vector<PlacedSound> sounds, Time from);
  void stop();

  /// The moment that it has reached; nothing while it is stopped.
  std::optional<Time> heard() const;

  /// Why a sound could not be loaded. It plays on in silence.
  std::optional<Error> take_failure();

 private:
  SoundOutput(std::uint32_t device, std::int64_t block);
  void feed();

  std::uint32_t device_;
  std::int64_t block_;  ///< Samples that the device takes at once.
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::shared_ptr<Soundtrack> track_;
  Time from_{};
  std::int64_t queued_ = 0;  ///< Samples, since `from_`.
  std::optional<Error> failure_;
  bool is_closing_ = false;
  std::thread feeder_;
};

}  // namespace troupe::window

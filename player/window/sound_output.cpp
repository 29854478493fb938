#include "player/window/sound_output.h"

#include <SDL.h>

#include "player/window/quiet.h"

namespace troupe::window {
namespace {

/// Longer than a natural voice takes to synthesise a line.
constexpr std::int64_t samples_ahead = std::int64_t{10} * soundtrack_rate;
constexpr std::size_t samples_at_once = 4096;

}  // namespace

std::unique_ptr<SoundOutput> SoundOutput::open() {
  const QuietDrivers quiet;
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return nullptr;
  const SDL_AudioSpec wanted{.freq = soundtrack_rate, .format = AUDIO_F32SYS, .channels = 1, .samples = 512};
  const SDL_AudioDeviceID device = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  return device == 0 ? nullptr : std::unique_ptr<SoundOutput>(new SoundOutput(device, wanted.samples));
}

SoundOutput::SoundOutput(std::uint32_t device, std::int64_t block)
    : device_(device), block_(block), feeder_([this] { feed(); }) {
  SDL_PauseAudioDevice(device_, 0);
}

SoundOutput::~SoundOutput() {
  std::unique_lock lock(mutex_);
  is_closing_ = true;
  lock.unlock();
  changed_.notify_one();
  feeder_.join();
  SDL_CloseAudioDevice(device_);
}

void SoundOutput::play(std::vector<PlacedSound> sounds, Time from) {
  const std::scoped_lock lock(mutex_);
  SDL_ClearQueuedAudio(device_);
  track_ = std::make_shared<Soundtrack>(std::move(sounds));
  from_ = from;
  queued_ = 0;
  changed_.notify_one();
}

void SoundOutput::stop() {
  const std::scoped_lock lock(mutex_);
  SDL_ClearQueuedAudio(device_);
  track_.reset();
}

std::optional<Time> SoundOutput::heard() const {
  const std::scoped_lock lock(mutex_);
  if (!track_) return std::nullopt;
  const auto waiting = static_cast<std::int64_t>(SDL_GetQueuedAudioSize(device_) / sizeof(float));
  return from_ +
         Time(ticks_per_second / soundtrack_rate) * std::max<std::int64_t>(queued_ - waiting - block_, 0);
}

std::optional<Error> SoundOutput::take_failure() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(failure_, std::nullopt);
}

void SoundOutput::feed() {
  std::vector<float> samples(samples_at_once);
  std::unique_lock lock(mutex_);
  while (!is_closing_) {
    if (!track_ || SDL_GetQueuedAudioSize(device_) > samples_ahead * sizeof(float)) {
      changed_.wait_for(lock, std::chrono::milliseconds(50));
      continue;
    }
    const std::shared_ptr<Soundtrack> track = track_;
    const std::int64_t first = sample_at(from_) + queued_;
    lock.unlock();
    const Result<> read = track->read(first, samples);
    lock.lock();
    if (track != track_) continue;
    if (!read) {
      failure_ = read.error();
      track_ = std::make_shared<Soundtrack>(std::vector<PlacedSound>());
      continue;
    }
    SDL_QueueAudio(device_, samples.data(), static_cast<Uint32>(samples.size() * sizeof(float)));
    queued_ += std::ssize(samples);
  }
}

}  // namespace troupe::window

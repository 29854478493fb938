#include "runtime/sound/downmix.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>

#include "runtime/sound/resampling.h"
#include "runtime/sound/soundtrack.h"

namespace troupe {
namespace {

/// A recording is held whole, and a small compressed file can stand for a very long one.
struct RecordingLimits {
  static constexpr int minutes = 30;  ///< Fewer, at a rate above the soundtrack's.
  static constexpr std::size_t parts = 1000;
  static constexpr int lowest_rate = 1'000;
  static constexpr int highest_rate = 768'000;
  static constexpr float greatest_sample = 32'768;  ///< Some float files are scaled as 16-bit ones.
};

/// A miswired cable inverts a channel, which then cancels the others and leaves only noise.
struct Inversion {
  static constexpr double correlation = -0.5;  ///< Below this, a channel is taken to be inverted.
  static constexpr double memory_frames = 100'000;
};

}  // namespace

Result<> Downmix::add(std::span<const float> block, int channels, int rate) {
  if (rate < RecordingLimits::lowest_rate || rate > RecordingLimits::highest_rate) {
    return Error{fmt::format("the recording has {} samples/s; the limits are {} and {}", rate,
                             RecordingLimits::lowest_rate, RecordingLimits::highest_rate)};
  }
  const std::size_t frames = block.size() / static_cast<std::size_t>(channels);
  highest_rate_ = std::max(highest_rate_, rate);
  seconds_ += static_cast<double>(frames) / rate;
  const double most_minutes =
      RecordingLimits::minutes * std::min(double{soundtrack_rate} / highest_rate_, 1.0);
  if (seconds_ > 60 * most_minutes + 1e-6) {
    return Error{fmt::format("the recording is past the limit of {} minutes at {} samples/s; divide it",
                             static_cast<int>(most_minutes), highest_rate_)};
  }
  if (!std::ranges::all_of(block,
                           [](float sample) { return std::abs(sample) <= RecordingLimits::greatest_sample; }))
    return Error{"the recording is damaged: it holds samples that are not numbers or are far out of range"};
  if (parts_.empty() || parts_.back().rate != rate) parts_.push_back({.rate = rate});
  if (parts_.size() > RecordingLimits::parts)
    return Error{"the recording is past the limit of 1,000 changes of its rate"};
  std::vector<float>& samples = parts_.back().samples;
  samples.resize(samples.size() + frames);
  const std::span<float> sum = std::span(samples).last(frames);
  polarities_.resize(static_cast<std::size_t>(channels));
  for (std::size_t channel = 0; channel < polarities_.size(); ++channel) add_channel(block, channel, sum);
  for (float& sample : sum) sample /= static_cast<float>(channels);
  if (kept_ == Channels::stereo && channels == 2) {
    std::vector<float>& side = parts_.back().side;
    side.resize(samples.size() - frames);
    for (std::size_t frame = 0; frame < frames; ++frame) side.push_back(block[2 * frame] - sum[frame]);
  }
  return {};
}

void Downmix::add_channel(std::span<const float> block, std::size_t channel, std::span<float> sum) {
  Polarity& polarity = polarities_[channel];
  const auto sample_of = [&](std::size_t frame) { return block[frame * polarities_.size() + channel]; };
  const double kept = std::exp(-static_cast<double>(sum.size()) / Inversion::memory_frames);
  for (double* total : {&polarity.product, &polarity.own_power, &polarity.others_power}) *total *= kept;
  for (std::size_t frame = 0; channel > 0 && frame < sum.size(); ++frame) {
    polarity.product += sample_of(frame) * sum[frame];
    polarity.own_power += sample_of(frame) * sample_of(frame);
    polarity.others_power += sum[frame] * sum[frame];
  }
  // Between the two thresholds the sign stays as it is, so that it cannot flutter.
  if (polarity.product < Inversion::correlation * std::sqrt(polarity.own_power * polarity.others_power))
    polarity.sign = -1;
  if (polarity.product > 0) polarity.sign = 1;
  for (std::size_t frame = 0; frame < sum.size(); ++frame) sum[frame] += polarity.sign * sample_of(frame);
}

Result<Sound> Downmix::finish() {
  if (seconds_ == 0) return Error{"the recording holds no samples"};
  Sound sound{.rate = highest_rate_};
  if (parts_.size() == 1 && parts_.front().side.size() == parts_.front().samples.size())
    sound.side = std::move(parts_.front().side);
  for (Sound& part : parts_) {
    Result<std::vector<float>> samples =
        part.rate == sound.rate ? std::move(part.samples) : resampled(part, sound.rate);
    if (!samples) return samples.error();
    if (sound.samples.empty()) {
      sound.samples = std::move(*samples);
    } else {
      sound.samples.insert(sound.samples.end(), samples->begin(), samples->end());
    }
  }
  float peak = 1;
  for (const float sample : sound.samples) peak = std::max(peak, std::abs(sample));
  for (float& sample : sound.samples) sample /= peak;
  for (float& sample : sound.side) sample /= peak;
  return sound;
}

}  // namespace troupe

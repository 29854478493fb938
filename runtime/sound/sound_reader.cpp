#include <fmt/core.h>
#include <sndfile.h>
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>

#include "runtime/sound/sound_file.h"

namespace troupe {
namespace {

/// A recording is held whole, and a small compressed file can stand for a very long one.
struct RecordingLimits {
  static constexpr std::size_t minutes = 30;
  static constexpr std::size_t samples = minutes * 60 * soundtrack_rate;
  static constexpr int lowest_rate = 1'000;
  static constexpr int highest_rate = 768'000;
  static constexpr float greatest_sample = 32'768;  ///< Some float files are scaled as 16-bit ones.
};

/// Bytes in memory, as a file for libsndfile.
struct MemoryFile {
  std::string_view bytes;
  sf_count_t position = 0;

  static MemoryFile& of(void* file) { return *static_cast<MemoryFile*>(file); }
  static sf_count_t length(void* file) { return std::ssize(of(file).bytes); }
  static sf_count_t tell(void* file) { return of(file).position; }

  static sf_count_t seek(sf_count_t offset, int whence, void* file) {
    sf_count_t target = 0;
    if (whence != SEEK_SET) target = whence == SEEK_CUR ? tell(file) : length(file);
    if (__builtin_add_overflow(target, offset, &target) || target < 0) return -1;
    return of(file).position = target;
  }

  static sf_count_t read(void* into, sf_count_t count, void* file) {
    if (count <= 0 || tell(file) >= length(file)) return 0;
    const auto copied = static_cast<sf_count_t>(of(file).bytes.copy(
        static_cast<char*>(into), static_cast<std::size_t>(count), static_cast<std::size_t>(tell(file))));
    of(file).position += copied;
    return copied;
  }
};

Result<Sound> read_as_mono(SNDFILE* file, const SF_INFO& info) {
  constexpr sf_count_t block_frames = 1024;
  const auto channels = static_cast<std::size_t>(info.channels);
  const std::size_t per_minute = std::size_t{60} * static_cast<std::size_t>(info.samplerate);
  const std::size_t most = std::min(RecordingLimits::samples, RecordingLimits::minutes * per_minute);
  Sound sound{.rate = info.samplerate};
  std::vector<float> block(block_frames * channels);
  float peak = 1;
  // The header's count of frames may be wrong, so only what is really there is kept.
  for (sf_count_t frames = 0; (frames = sf_readf_float(file, block.data(), block_frames)) > 0;) {
    if (sound.samples.size() + static_cast<std::size_t>(frames) > most) {
      return Error{fmt::format("the recording is past the limit of {} minutes at {} samples/s; divide it",
                               most / per_minute, info.samplerate)};
    }
    for (std::size_t frame = 0; frame < static_cast<std::size_t>(frames); ++frame) {
      float sum = 0;
      for (const float sample : std::span(block).subspan(frame * channels, channels)) sum += sample;
      const float mean = sum / static_cast<float>(channels);
      if (std::isnan(mean) || std::abs(mean) > RecordingLimits::greatest_sample) {
        return Error{
            "the recording is damaged: it holds samples that are not numbers or are far out of range"};
      }
      peak = std::max(peak, std::abs(mean));
      sound.samples.push_back(mean);
    }
  }
  if (sf_error(file) != SF_ERR_NO_ERROR)
    return Error{"the recording is damaged: it cannot be decoded to its end"};
  if (sound.samples.empty()) return Error{"the recording holds no samples"};
  for (float& sample : sound.samples) sample /= peak;
  return sound;
}

}  // namespace

Result<Sound> read_sound(std::string_view bytes) {
  if (bytes.empty()) return Error{"the recording is an empty file"};
  MemoryFile memory{bytes};
  SF_VIRTUAL_IO calls{.get_filelen = MemoryFile::length,
                      .seek = MemoryFile::seek,
                      .read = MemoryFile::read,
                      .tell = MemoryFile::tell};
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, decltype(&sf_close)> file(sf_open_virtual(&calls, SFM_READ, &info, &memory),
                                                           sf_close);
  if (!file) return Error{"the file is not a recording that can be read; use WAV, FLAC, Ogg, MP3 or AIFF"};
  if (info.samplerate < RecordingLimits::lowest_rate || info.samplerate > RecordingLimits::highest_rate) {
    return Error{fmt::format("the recording has {} samples/s; the limits are {} and {}", info.samplerate,
                             RecordingLimits::lowest_rate, RecordingLimits::highest_rate)};
  }
  return read_as_mono(file.get(), info);
}

}  // namespace troupe

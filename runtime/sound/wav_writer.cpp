#include <algorithm>
#include <cmath>
#include <limits>

#include "runtime/sound/sound_file.h"

namespace troupe {
namespace {

constexpr std::uint64_t wav_sample_bytes = 2;

void put_little_endian(std::string& bytes, std::uint64_t number, int byte_count) {
  for (int i = 0; i < byte_count; ++i) bytes += static_cast<char>(number >> (8 * i));
}

}  // namespace

std::string wav_header(std::uint64_t sample_count, Channels channels) {
  constexpr std::uint64_t plain_chunks = 36;
  constexpr std::uint64_t sizes_chunk = 36;
  constexpr std::uint64_t see_sizes_chunk = std::numeric_limits<std::uint32_t>::max();
  const std::uint64_t frame_bytes = count_of(channels) * wav_sample_bytes;
  const std::uint64_t data_bytes = sample_count * frame_bytes;
  const bool large = plain_chunks + data_bytes >= see_sizes_chunk;
  std::string header = large ? "RF64" : "RIFF";
  put_little_endian(header, large ? see_sizes_chunk : plain_chunks + data_bytes, 4);
  header += "WAVE";
  if (large) {
    header += "ds64";
    put_little_endian(header, sizes_chunk - 8, 4);
    put_little_endian(header, plain_chunks + sizes_chunk + data_bytes, 8);
    put_little_endian(header, data_bytes, 8);
    put_little_endian(header, sample_count, 8);
    put_little_endian(header, 0, 4);  // No other chunk is large.
  }
  header += "fmt ";
  put_little_endian(header, 16, 4);
  put_little_endian(header, 1, 2);  // Integer samples.
  put_little_endian(header, count_of(channels), 2);
  put_little_endian(header, soundtrack_rate, 4);
  put_little_endian(header, soundtrack_rate * frame_bytes, 4);
  put_little_endian(header, frame_bytes, 2);
  put_little_endian(header, 8 * wav_sample_bytes, 2);
  header += "data";
  put_little_endian(header, large ? see_sizes_chunk : data_bytes, 4);
  return header;
}

std::string pcm_of(std::span<const float> samples) {
  std::string bytes;
  for (const float sample : samples)
    put_little_endian(bytes, static_cast<std::uint64_t>(std::lrint(sample * 32767)), wav_sample_bytes);
  return bytes;
}

Result<> write_wav(Soundtrack& soundtrack, Time from, Time to, OutputFile& file) {
  const std::int64_t first = sample_at(from);
  const std::int64_t last = std::max(first, sample_at(to));
  file.write(wav_header(static_cast<std::uint64_t>(last - first), soundtrack.channels()));
  std::vector<float> samples;
  for (std::int64_t next = first; next < last && file.status(); next += soundtrack_rate) {
    samples.resize(count_of(soundtrack.channels()) *
                   static_cast<std::size_t>(std::min<std::int64_t>(last - next, soundtrack_rate)));
    if (Result<> mixed = soundtrack.read(next, samples); !mixed) return mixed;
    file.write(pcm_of(samples));
  }
  return file.status();
}

}  // namespace troupe

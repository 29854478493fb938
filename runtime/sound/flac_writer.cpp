#include <sndfile.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runtime/base/descriptors.h"
#include "runtime/sound/sound_file.h"

namespace troupe {

Result<std::string> flac_of(Soundtrack& soundtrack, Time from, Time to) {
  const Descriptor memory(memfd_create("flac", MFD_CLOEXEC));
  const std::size_t channels = count_of(soundtrack.channels());
  SF_INFO info{.samplerate = soundtrack_rate,
               .channels = static_cast<int>(channels),
               .format = SF_FORMAT_FLAC | SF_FORMAT_PCM_16};
  std::unique_ptr<SNDFILE, decltype(&sf_close)> encoder(
      sf_open_fd(memory.number(), SFM_WRITE, &info, SF_FALSE), sf_close);
  if (!encoder) return machine_error(std::string("cannot encode the sound: ") + sf_strerror(nullptr));
  std::vector<float> samples;
  for (std::int64_t next = sample_at(from); next < sample_at(to); next += soundtrack_rate) {
    const std::int64_t count = std::min<std::int64_t>(sample_at(to) - next, soundtrack_rate);
    samples.resize(channels * static_cast<std::size_t>(count));
    if (Result<> mixed = soundtrack.read(next, samples); !mixed) return mixed.error();
    if (sf_writef_float(encoder.get(), samples.data(), count) != count)
      return system_error("encode the sound");
  }
  encoder.reset();
  std::string bytes(static_cast<std::size_t>(lseek(memory.number(), 0, SEEK_END)), '\0');
  if (pread(memory.number(), bytes.data(), bytes.size(), 0) != std::ssize(bytes))
    return system_error("encode the sound");
  return bytes;
}

}  // namespace troupe

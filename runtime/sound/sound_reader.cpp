#include <sndfile.h>
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>

#include "runtime/sound/mp3_reader.h"
#include "runtime/sound/ogg_streams.h"
#include "runtime/sound/sound_file.h"

namespace troupe {
namespace {

const Error no_recording{
    "the file is not a recording that can be read; use WAV, FLAC, Ogg Vorbis, Opus, MP3 or AIFF"};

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

Result<> read_by_sndfile(std::string_view bytes, Downmix& mix) {
  MemoryFile memory{bytes};
  SF_VIRTUAL_IO calls{.get_filelen = MemoryFile::length,
                      .seek = MemoryFile::seek,
                      .read = MemoryFile::read,
                      .tell = MemoryFile::tell};
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, decltype(&sf_close)> file(sf_open_virtual(&calls, SFM_READ, &info, &memory),
                                                           sf_close);
  if (!file) return no_recording;
  constexpr sf_count_t block_frames = 1024;
  std::vector<float> block(static_cast<std::size_t>(block_frames * info.channels));
  // The header's count of frames may be wrong, so only what is really there is kept.
  for (sf_count_t frames = 0; (frames = sf_readf_float(file.get(), block.data(), block_frames)) > 0;) {
    const std::span filled = std::span(block).first(static_cast<std::size_t>(frames * info.channels));
    if (Result<> added = mix.add(filled, info.channels, info.samplerate); !added) return added;
  }
  if (sf_error(file.get()) != SF_ERR_NO_ERROR)
    return Error{"the recording is damaged: it cannot be decoded to its end"};
  return {};
}

Result<> read_ogg(std::string_view bytes, Downmix& mix) {
  Result<> read = no_recording;
  for (const std::string& sound : ogg_sounds(bytes)) {
    if (read = read_by_sndfile(sound, mix); !read) break;
  }
  return read;
}

}  // namespace

Result<Sound> read_sound(std::string_view bytes, Channels kept) {
  if (bytes.empty()) return Error{"the recording is an empty file"};
  Downmix mix(kept);
  const Result<> read = bytes.starts_with("OggS") ? read_ogg(bytes, mix)
                        : is_mp3(bytes)           ? read_mp3(bytes, mix)
                                                  : read_by_sndfile(bytes, mix);
  return read ? mix.finish() : read.error();
}

}  // namespace troupe

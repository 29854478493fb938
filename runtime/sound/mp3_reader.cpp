#include "runtime/sound/mp3_reader.h"

#include <mpg123.h>
#include <memory>

namespace troupe {
namespace {

using Mp3Decoder = std::unique_ptr<mpg123_handle, decltype(&mpg123_delete)>;

Mp3Decoder decoder_of(std::string_view bytes) {
  Mp3Decoder decoder(mpg123_new(nullptr, nullptr), mpg123_delete);
  if (!decoder) throw std::bad_alloc();
  mpg123_param(decoder.get(), MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_SKIP_ID3V2, 0);
  mpg123_param(decoder.get(), MPG123_RESYNC_LIMIT, -1, 0);
  mpg123_open_feed(decoder.get());
  mpg123_feed(decoder.get(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  return decoder;
}

std::string_view after_id3_tags(std::string_view bytes) {
  constexpr std::size_t header_bytes = 10;
  while (bytes.starts_with("ID3") && bytes.size() >= header_bytes) {
    std::size_t length = 0;
    for (const char digit : bytes.substr(6, 4))
      length = length << 7 | (static_cast<unsigned char>(digit) & 0x7fU);
    bytes.remove_prefix(std::min(header_bytes + length, bytes.size()));
  }
  return bytes;
}

}  // namespace

bool is_mp3(std::string_view bytes) {
  // Any bytes may hold a frame's header by chance, but not many frames that follow each other.
  constexpr int enough_frames = 8;
  constexpr std::size_t most_junk = 4096;
  bytes = after_id3_tags(bytes);
  bytes.remove_prefix(std::min(bytes.find_first_not_of('\0'), bytes.size()));
  const Mp3Decoder decoder = decoder_of(bytes.substr(0, 16 * most_junk));
  std::size_t end = 0;
  int frames = 0;
  for (; frames < enough_frames && end < bytes.size(); ++frames) {
    const int status = mpg123_framebyframe_next(decoder.get());
    mpg123_frameinfo frame{};
    if ((status != MPG123_OK && status != MPG123_NEW_FORMAT) ||
        mpg123_info(decoder.get(), &frame) != MPG123_OK)
      return false;
    const auto begin = static_cast<std::size_t>(mpg123_framepos(decoder.get()));
    if (frames == 0 ? begin > most_junk : begin != end) return false;
    end = begin + static_cast<std::size_t>(frame.framesize);
  }
  return frames > 1;
}

Result<> read_mp3(std::string_view bytes, Downmix& mix) {
  const Mp3Decoder decoder = decoder_of(bytes);
  std::vector<float> block(4096);
  for (int status = MPG123_OK; status != MPG123_NEED_MORE && status != MPG123_DONE;) {
    long rate = 0;
    int channels = 0;
    // A read stops at a change of format, and gives only what came before it.
    mpg123_getformat(decoder.get(), &rate, &channels, nullptr);
    std::size_t filled = 0;
    status = mpg123_read(decoder.get(), block.data(), block.size() * sizeof(float), &filled);
    if (status != MPG123_OK && status != MPG123_NEW_FORMAT && status != MPG123_NEED_MORE &&
        status != MPG123_DONE)
      return Error{"the recording is damaged: it cannot be decoded to its end"};
    if (filled == 0 || channels == 0) continue;
    if (Result<> added =
            mix.add(std::span(block).first(filled / sizeof(float)), channels, static_cast<int>(rate));
        !added)
      return added;
  }
  return {};
}

}  // namespace troupe

#include "player/video/lzw.h"

#include <algorithm>
#include <bit>
#include <vector>

namespace troupe {
namespace {

constexpr unsigned index_bits = 8;
constexpr unsigned clear_code = 1U << index_bits;
constexpr unsigned end_code = clear_code + 1;
constexpr unsigned code_limit = 4096;

class LzwCoder {
 public:
  LzwCoder() { put(clear_code); }

  /// The code of the run `code` followed by `index`, or 0.
  unsigned longer(unsigned code, std::uint8_t index) const { return longer_[code << index_bits | index]; }

  /// Writes a run that `index` does not continue, and gives that longer run the next code.
  void end_run(unsigned code, std::uint8_t index) {
    put(code);
    if (next_code() < code_limit) {
      longer_[code << index_bits | index] = static_cast<std::uint16_t>(next_code());
      entries_.push_back(code << index_bits | index);
      return;
    }
    put(clear_code);
    for (const unsigned entry : entries_) longer_[entry] = 0;
    entries_.clear();
  }

  std::string finish(unsigned code) {
    put(code);
    if (next_code() < code_limit) entries_.push_back(0);  // A decoder adds an entry here too.
    put(end_code);
    if (held_bits_ > 0) bytes_ += static_cast<char>(held_);
    return std::move(bytes_);
  }

 private:
  unsigned next_code() const { return end_code + 1 + static_cast<unsigned>(entries_.size()); }

  void put(unsigned code) {
    held_ |= code << held_bits_;
    held_bits_ += static_cast<unsigned>(std::bit_width(next_code() - 1));
    for (; held_bits_ >= 8; held_bits_ -= 8, held_ >>= 8U) bytes_ += static_cast<char>(held_);
  }

  std::vector<std::uint16_t> longer_ = std::vector<std::uint16_t>(code_limit << index_bits);
  std::vector<unsigned> entries_;  ///< The places of `longer_` that are in use.
  std::string bytes_;
  unsigned held_ = 0;
  unsigned held_bits_ = 0;
};

}  // namespace

std::string gif_image_data(std::span<const IndexChoice> pixels) {
  LzwCoder coder;
  unsigned run = pixels.front().preferred;
  for (const IndexChoice& pixel : pixels.subspan(1)) {
    unsigned longer = coder.longer(run, pixel.preferred);
    if (longer == 0) longer = coder.longer(run, pixel.other);
    if (longer == 0) coder.end_run(run, pixel.preferred);
    run = longer != 0 ? longer : pixel.preferred;
  }
  const std::string bytes = coder.finish(run);
  constexpr std::size_t block = 255;
  std::string data(1, index_bits);
  for (std::size_t at = 0; at < bytes.size(); at += block)
    data += static_cast<char>(std::min(block, bytes.size() - at)) + bytes.substr(at, block);
  return data + '\0';
}

}  // namespace troupe

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

/// Fields are unsigned, most significant bit first.
namespace troupe::fba {

inline constexpr std::uint32_t object_start_code = 0x1BA;
inline constexpr std::uint32_t plane_start_code = 0x1BB;
inline constexpr std::uint32_t end_code = 0x1B1;

class BitWriter {
 public:
  void put(bool bit) {
    partial_ = partial_ << 1 | (bit ? 1U : 0U);
    if (++filled_ < 8) return;
    bytes_ += static_cast<char>(partial_);
    partial_ = filled_ = 0;
  }

  void put(std::uint32_t value, int width) {
    while (width-- > 0) put((value >> width & 1) != 0);
  }

  /// A zero, then ones up to the next byte.
  void pad() {
    put(false);
    while (filled_ != 0) put(true);
  }

  /// The whole bytes written since the last call.
  std::string take_bytes() { return std::exchange(bytes_, {}); }

 private:
  std::string bytes_;
  unsigned partial_ = 0;
  unsigned filled_ = 0;
};

/// Gives zeros past the end; `overran` tells when it has.
class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  bool bit() {
    const std::size_t at = position_++;
    return at / 8 < bytes_.size() && (static_cast<unsigned char>(bytes_[at / 8]) >> (7 - at % 8) & 1) != 0;
  }

  /// Up to 31 bits.
  int number(int width) {
    int value = 0;
    while (width-- > 0) value = 2 * value + (bit() ? 1 : 0);
    return value;
  }

  std::uint32_t code() {
    const auto high = static_cast<std::uint32_t>(number(16));
    return high << 16 | static_cast<std::uint32_t>(number(16));
  }

  /// Reads up to the next byte, and tells whether that was a zero and then ones.
  bool padding() {
    bool valid = !bit();
    while (position_ % 8 != 0) valid = bit() && valid;
    return valid;
  }

  /// In bits.
  std::size_t position() const { return position_; }
  std::size_t size_in_bytes() const { return bytes_.size(); }
  bool overran() const { return position_ > 8 * bytes_.size(); }

 private:
  std::string_view bytes_;
  std::size_t position_ = 0;
};

}  // namespace troupe::fba

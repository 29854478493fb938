#pragma once

#include <cstdint>
#include <string>

namespace troupe::testing {

/// An 8-bit WAV file at 8 kHz that is silent but for a tone from `from` to `to`. Times are in seconds.
inline std::string tone_file(double length, double from, double to) {
  constexpr std::uint32_t rate = 8000;
  const auto number = [](std::uint32_t value) {
    return std::string{static_cast<char>(value), static_cast<char>(value >> 8U),
                       static_cast<char>(value >> 16U), static_cast<char>(value >> 24U)};
  };
  const auto count = static_cast<std::uint32_t>(length * rate);
  std::string bytes = "RIFF" + number(36 + count) + "WAVEfmt " + number(16) + number(0x10001) + number(rate) +
                      number(rate) + number(0x80001) + "data" + number(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    const bool sounds = i >= from * rate && i < to * rate;
    bytes += !sounds ? '\x80' : i / 10 % 2 == 0 ? '\x40' : '\xC0';
  }
  return bytes;
}

}  // namespace troupe::testing

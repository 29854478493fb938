#pragma once

#include <gtest/gtest.h>

#include "runtime/fba/decoder.h"
#include "runtime/fba/encoder.h"

namespace troupe::fba::testing {

inline std::string from_hex(std::string_view digits) {
  std::string bytes;
  for (std::size_t i = 0; i < digits.size(); i += 2)
    bytes += static_cast<char>(std::stoi(std::string(digits.substr(i, 2)), nullptr, 16));
  return bytes;
}

// Written by Visage's encoder.
inline const std::string vector_a =
    from_hex("000001bab19001960002492490fabffff57fffe3ffffc7ffff7ff26e1371405f000001b1");
inline const std::string vector_b =
    from_hex("000001bab19001f2492c921ffffffffffffffffffffffffc4d9892327f4919d58fcbfd50417f000001b1");
inline const std::string vector_c = from_hex(
    "000001bad190019258252492492494003249243fffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
    "fffffffffffffffffffffffffffffffffffffffffdfd3e5d3febe4fe9effd087000001b1");
inline const std::string vector_d = from_hex(
    "000001baf1904214316580009249243eaffffd5ffff8fffff1ffffdf6392492924924924924921fffabfffffffffffff"
    "fffffffabffffffffffffffffffff8fffffffffffffffffffff8ffffffffffffffffffefeb4a977f000001b1");
inline const std::string vector_e =
    from_hex("000001bab19001978002492490ffffffffffffffffffffffffffffffffff0000020004bffffffffc000001b1");

/// By the standard's numbers.
constexpr Channel fap(std::size_t number) { return channel_of(all_faps[number - 1]); }
constexpr Channel bap(std::size_t number) { return first_body_channel + number - 1; }

/// Bytes from zeros and ones, with any spaces between, as a whole stream.
inline std::string stream_of_bits(std::string_view digits) {
  BitWriter bits;
  bits.put(object_start_code, 32);
  for (const char digit : digits) {
    if (digit != ' ') bits.put(digit == '1');
  }
  bits.pad();
  bits.put(end_code, 32);
  return bits.take_bytes();
}

struct Decoded {
  std::vector<Values> frames;
  std::vector<PlaneHeader> headers;
  std::vector<ChannelMask> masks;
  std::string error;

  std::vector<double> track(Channel channel) const {
    std::vector<double> values;
    values.reserve(frames.size());
    for (const Values& frame : frames) values.push_back(frame[channel]);
    return values;
  }

  std::vector<std::size_t> intra_planes() const {
    std::vector<std::size_t> planes;
    for (std::size_t i = 0; i < headers.size(); ++i) {
      if (headers[i].intra) planes.push_back(i);
    }
    return planes;
  }
};

inline Decoded decoded(std::string_view bytes, BodySteps steps = BodySteps::visage) {
  Decoded all;
  Decoder decoder(bytes, steps);
  while (true) {
    const Result<bool> read = decoder.next();
    if (!read) all.error = read.error().message;
    if (!read || !*read) return all;
    all.frames.push_back(decoder.values());
    all.headers.push_back(decoder.header());
    all.masks.push_back(decoder.driven());
  }
}

inline Result<std::string> encoded(const Source& source, const Options& options = {}) {
  std::string bytes;
  const Result<> done = encode(source, options, [&](std::string_view more) {
    bytes += more;
    return Result<>();
  });
  return done ? Result<std::string>(bytes) : done.error();
}

using Tracks = std::vector<std::pair<Channel, std::vector<double>>>;

/// Each channel with its value in every frame.
inline Source source_of(const Tracks& tracks, double rate = 25) {
  Source source{FrameRate(rate), std::ssize(tracks.front().second), [tracks](std::int64_t frame) {
                  Values values{};
                  for (const auto& [channel, track] : tracks)
                    values[channel] = track[static_cast<std::size_t>(frame)];
                  return values;
                }};
  for (const auto& [channel, track] : tracks) {
    source.driven.set(channel);
    source.has[part_of(channel)] = true;
  }
  return source;
}

}  // namespace troupe::fba::testing

#pragma once

#include "runtime/fba/channels.h"
#include "runtime/fba/options.h"
#include "runtime/fba/symbol_counts.h"

/// A plane is one coded frame. An I plane carries settings and values, and a P plane differences.
namespace troupe::fba {

/// A rate as the stream gives it.
struct CodedRate {
  int sixteenths = 30 * 16;
  bool slowed = false;  ///< By 1000/1001.

  FrameRate rate() const;
};

/// The nearest that the stream has.
CodedRate coded_rate(FrameRate rate);

struct PlaneHeader {
  bool intra = false;
  PerPart<bool> has{};
  std::optional<CodedRate> rate;  ///< In an I plane only, as is the time code.
  std::optional<std::chrono::seconds> time_code;
  std::optional<int> skip;  ///< Frames by which the gap after this plane is longer.
};

/// Values counted in steps.
struct Range {
  int lowest = 0;
  int highest = 0;

  bool holds(std::int64_t level) const { return level >= lowest && level <= highest; }
  int size() const { return highest - lowest + 1; }
};

/// How one channel is coded from one I plane to the next.
struct Coding {
  int step = 1;
  Range intra;
  Range predicted;
  SymbolCounts counts;  ///< Of the differences so far.
};

/// What a quantiser does to the steps and the limits of its part.
class Scale {
 public:
  Scale(Part part, int quantiser);
  Scale(Part part, const Quantisers& quantisers)
      : Scale(part, part == Part::face ? quantisers.face : quantisers.body) {}

  /// The size in steps of a limit that is sent as `sixties`.
  int limit(int sixties) const { return 60 * sixties / divisor_; }

  /// The least that can be sent for a limit of `steps` or more.
  std::uint8_t sixties_for(int steps) const {
    return static_cast<std::uint8_t>((steps * divisor_ + 59) / 60);
  }

  int step(Channel channel, BodySteps steps) const;

  /// The fields of FAPs 1 and 2 have fixed limits, and ignore those given.
  Coding coding(Channel channel, BodySteps steps, const Limits& limits) const;

 private:
  int multiplier_;
  int divisor_;
};

inline constexpr Limits widest_limits = {{31, 31, 31, 31}};

/// One arithmetic segment of a part, and the plain bits that follow it.
struct SegmentLayout {
  std::vector<Channel> coded;
  std::vector<Channel> flags;
  bool always = false;  ///< Otherwise it is there only while its channels are active.
};

std::span<const SegmentLayout> segments_of(Part part);

}  // namespace troupe::fba

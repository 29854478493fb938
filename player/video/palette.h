#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "runtime/picture/image.h"

namespace troupe {

using Rgb = std::array<std::uint8_t, 3>;

/// Counts the colours of some pictures, in fixed memory, to choose a few that stand for them all.
class ColourCensus {
 public:
  ColourCensus();

  void add(const Image& image);

  /// At least one colour, and at most `most`.
  std::vector<Rgb> palette(std::size_t most) const;

 private:
  struct Bin {
    std::int64_t count = 0;
    std::array<std::int64_t, 3> sum{};
  };

  std::vector<Bin> bins_;
};

}  // namespace troupe

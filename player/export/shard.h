#pragma once

#include <cstdint>
#include <string_view>

namespace troupe {

inline constexpr std::int64_t most_shards = 10'000;

/// Some frames or runs that follow each other, counted from 0.
struct Portion {
  std::int64_t first = 0;
  std::int64_t count = 0;

  constexpr std::int64_t end() const { return first + count; }
};

/// One of several pieces of a video or a study, which any machine can make without the others.
struct Shard {
  std::int64_t number = 1;  ///< From 1.
  std::int64_t count = 1;

  /// The portions of all shards cover `total` in order, and differ in length by one at most.
  constexpr Portion of(std::int64_t total) const {
    const std::int64_t first = (number - 1) * total / count;
    return {first, number * total / count - first};
  }
};

/// What `--shard` asks for.
struct PieceOrder {
  Shard shard;
  std::string_view version;  ///< Of Troupe, for the piece's label.
};

}  // namespace troupe

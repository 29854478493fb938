#pragma once

#include <cstdint>
#include <string_view>

namespace troupe {

/// Random numbers for one kind of choice by one actor. They are looked up by index, not drawn in
/// turn, so no choice depends on which others were made.
class RandomStream {
 public:
  RandomStream(std::uint64_t seed, std::string_view actor, std::string_view purpose);

  /// Uniform, from 0 up to 1.
  float uniform(std::int64_t index) const;

  /// A smooth wander between -1 and 1 that takes a new random value at each whole `position`.
  float wander(double position) const;

 private:
  std::uint64_t key_;
};

}  // namespace troupe

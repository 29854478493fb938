#pragma once

#include <optional>

#include "runtime/base/enum_array.h"
#include "runtime/base/time.h"

namespace troupe::fba {

enum class Parts : std::uint8_t { face, body, both };
inline constexpr EnumNames<Parts, 3> parts_names = {{"face", "body", "both"}};

inline constexpr int highest_quantiser = 31;

/// The stream's own fields, from 0 to 31. The face's multiplies its steps; the body's picks a multiplier.
struct Quantisers {
  int face = 4;
  int body = 1;
};

/// What a user chooses about a stream.
struct Options {
  std::optional<Parts> parts;  ///< Where absent, all that the motion has.
  Quantisers quantisers;
  Time intra_interval = std::chrono::seconds(5);
};

}  // namespace troupe::fba

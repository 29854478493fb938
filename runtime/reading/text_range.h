#pragma once

#include "runtime/base/time.h"

namespace troupe {

/// A run of a text, in bytes.
struct TextRange {
  std::size_t offset = 0;
  std::size_t length = 0;

  std::size_t end() const { return offset + length; }
  bool operator==(const TextRange&) const = default;
};

/// Silence put into a text, at a byte offset.
struct Pause {
  std::size_t offset = 0;
  Time length{};

  bool operator==(const Pause&) const = default;
};

}  // namespace troupe

#pragma once

#include "runtime/gltf_in/document.h"

namespace troupe::gltf {

/// The elements of an accessor, each of `width` numbers.
struct Numbers {
  std::size_t count = 0;
  std::size_t width = 0;
  std::vector<float> values;

  const float* operator[](std::size_t element) const { return values.data() + element * width; }
};

/// Reads the accessor whose number `reference` holds. Its elements must be at least `width` wide, and as many
/// as `count` where that is given. Whole numbers are exact up to 2^24.
Numbers read_numbers(Document& document, const JsonView& reference, std::size_t width,
                     std::optional<std::size_t> count = std::nullopt);

}  // namespace troupe::gltf

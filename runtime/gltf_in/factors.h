#pragma once

#include <algorithm>

#include "runtime/body/rotation.h"
#include "runtime/json/json_view.h"

/// A material's numbers, kept within their range of 0 to 1.
namespace troupe::gltf {

inline float share_of(const JsonView& number, float otherwise) {
  return std::clamp(number.number(otherwise), 0.0F, 1.0F);
}

inline Vector3 colour_of(const JsonView& numbers, Vector3 otherwise) {
  numbers.read({otherwise.data(), 3});
  return otherwise.cwiseMax(0.0F).cwiseMin(1.0F);
}

inline float alpha_of(const JsonView& colour, float otherwise) {
  return colour.size() > 3 ? share_of(colour.at(3), otherwise) : otherwise;
}

}  // namespace troupe::gltf

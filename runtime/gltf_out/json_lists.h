#pragma once

#include <nlohmann/json.hpp>

namespace troupe::gltf {

/// With single precision, numbers are printed in as few digits as a float needs.
using Json =
    nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

/// Adds to a list, which glTF forbids to be empty, and returns the place in it.
inline std::size_t add_to(Json& list, Json item) {
  list.push_back(std::move(item));
  return list.size() - 1;
}

inline std::size_t add_once(Json& list, Json item) {
  const auto same = std::find(list.begin(), list.end(), item);
  return same == list.end() ? add_to(list, std::move(item)) : static_cast<std::size_t>(same - list.begin());
}

}  // namespace troupe::gltf

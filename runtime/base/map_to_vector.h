#pragma once

#include <functional>
#include <ranges>
#include <vector>

namespace troupe {

/// What `map`, a function or a member pointer, gives for each item, in order.
template <std::ranges::sized_range Range, class Map>
auto map_to_vector(const Range& items, Map map) {
  std::vector<std::remove_cvref_t<std::invoke_result_t<Map&, decltype(*items.begin())>>> mapped;
  mapped.reserve(std::ranges::size(items));
  for (const auto& item : items) mapped.push_back(std::invoke(map, item));
  return mapped;
}

}  // namespace troupe

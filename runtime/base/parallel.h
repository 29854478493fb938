#pragma once

#include <cstddef>
#include <functional>

namespace troupe {

/// Calls `work` with each index below `count`, on up to `jobs` threads; 0 means one per core.
void for_each_in_parallel(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work);

}  // namespace troupe

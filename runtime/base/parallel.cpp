#include "runtime/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace troupe {

void for_each_in_parallel(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t index = next++; index < count; index = next++) work(index);
  };
  const std::size_t threads =
      std::min<std::size_t>(count, jobs > 0 ? jobs : std::thread::hardware_concurrency());
  std::vector<std::jthread> others;
  for (std::size_t i = 1; i < threads; ++i) others.emplace_back(take_turns);
  take_turns();
}

}  // namespace troupe

#pragma once

namespace troupe {

/// Calls `load` the first time that a key is asked for, so that a file's faults are reported once.
template <class Cache, class Load>
Cache::mapped_type load_once(Cache& cache, const typename Cache::key_type& key, Load load) {
  if (const auto found = cache.find(key); found != cache.end()) return found->second;
  const typename Cache::mapped_type loaded = load();
  return cache[key] = loaded;
}

}  // namespace troupe

#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "runtime/figure/figure.h"

namespace troupe {

/// Builds each figure when a picture first needs it at a level of detail. The renderers of one film share a
/// store, from their own threads.
class FigureStore {
 public:
  /// It lasts as long as the store.
  const Figure& figure(const Appearance& looks, Detail detail);

 private:
  struct Entry {
    Entry(const Appearance& own_looks, Detail own_detail) : looks(own_looks), detail(own_detail) {}

    Appearance looks;
    Detail detail;
    std::once_flag is_built;
    std::unique_ptr<const Figure> figure;
  };

  Entry& entry_for(const Appearance& looks, Detail detail);

  std::mutex mutex_;
  std::list<Entry> entries_;
};

}  // namespace troupe

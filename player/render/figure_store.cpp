#include "player/render/figure_store.h"

namespace troupe {

const Figure& FigureStore::figure(const Appearance& looks, Detail detail) {
  Entry& entry = entry_for(looks, detail);
  std::call_once(entry.is_built, [&] { entry.figure = std::make_unique<const Figure>(looks, detail); });
  return *entry.figure;
}

FigureStore::Entry& FigureStore::entry_for(const Appearance& looks, Detail detail) {
  const std::scoped_lock lock(mutex_);
  for (Entry& entry : entries_) {
    if (entry.detail == detail && entry.looks == looks) return entry;
  }
  return entries_.emplace_back(looks, detail);
}

}  // namespace troupe

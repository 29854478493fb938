#pragma once

#include "player/film/screening.h"
#include "player/video/video_format.h"
#include "runtime/base/disk_cache.h"

namespace troupe {

/// Frames of a film that are encoded by themselves.
struct PlannedRun {
  Portion frames;
  std::string key;  ///< All that its pictures depend on.
};

/// Divides a whole film, so that an edit to a scene changes only that scene's runs and the dissolve out of
/// it.
Result<std::vector<PlannedRun>> runs_of(const Reel& reel, const Screening& screening, Container container);

/// The runs of earlier renders, in the user's cache.
class PictureCache {
 public:
  PictureCache();

  /// Nothing for one that is missing or damaged.
  std::optional<PictureRun> load(const PlannedRun& run);
  void store(const PlannedRun& run, const PictureRun& pictures);

 private:
  std::optional<DiskCache> disk_;
};

}  // namespace troupe

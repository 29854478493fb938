#pragma once

#include <set>

#include "player/serve/stage.h"
#include "runtime/sound/soundtrack.h"

namespace troupe::live {

/// The voices of a stage, a frame at a time.
class LiveSound {
 public:
  LiveSound(const FileSystem& files, const Voices& voices) : files_(&files), voices_(&voices) {}

  /// What some actors say from the frame before up to this one, since what follows a frame may still be
  /// changed. A fault is told once, and the rest of that speech is silent.
  Result<std::vector<float>> up_to(const StageFrame& frame, std::span<const Actor> actors);

 private:
  const FileSystem* files_;
  const Voices* voices_;
  std::unique_ptr<Soundtrack> sound_;
  std::set<std::pair<Arrival, Time>> speeches_;  ///< Those in `sound_`, with their ends.
};

}  // namespace troupe::live

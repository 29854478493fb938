#pragma once

#include "player/export/take.h"
#include "runtime/figure/camera.h"

namespace troupe {

/// Places the camera for each moment. It depends on the whole performance and not on the take's frames,
/// so any frame looks the same however it is reached.
class Framing {
 public:
  Framing(const Take& take, ImageSize size);
  Framing(Framing&&) noexcept;
  ~Framing();

  Camera camera_at(Time time) const;

  /// When each shot begins, in order.
  std::vector<Time> cuts() const;

  /// Whether subtitles must go to the top of the picture to keep clear of faces.
  bool has_low_faces(Time time) const;

 private:
  struct Crew;
  std::unique_ptr<Crew> crew_;
};

}  // namespace troupe

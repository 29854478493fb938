#pragma once

#include "runtime/camera/camera.h"
#include "runtime/camera/camera_choice.h"
#include "runtime/motion/performance.h"

namespace troupe {

/// A share of a move between two cameras. The eye swings round the target, so that it does not pass through
/// the actors.
Camera on_the_way(const Camera& from, const Camera& to, float share);

/// Where the camera is at each moment, for pictures of one shape. It depends on the whole performance, which
/// must outlive it, so any frame looks the same however it is reached.
class CameraPlan {
 public:
  /// `aspect` is the picture's width over its height.
  CameraPlan(const Performance& performance, const CameraChoice& choice, float aspect);
  CameraPlan(CameraPlan&&) noexcept;
  ~CameraPlan();

  Camera camera_at(Time time) const;

  /// The screen that the shot is about, if it is one of a slide.
  struct Slide {
    const Prop* screen = nullptr;
    SlideLayout layout = SlideLayout::room;
  };
  Slide slide_at(Time time) const;

  /// When each shot begins, in order.
  std::vector<Time> cuts() const;

  /// Whether subtitles must go to the top of the picture to keep clear of faces.
  bool has_low_faces(Time time) const;

 private:
  struct Cameras;
  std::unique_ptr<Cameras> cameras_;
};

}  // namespace troupe

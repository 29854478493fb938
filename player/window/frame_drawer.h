#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "player/preview/orbit.h"
#include "player/preview/playable.h"
#include "player/render/renderer.h"

namespace troupe::window {

/// How the user looks at the stage.
struct ViewSettings {
  ImageSize size{0, 0};
  std::optional<preview::Orbit> orbit;  ///< With none, the performance's own cameras.
  bool shows_skeleton = false;
  bool shows_acts = false;
  bool shows_subtitles = false;

  bool operator==(const ViewSettings& other) const;
};

struct FrameRequest {
  std::shared_ptr<const preview::Playable> playable;
  Time time{};
  ViewSettings view_settings;
  std::uint64_t run = 0;  ///< `Playhead::run` when the frame was ordered.

  bool operator==(const FrameRequest&) const = default;
};

struct DrawnFrame {
  FrameRequest order;
  Image image;
  Camera camera;
  std::vector<JointFrames> joints;  ///< By actor.
  std::optional<Time> cost;         ///< Nothing where the stage had to be built first.
};

/// Draws one picture at a time on a thread of its own, with the renderer that videos are made with.
class FrameDrawer {
 public:
  FrameDrawer() : thread_([this](const std::stop_token& closing) { work(closing); }) {}

  /// True from `begin` until `take` has returned the frame.
  bool is_busy() const { return is_busy_; }

  void begin(FrameRequest order);
  std::optional<Result<DrawnFrame>> take();

 private:
  void work(const std::stop_token& closing);

  bool is_busy_ = false;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<FrameRequest> order_;
  std::optional<Result<DrawnFrame>> drawn_;
  std::jthread thread_;
};

}  // namespace troupe::window

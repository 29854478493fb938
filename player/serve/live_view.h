#pragma once

#include "player/export/web_view.h"
#include "player/serve/live_camera.h"
#include "player/serve/live_sound.h"
#include "runtime/scenery/stool.h"

namespace troupe::live {

/// The stage as pages draw it. Each frame is worked out once, however many watch. Any thread may call it.
class LiveView {
 public:
  /// One page, with what it has been sent.
  struct Viewer {
    ViewWish wish;
    std::shared_ptr<const std::string> model;
    std::string shot;
  };

  LiveView(Program opening, const FileSystem& files, const Voices& voices)
      : opening_(std::move(opening)), sound_(files, voices) {}

  /// The frame's `view`, after a `model` if that is new to the viewer. Nothing for a frame that is long past.
  std::string lines_of(const StageFrame& frame, Viewer& viewer);

 private:
  struct Shared {
    std::shared_ptr<const std::string> model;
    std::string view;  ///< Its JSON, with no closing brace.
  };
  struct Cameras {
    std::optional<LiveCamera> camera;
    std::int64_t frame = -1;
    std::string shot;
  };

  void follow(const StageFrame& frame);
  Shared work_out(const StageFrame& frame);
  std::string shot_of(const StageFrame& frame, const ViewWish& wish);

  Program opening_;
  std::mutex mutex_;
  std::shared_ptr<const Revision> modelled_;  ///< From which the model was made.
  std::unique_ptr<WebModel> model_;
  std::vector<Stool> stools_;
  std::shared_ptr<const std::string> model_line_;
  std::shared_ptr<const Revision> revision_;  ///< The latest, whose subtitles these are.
  std::vector<Subtitle> subtitles_;
  LiveSound sound_;
  std::map<std::int64_t, Shared> frames_;
  std::map<ViewWish, Cameras> cameras_;
};

}  // namespace troupe::live

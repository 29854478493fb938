#pragma once

#include "player/export/subtitles.h"
#include "player/film/drawing_thread.h"
#include "player/film/titling.h"

namespace troupe {

/// Draws one scene at any moment, with all that is laid over it.
class Filming {
 public:
  /// It draws on a thread for each lane. `background` takes the place of a transparent one.
  static Result<std::unique_ptr<Filming>> create(const Take& take, ImageSize size,
                                                 std::span<const Lane> lanes, Colour background);

  /// Begins a picture. `next_picture` gives them in the order in which they were begun.
  void begin_picture(Time time);

  /// It lasts until another is begun.
  Image& next_picture();

  Image& picture_at(Time time) {
    begin_picture(time);
    return next_picture();
  }

 private:
  Filming(const Take& take, Titling titling) : take_(take), titling_(std::move(titling)) {}

  const Take& take_;
  Titling titling_;
  std::vector<std::unique_ptr<DrawingThread>> threads_;
  std::size_t turn_ = 0;
  std::vector<Subtitle> burnt_;
  std::deque<std::pair<Time, std::future<Image>>> begun_;  ///< One that hides the stage has no future.
  Image image_;
};

/// The name of the GPU, or of the software that stands in for one.
Result<std::string> drawing_device();

}  // namespace troupe

#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <thread>

#include "player/film/staging.h"

namespace troupe {

/// A renderer on a thread of its own, which draws what it is asked for in turn. Destroying it drops the
/// orders that it has not begun.
class DrawingThread {
 public:
  static Result<std::unique_ptr<DrawingThread>> create(ImageSize size, const StageSetting& setting,
                                                       Lane lane);

  /// `spare` lends its memory to the picture.
  std::future<Image> draw(PictureOrder order, Image spare);

 private:
  using Task = std::packaged_task<Image(Renderer&)>;

  DrawingThread() = default;
  void serve(Renderer& renderer, const std::stop_token& closing);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Task> tasks_;
  std::jthread thread_;
};

}  // namespace troupe

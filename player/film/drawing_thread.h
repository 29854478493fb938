#pragma once

#include <condition_variable>
#include <deque>
#include <future>

#include "player/film/staging.h"

namespace troupe {

/// A renderer on a thread of its own, which draws what it is asked for in turn.
class DrawingThread {
 public:
  static Result<std::unique_ptr<DrawingThread>> create(ImageSize size, const StageSetting& setting,
                                                       Lane lane);
  DrawingThread(const DrawingThread&) = delete;
  DrawingThread& operator=(const DrawingThread&) = delete;

  /// Drops the orders that it has not begun.
  ~DrawingThread();

  /// The name of the GPU, or of the software that stands in for one.
  const std::string& device() const { return device_; }

  /// `spare` lends its memory to the picture.
  std::future<Image> draw(PictureOrder order, Image spare);

 private:
  using Task = std::packaged_task<Image(Renderer&)>;

  DrawingThread() = default;
  void serve(Renderer& renderer);

  std::string device_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> tasks_;
  bool closed_ = false;
  std::thread thread_;
};

}  // namespace troupe

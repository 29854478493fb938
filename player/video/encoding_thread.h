#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "player/video/muxer.h"

namespace troupe {

/// Feeds a muxer from a short queue, in order, while the caller draws the next frame.
class EncodingThread {
 public:
  explicit EncodingThread(Muxer muxer);
  EncodingThread(const EncodingThread&) = delete;
  EncodingThread& operator=(const EncodingThread&) = delete;

  /// Drops what is still queued.
  ~EncodingThread();

  /// Waits while the queue is full. Gives the first failure so far.
  Result<> add(Ffmpeg<AVFrame> frame);

  /// Waits until all that is queued is encoded. The caller may then use the muxer, until it next adds a
  /// frame.
  Result<Muxer*> idle_muxer();

  /// Encodes all that is queued, and finishes the file.
  Result<> finish();

 private:
  void run(const std::stop_token& closing);

  Muxer muxer_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Ffmpeg<AVFrame>> queue_;
  bool is_encoding_ = false;
  Result<> status_;
  std::jthread thread_;
};

}  // namespace troupe

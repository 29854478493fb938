#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "compiler/driver/vocabulary.h"
#include "runtime/picture/image.h"

namespace troupe::window {

/// A gesture or an expression of the library, as the built-in figure shows it.
struct Thumbnail {
  static constexpr ImageSize size{92, 92};

  Word word;  ///< An expression's category is `expression`.
  Image image;
};

/// Draws the whole library on a thread of its own.
class ThumbnailMaker {
 public:
  explicit ThumbnailMaker(const Compiler& compiler)
      : thread_([this, &compiler](const std::stop_token& closing) { work(compiler, closing); }) {}

  /// Those that are new since the last call.
  std::vector<Thumbnail> take();
  bool is_done() const { return is_done_; }

 private:
  void work(const Compiler& compiler, const std::stop_token& closing);

  std::mutex mutex_;
  std::vector<Thumbnail> made_;
  std::atomic<bool> is_done_ = false;
  std::jthread thread_;
};

}  // namespace troupe::window

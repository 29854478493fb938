#pragma once

#include <functional>
#include <list>
#include <mutex>

#include "runtime/body/clip.h"
#include "runtime/fba/playhead.h"

namespace troupe::fba {

/// A stream's frames, decoded when they are asked for. Beside the bytes it keeps a bounded number of
/// bookmarks and of decoded blocks. Bookmarks do not rely on I planes, since many streams have only one.
class FrameCache final : public FrameStore {
 public:
  using ToFrame = std::function<ClipFrame(const Values&)>;
  using Visit = std::function<Result<>(const Decoder&, const ClipFrame&)>;

  FrameCache(std::string bytes, BodySteps steps, ToFrame to_frame);

  /// Goes through the whole stream, which must be done once before any frame is asked for. Returns how
  /// many bytes follow the end code.
  Result<std::size_t> scan(const Visit& visit);

  ClipFrame at(std::size_t frame) const override;
  BodyMask changing() const override { return changing_; }

 private:
  struct Block {
    std::size_t first;
    std::vector<ClipFrame> frames;
    Playhead after;
  };

  Block decode_block(std::size_t first) const;

  const std::string bytes_;
  ToFrame to_frame_;
  std::size_t frames_ = 0;
  BodyMask changing_;
  std::size_t spacing_;  ///< Of the bookmarks, in frames.
  std::vector<Playhead> bookmarks_;
  mutable std::mutex mutex_;
  mutable std::list<Block> blocks_;  ///< The one used last comes first.
};

}  // namespace troupe::fba

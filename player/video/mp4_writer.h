#pragma once

#include <memory>
#include <span>

#include "player/render/image.h"
#include "runtime/base/output_file.h"
#include "runtime/base/result.h"
#include "runtime/base/time.h"

namespace troupe {

/// Writes H.264 and AAC into an MP4 that browsers and phones play. The same frames and samples always give
/// the same bytes. Encoding runs on its own thread, a few frames behind, so a failure may be reported by a
/// later call than the one that caused it; every call after that reports it too.
class Mp4Writer {
 public:
  /// Both sides of `size` must be even. `file` must outlive the writer; the caller commits it after `finish`.
  static Result<std::unique_ptr<Mp4Writer>> create(OutputFile& file, ImageSize size, FrameRate rate);

  Mp4Writer(const Mp4Writer&) = delete;
  Mp4Writer& operator=(const Mp4Writer&) = delete;
  ~Mp4Writer();

  /// The image is copied, and may be drawn over as soon as this returns.
  Result<> add_frame(const Image& image);

  /// Appends to the sound, which starts with the first frame. Give each frame's samples after it.
  Result<> add_sound(std::span<const float> mono_48k);

  Result<> finish();

 private:
  struct Pipeline;

  explicit Mp4Writer(std::unique_ptr<Pipeline> pipeline);

  std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace troupe

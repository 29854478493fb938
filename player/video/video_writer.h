#pragma once

#include <memory>
#include <span>

#include "player/video/video_format.h"
#include "runtime/base/output_file.h"
#include "runtime/base/result.h"
#include "runtime/picture/image.h"

namespace troupe {

/// More than the sound encoders look ahead, with the packets that a part keeps past its end.
inline constexpr Time sound_lookahead = std::chrono::milliseconds(200);

/// Writes an MP4 or a WebM that browsers and phones play, or a MOV for editors. The same frames and samples
/// always give the same bytes. Encoding runs on its own thread, a few frames behind, so a failure may be
/// reported by a later call than the one that caused it; every call after that reports it too.
class VideoWriter {
 public:
  /// Both sides of the picture must be even. `file` must outlive the writer; the caller commits it after
  /// `finish`.
  static Result<std::unique_ptr<VideoWriter>> create(OutputFile& file, const VideoFormat& format);

  VideoWriter(const VideoWriter&) = delete;
  VideoWriter& operator=(const VideoWriter&) = delete;
  ~VideoWriter();

  /// The image is copied, and may be drawn over as soon as this returns.
  Result<> add_frame(const Image& image);

  /// For a format that is in runs: one picture of a run that was encoded before, and the end of any run. That
  /// gives the pictures that have been encoded for it.
  Result<> add_stored(const StoredPicture& picture);
  Result<PictureRun> end_run();

  /// Appends to the sound, which starts with the first frame. Give each frame's samples after it. A part
  /// takes the whole video's sound from its start, and up to `sound_lookahead` past the part's end.
  Result<> add_sound(std::span<const float> samples);

  Result<> finish();

 private:
  struct Pipeline;

  explicit VideoWriter(std::unique_ptr<Pipeline> pipeline);

  std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace troupe

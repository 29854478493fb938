#pragma once

#include "player/video/dither.h"
#include "runtime/base/output_file.h"
#include "runtime/base/time.h"

struct GifFileType;

namespace troupe {

/// Writes an animated GIF that loops, in fixed memory. All frames share one palette, and each holds only
/// what has changed.
class GifWriter {
 public:
  /// One index is kept for pixels that stay as they are.
  static constexpr std::size_t most_colours = 255;

  /// `file` must outlive the writer; the caller commits it after `finish`.
  GifWriter(OutputFile& file, ImageSize size, const std::vector<Rgb>& palette);

  /// Whether a frame at `time` would be shown. Browsers slow down one that lasts under 20 ms.
  bool is_due(Time time) const;

  /// The image is of the writer's size. The first time is zero.
  Result<> add_frame(const Image& image, Time time);

  Result<> finish(Time end);

 private:
  struct Frame {
    int left = 0;
    int top = 0;
    ImageSize size;
    std::vector<std::uint8_t> indices;
  };

  /// Brings `shown_` up to date, and gives the frame that does so; nothing if nothing changed.
  std::optional<Frame> changes_to(const Image& image);

  /// Writes the frame that has waited to learn how long it lasts.
  void write_waiting(std::int64_t until);

  OutputFile& file_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_;
  ImageSize size_;
  Dither dither_;
  std::vector<std::uint8_t> shown_;  ///< The index that each pixel shows.
  std::vector<Rgb> sources_;         ///< The colour that it was chosen for.
  std::optional<Frame> waiting_;
  std::int64_t waiting_since_ = 0;  ///< In hundredths of a second.
};

}  // namespace troupe

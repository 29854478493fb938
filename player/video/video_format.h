#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/base/image_size.h"
#include "runtime/base/time.h"
#include "runtime/sound/channels.h"

namespace troupe {

/// An MP4 holds H.264, AAC and 3GPP timed text; a WebM holds VP9, Opus and WebVTT. A MOV is as an MP4, but
/// that its pictures are in QuickTime's lossless Animation codec.
enum class Container : std::uint8_t { mp4, webm, mov };

struct TimedText {
  Time start{};
  Time end{};
  std::string text;  ///< Plain in an MP4, and escaped in a WebM.
};

/// Some frames of a longer video. Their pictures are encoded alone, but their sound is cut from the whole's
/// packets, so the parts join with no seam to hear.
struct VideoPart {
  std::int64_t first_frame = 0;
  std::int64_t frames = 0;

  std::int64_t end() const { return first_frame + frames; }
};

/// An encoded picture.
struct StoredPicture {
  std::uint32_t shown = 0;  ///< Its frame within its run.
  bool is_key = false;
  std::string bytes;
};

/// In the order in which they are decoded.
using PictureRun = std::vector<StoredPicture>;

struct VideoFormat {
  ImageSize size;
  FrameRate rate;
  Container container = Container::mp4;
  std::vector<TimedText> subtitles;  ///< In order, without overlaps. With none there is no such track.
  std::optional<VideoPart> part;
  std::vector<TimedText> chapters;
  Channels channels = Channels::mono;
  bool has_alpha = false;  ///< An MP4 cannot.
  bool is_in_runs =
      false;  ///< Its pictures are encoded in runs, each by itself, which can be kept and used again.
  std::string language;  ///< Of the sound and the subtitles, in ISO 639-2. Empty where it is not known.
};

}  // namespace troupe

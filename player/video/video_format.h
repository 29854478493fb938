#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/base/image_size.h"
#include "runtime/base/time.h"

namespace troupe {

/// An MP4 holds H.264, AAC and 3GPP timed text; a WebM holds VP9, Opus and WebVTT.
enum class Container : std::uint8_t { mp4, webm };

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

struct VideoFormat {
  ImageSize size;
  FrameRate rate;
  Container container = Container::mp4;
  std::vector<TimedText> subtitles;  ///< In order, without overlaps. With none there is no such track.
  std::optional<VideoPart> part;
};

}  // namespace troupe

#pragma once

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

struct VideoFormat {
  ImageSize size;
  FrameRate rate;
  Container container = Container::mp4;
  std::vector<TimedText> subtitles;  ///< In order, without overlaps. With none there is no such track.
};

}  // namespace troupe

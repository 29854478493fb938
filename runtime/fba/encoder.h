#pragma once

#include <functional>

#include "runtime/base/result.h"
#include "runtime/fba/channels.h"
#include "runtime/fba/options.h"

namespace troupe::fba {

/// The motion that goes into a stream.
struct Source {
  FrameRate rate;
  std::int64_t frames = 1;                             ///< At least one.
  std::function<Values(std::int64_t frame)> frame_at;  ///< Is asked for each frame two or three times.
  PerPart<bool> has{};
  ChannelMask driven;  ///< All other values are ignored.
  BodySteps steps = BodySteps::visage;
  bool male = false;
};

/// Is called after each plane with the bytes that are whole by then. A failure stops the encoding.
using ByteSink = std::function<Result<>(std::string_view bytes)>;

/// Writes a whole stream in constant memory. Every value comes back within half a step, and a rotation
/// perhaps less whole turns. One that cannot is an error, which names the parameter and the time.
Result<> encode(const Source& source, const Options& options, const ByteSink& sink);

}  // namespace troupe::fba

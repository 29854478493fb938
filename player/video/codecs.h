#pragma once

#include <cstdint>
#include <span>

#include "player/render/image.h"
#include "player/video/ffmpeg_handles.h"
#include "runtime/base/result.h"
#include "runtime/base/time.h"

/// The two encoders, and the frames that each takes.
namespace troupe {

/// Counts time in frames.
Result<Ffmpeg<AVCodecContext>> open_h264(ImageSize size, FrameRate rate);

/// Counts time in samples.
Result<Ffmpeg<AVCodecContext>> open_aac();

/// How many samples every sound frame but the last has.
inline constexpr std::size_t aac_frame_samples = 1024;

Result<Ffmpeg<AVFrame>> picture_frame(const Image& image, std::int64_t index);

Result<Ffmpeg<AVFrame>> sound_frame(std::span<const float> samples, std::int64_t first_sample);

}  // namespace troupe

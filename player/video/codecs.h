#pragma once

#include <cstdint>
#include <span>

#include "player/video/ffmpeg_handles.h"
#include "player/video/video_format.h"
#include "runtime/base/result.h"
#include "runtime/picture/image.h"

/// The encoders, and the frames that they take.
namespace troupe {

/// Counts time in frames.
Result<Ffmpeg<AVCodecContext>> open_picture_encoder(const VideoFormat& format);

/// Counts time in samples.
Result<Ffmpeg<AVCodecContext>> open_sound_encoder(const VideoFormat& format);

/// How many samples every sound frame but the last has.
constexpr std::size_t sound_frame_samples(Container container) {
  return container == Container::webm ? 960 : 1024;
}

/// The number of the sound frame, and so of the packet, with which a part from `frame` on begins.
std::int64_t sound_packet_at(const VideoFormat& format, std::int64_t frame);

/// By how many frames decoding runs ahead of showing, for the sake of B-frames.
constexpr std::int64_t picture_delay(Container container) { return container == Container::mp4 ? 2 : 0; }

Result<Ffmpeg<AVFrame>> picture_frame(const Image& image, std::int64_t index, const VideoFormat& format);

Result<Ffmpeg<AVFrame>> sound_frame(std::span<const float> samples, std::int64_t first_sample,
                                    const VideoFormat& format);

}  // namespace troupe

#pragma once

#include "player/video/container_writer.h"

namespace troupe {

/// Copies the packets of a video's parts into one file, with the times that they have in the whole.
class VideoJoiner {
 public:
  /// `whole` needs no size. `file` must outlive the joiner; the caller commits it after `finish`.
  VideoJoiner(const OutputFile& file, VideoFormat whole, std::int64_t frames, std::int64_t samples);

  /// Takes the parts in order. An error whose fault is the input's tells what is wrong with the part.
  Result<> add(const Path& path, VideoPart part);

  Result<> finish() { return writer_->finish(); }

 private:
  /// How far the copying of one part has come.
  struct Progress {
    VideoPart part;
    std::int64_t frames = 0;
    std::int64_t first_time = 0;  ///< Of its first picture, by its own clock.
    std::int64_t sound_packet = 0;
    std::int64_t sound_end = 0;  ///< The packets from here on belong to the next part.
  };

  Result<> begin_with(AVFormatContext& input);
  Result<> copy_picture(const AVFormatContext& input, AVPacket& packet, Progress& progress);
  Result<> copy_sound(AVPacket& packet, Progress& progress);

  const OutputFile& file_;
  VideoFormat format_;
  std::int64_t frames_;
  std::int64_t samples_;
  std::int64_t sound_delay_ = 0;  ///< In samples.
  std::string codec_settings_;    ///< Of the first part.
  std::optional<ContainerWriter> writer_;
};

}  // namespace troupe

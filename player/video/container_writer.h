#pragma once

#include "player/video/ffmpeg_handles.h"
#include "player/video/video_format.h"
#include "runtime/base/output_file.h"

namespace troupe {

inline constexpr int picture_track = 0;
inline constexpr int sound_track = 1;

/// Stores encoded packets, and the format's subtitles, in an MP4 or a WebM.
class ContainerWriter {
 public:
  static Result<ContainerWriter> open(const OutputFile& file, const VideoFormat& format,
                                      const AVCodecParameters& picture, const AVCodecParameters& sound);

  /// Its times are in frames. It is left empty.
  Result<> add_picture(AVPacket& packet);

  /// Its times are in samples, and the encoder's delay lies before 0. It is left empty.
  Result<> add_sound(AVPacket& packet);

  /// Writes the index.
  Result<> finish();

  /// What FFmpeg's `code`, or an earlier write that it did not report, means to the user.
  Result<> check(int code) const;

 private:
  ContainerWriter(const OutputFile& file, VideoFormat format) : file_(&file), format_(std::move(format)) {}

  Result<> add_tracks(const AVCodecParameters& picture, const AVCodecParameters& sound);
  Result<> add_subtitle_track();
  Result<> add_chapters();
  Result<> write_header();

  /// Stores those that start before `time`, and are not yet stored.
  Result<> write_subtitles_before(Time time);

  const OutputFile* file_;
  VideoFormat format_;
  std::size_t subtitles_written_ = 0;
  Ffmpeg<AVFormatContext> container_;
  Ffmpeg<AVPacket> packet_;  ///< For subtitles.
};

}  // namespace troupe

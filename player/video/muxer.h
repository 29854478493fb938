#pragma once

#include "player/video/ffmpeg_handles.h"
#include "player/video/video_format.h"
#include "runtime/base/output_file.h"

namespace troupe {

/// Encodes frames and stores them in an MP4 or a WebM, on the calling thread.
class Muxer {
 public:
  static Result<Muxer> open(const OutputFile& file, const VideoFormat& format);

  /// Takes a `picture_frame` or a `sound_frame`.
  Result<> add(const AVFrame& frame);

  /// Drains the encoders and writes the index.
  Result<> finish();

 private:
  struct Track {
    Ffmpeg<AVCodecContext> encoder;
    int stream = 0;
  };

  Muxer(const OutputFile& file, VideoFormat format) : file_(&file), format_(std::move(format)) {}

  Result<> add_track(Track& track, Result<Ffmpeg<AVCodecContext>> encoder);
  Result<> add_subtitle_track();
  Result<> write_header();

  /// Stores those that start before `time`, and are not yet stored.
  Result<> write_subtitles_before(Time time);

  /// A null frame ends the track.
  Result<> encode(const Track& track, const AVFrame* frame);

  /// What FFmpeg's `code`, or an earlier write that it did not report, means to the user.
  Result<> check(int code) const;

  const OutputFile* file_;
  VideoFormat format_;
  std::size_t subtitles_written_ = 0;
  Ffmpeg<AVFormatContext> container_;
  Ffmpeg<AVPacket> packet_;
  Track picture_;
  Track sound_;
};

}  // namespace troupe

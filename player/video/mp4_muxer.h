#pragma once

#include "player/video/ffmpeg_handles.h"
#include "runtime/base/image_size.h"
#include "runtime/base/output_file.h"
#include "runtime/base/time.h"

namespace troupe {

/// Encodes frames and stores them in an MP4, on the calling thread.
class Mp4Muxer {
 public:
  static Result<Mp4Muxer> open(const OutputFile& file, ImageSize size, FrameRate rate);

  /// Takes a `picture_frame` or a `sound_frame`.
  Result<> add(const AVFrame& frame);

  /// Drains the encoders and writes the index.
  Result<> finish();

 private:
  struct Track {
    Ffmpeg<AVCodecContext> encoder;
    int stream = 0;
  };

  explicit Mp4Muxer(const OutputFile& file) : file_(&file) {}

  Result<> add_track(Track& track, Result<Ffmpeg<AVCodecContext>> encoder);
  Result<> write_header();

  /// A null frame ends the track.
  Result<> encode(const Track& track, const AVFrame* frame);

  /// What FFmpeg's `code`, or an earlier write that it did not report, means to the user.
  Result<> check(int code) const;

  const OutputFile* file_;
  Ffmpeg<AVFormatContext> container_;
  Ffmpeg<AVPacket> packet_;
  Track picture_;
  Track sound_;
};

}  // namespace troupe

#pragma once

#include "player/video/container_writer.h"

namespace troupe {

/// Encodes frames and stores them in an MP4 or a WebM, on the calling thread.
class Muxer {
 public:
  static Result<Muxer> open(const OutputFile& file, const VideoFormat& format);

  /// Takes a `picture_frame` or a `sound_frame`.
  Result<> add(const AVFrame& frame);

  /// In place of encoding a picture. A run is either all encoded, or all added so.
  Result<> add(const StoredPicture& picture);

  /// Gives the pictures that were encoded since the last run ended.
  Result<PictureRun> end_run();

  /// Drains the encoders and writes the index.
  Result<> finish();

 private:
  /// Which of the encoder's packets the file gets, counted from 0.
  struct KeptSound {
    std::int64_t first_packet = 0;
    std::int64_t last_packet = INT64_MAX;
    std::int64_t first_sample = 0;  ///< The one at the file's time 0.
  };

  Muxer(ContainerWriter writer, VideoFormat format)
      : writer_(std::move(writer)), format_(std::move(format)) {}

  /// A null frame ends the track.
  Result<> encode(AVCodecContext& encoder, const AVFrame* frame);

  Result<> store_picture();
  Result<> store_sound();

  ContainerWriter writer_;
  VideoFormat format_;
  PictureRun run_;
  std::int64_t run_start_ = 0;
  std::int64_t pictures_stored_ = 0;
  Ffmpeg<AVCodecContext> picture_;
  Ffmpeg<AVCodecContext> sound_;
  Ffmpeg<AVPacket> packet_;
  KeptSound kept_sound_;
  std::int64_t sound_packets_ = 0;
};

}  // namespace troupe

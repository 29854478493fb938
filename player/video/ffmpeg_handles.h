#pragma once

#include <memory>

struct AVCodecContext;
struct AVCodecParameters;
struct AVFormatContext;
struct AVFrame;
struct AVPacket;

namespace troupe {

struct FfmpegRelease {
  void operator()(AVCodecContext* encoder) const;
  void operator()(AVCodecParameters* parameters) const;
  void operator()(AVFormatContext* container) const;  ///< Closes its file too.
  void operator()(AVFrame* frame) const;
  void operator()(AVPacket* packet) const;
};

/// Owns one of FFmpeg's objects.
template <class T>
using Ffmpeg = std::unique_ptr<T, FfmpegRelease>;

}  // namespace troupe

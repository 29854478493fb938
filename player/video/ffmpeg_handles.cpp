#include "player/video/ffmpeg_handles.h"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

namespace troupe {

void FfmpegRelease::operator()(AVCodecContext* encoder) const { avcodec_free_context(&encoder); }

void FfmpegRelease::operator()(AVCodecParameters* parameters) const { avcodec_parameters_free(&parameters); }

void FfmpegRelease::operator()(AVFormatContext* container) const {
  avio_closep(&container->pb);
  avformat_free_context(container);
}

void FfmpegRelease::operator()(AVFrame* frame) const { av_frame_free(&frame); }

void FfmpegRelease::operator()(AVPacket* packet) const { av_packet_free(&packet); }

}  // namespace troupe

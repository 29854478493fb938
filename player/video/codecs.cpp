#include "player/video/codecs.h"

#include <fmt/core.h>
#include <libyuv/convert.h>
#include <libyuv/planar_functions.h>
#include <algorithm>
#include <array>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavutil/opt.h>
}

#include "runtime/sound/soundtrack.h"

namespace troupe {
namespace {

struct EncoderSettings {
  static constexpr const char* preset = "veryfast";
  static constexpr const char* quality = "20";  ///< x264's constant rate factor.
  static constexpr int threads = 4;             ///< x264's bytes depend on this, so it is not the machine's.
  static constexpr int keyframe_seconds = 4;    ///< Bounds the wait after a seek.
  static constexpr int aac_bits_per_second = 96'000;  ///< For each channel, as is the next.
  static constexpr int opus_bits_per_second = 64'000;
  /// VP9's slower settings cannot keep up with drawing. Its tiles let two threads work with the same bytes.
  static constexpr const char* vp9_options =
      "deadline=realtime:cpu-used=7:crf=24:lag-in-frames=0:tile-columns=1:row-mt=0";
  static constexpr int vp9_threads = 2;
};

AVSampleFormat sample_format_of(Container container) {
  return container == Container::webm ? AV_SAMPLE_FMT_FLT : AV_SAMPLE_FMT_FLTP;
}

AVPixelFormat pixel_format_of(const VideoFormat& format) {
  return format.container == Container::mov ? AV_PIX_FMT_ARGB
         : format.has_alpha                 ? AV_PIX_FMT_YUVA420P
                                            : AV_PIX_FMT_YUV420P;
}

Result<Ffmpeg<AVCodecContext>> new_encoder(const char* name) {
  av_log_set_level(AV_LOG_QUIET);
  const AVCodec* codec = avcodec_find_encoder_by_name(name);
  Ffmpeg<AVCodecContext> encoder(codec != nullptr ? avcodec_alloc_context3(codec) : nullptr);
  if (!encoder) return machine_error(fmt::format("this machine's FFmpeg libraries have no {} encoder", name));
  encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER | AV_CODEC_FLAG_BITEXACT;
  return encoder;
}

Result<Ffmpeg<AVCodecContext>> opened_encoder(Ffmpeg<AVCodecContext> encoder) {
  const char* name = encoder->codec->name;
  if (avcodec_open2(encoder.get(), nullptr, nullptr) < 0) {
    return machine_error(fmt::format("the {} encoder does not start", name));
  }
  return encoder;
}

Error no_memory_for_frame() { return machine_error("there is no memory left to encode the video"); }

}  // namespace

Result<Ffmpeg<AVCodecContext>> open_picture_encoder(const VideoFormat& format) {
  const FrameRate rate = format.rate;
  Result<Ffmpeg<AVCodecContext>> made = new_encoder(format.container == Container::mp4    ? "libx264"
                                                    : format.container == Container::webm ? "libvpx-vp9"
                                                                                          : "qtrle");
  if (!made) return made;
  AVCodecContext& encoder = **made;
  encoder.width = format.size.width;
  encoder.height = format.size.height;
  encoder.sample_aspect_ratio = {1, 1};
  av_reduce(&encoder.framerate.num, &encoder.framerate.den, rate.thousandths(), 1000, INT_MAX);
  encoder.time_base = av_inv_q(encoder.framerate);
  encoder.gop_size =
      static_cast<int>(rate.frames_in(std::chrono::seconds(EncoderSettings::keyframe_seconds)));
  encoder.pix_fmt = pixel_format_of(format);
  if (format.container == Container::mov) return opened_encoder(std::move(*made));
  // The picture is sRGB, and libyuv converts it with BT.601's matrix, averaging each square of four pixels.
  encoder.color_primaries = AVCOL_PRI_BT709;
  encoder.color_trc = AVCOL_TRC_IEC61966_2_1;
  encoder.colorspace = AVCOL_SPC_SMPTE170M;
  encoder.color_range = AVCOL_RANGE_MPEG;
  encoder.chroma_sample_location = AVCHROMA_LOC_CENTER;
  if (format.container == Container::webm) {
    encoder.thread_count = EncoderSettings::vp9_threads;
    encoder.bit_rate = 0;
    av_set_options_string(encoder.priv_data, EncoderSettings::vp9_options, "=", ":");
    return opened_encoder(std::move(*made));
  }
  encoder.thread_count = EncoderSettings::threads;
  encoder.thread_type = FF_THREAD_FRAME;
  av_opt_set(encoder.priv_data, "preset", EncoderSettings::preset, 0);
  av_opt_set(encoder.priv_data, "crf", EncoderSettings::quality, 0);
  av_opt_set(encoder.priv_data, "x264-params", "cpu-independent=1:chromaloc=1", 0);
  return opened_encoder(std::move(*made));
}

Result<Ffmpeg<AVCodecContext>> open_sound_encoder(const VideoFormat& format) {
  const bool is_aac = format.container != Container::webm;
  Result<Ffmpeg<AVCodecContext>> made = new_encoder(is_aac ? "aac" : "libopus");
  if (!made) return made;
  AVCodecContext& encoder = **made;
  encoder.sample_fmt = sample_format_of(format.container);
  encoder.sample_rate = soundtrack_rate;
  encoder.time_base = {1, soundtrack_rate};
  encoder.bit_rate = is_aac ? EncoderSettings::aac_bits_per_second : EncoderSettings::opus_bits_per_second;
  encoder.bit_rate *= static_cast<int>(format.channels);
  av_channel_layout_default(&encoder.ch_layout, static_cast<int>(format.channels));
  // At this rate for one voice, the slower search for quantisers gains nothing.
  if (is_aac) av_opt_set(encoder.priv_data, "aac_coder", "fast", 0);
  return opened_encoder(std::move(*made));
}

std::int64_t sound_packet_at(const VideoFormat& format, std::int64_t frame) {
  const auto samples = static_cast<std::int64_t>(sound_frame_samples(format.container));
  // An MP4 can hide the sound before its first picture, but a WebM would have to put the picture off.
  const std::int64_t rounding = format.container == Container::mp4 ? 0 : samples - 1;
  return (sample_at(format.rate.time_of(frame)) + rounding) / samples;
}

Result<Ffmpeg<AVFrame>> picture_frame(const Image& image, std::int64_t index, const VideoFormat& format) {
  Ffmpeg<AVFrame> frame(av_frame_alloc());
  if (!frame) return no_memory_for_frame();
  frame->format = pixel_format_of(format);
  frame->width = image.size.width;
  frame->height = image.size.height;
  frame->pts = index;
  if (av_frame_get_buffer(frame.get(), 0) < 0) return no_memory_for_frame();
  // libyuv names the bytes of a pixel from last to first.
  if (format.container == Container::mov) {
    constexpr std::array<std::uint8_t, 16> alpha_first = {3,  0, 1, 2,  7,  4,  5,  6,
                                                          11, 8, 9, 10, 15, 12, 13, 14};
    libyuv::ARGBShuffle(image.pixels.data(), 4 * frame->width, frame->data[0], frame->linesize[0],
                        alpha_first.data(), frame->width, frame->height);
    for (int y = 0; y < frame->height && !format.has_alpha; ++y) {
      for (int x = 0; x < frame->width; ++x) frame->data[0][y * frame->linesize[0] + 4 * x] = 255;
    }
    return frame;
  }
  if (format.has_alpha)
    libyuv::ARGBExtractAlpha(image.pixels.data(), 4 * frame->width, frame->data[3], frame->linesize[3],
                             frame->width, frame->height);
  libyuv::ABGRToI420(image.pixels.data(), 4 * frame->width, frame->data[0], frame->linesize[0],
                     frame->data[1], frame->linesize[1], frame->data[2], frame->linesize[2], frame->width,
                     frame->height);
  return frame;
}

Result<Ffmpeg<AVFrame>> sound_frame(std::span<const float> samples, std::int64_t first_sample,
                                    const VideoFormat& format) {
  const std::size_t channels = count_of(format.channels);
  Ffmpeg<AVFrame> frame(av_frame_alloc());
  if (!frame) return no_memory_for_frame();
  frame->format = sample_format_of(format.container);
  frame->sample_rate = soundtrack_rate;
  frame->nb_samples = static_cast<int>(samples.size() / channels);
  frame->pts = first_sample;
  av_channel_layout_default(&frame->ch_layout, static_cast<int>(channels));
  if (av_frame_get_buffer(frame.get(), 0) < 0) return no_memory_for_frame();
  const std::size_t planes = frame->format == AV_SAMPLE_FMT_FLTP ? channels : 1;
  for (std::size_t i = 0; i < samples.size(); ++i)
    reinterpret_cast<float*>(frame->data[i % planes])[i / planes] = samples[i];
  return frame;
}

}  // namespace troupe

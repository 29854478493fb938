#include "player/video/video_joiner.h"

#include <fmt/core.h>
#include <algorithm>

extern "C" {
#include <libavformat/avformat.h>
#include <libavutil/intreadwrite.h>
}

#include "player/video/codecs.h"

namespace troupe {
namespace {

struct InputRelease {
  void operator()(AVFormatContext* input) const { avformat_close_input(&input); }
};
using Demuxer = std::unique_ptr<AVFormatContext, InputRelease>;

/// Nothing is guessed and nothing is decoded: packets come as they were stored.
Result<Demuxer> open_part(const Path& path, Container container) {
  av_log_set_level(AV_LOG_QUIET);
  const bool is_mp4 = container == Container::mp4;
  AVDictionary* options = nullptr;
  av_dict_set(&options, "protocol_whitelist", "file", 0);
  av_dict_set(&options, "fflags", "noparse+nofillin", 0);
  av_dict_set(&options, "ignore_editlist", "1", 0);
  AVFormatContext* opened = nullptr;
  avformat_open_input(&opened, ("file:" + path.string()).c_str(),
                      av_find_input_format(is_mp4 ? "mp4" : "webm"), &options);
  av_dict_free(&options);
  Demuxer input(opened);
  const auto has = [&](int track, AVCodecID codec) {
    return input->streams[track]->codecpar->codec_id == codec;
  };
  if (!input || input->nb_streams < 2 || !has(picture_track, is_mp4 ? AV_CODEC_ID_H264 : AV_CODEC_ID_VP9) ||
      !has(sound_track, is_mp4 ? AV_CODEC_ID_AAC : AV_CODEC_ID_OPUS))
    return Error{"it does not hold a video as Troupe writes them"};
  return input;
}

/// All that a decoder is told once, and that must therefore fit every part.
std::string codec_settings_of(const AVFormatContext& input) {
  std::string settings;
  for (const int track : {picture_track, sound_track}) {
    const AVCodecParameters& codec = *input.streams[track]->codecpar;
    settings += fmt::format("{}x{} {} ", codec.width, codec.height, codec.sample_rate);
    settings.append(codec.extradata, codec.extradata + codec.extradata_size);
  }
  return settings;
}

/// Tells a player of Opus to drop the silence that fills the last packet.
int mark_end_padding(AVPacket& packet, std::int64_t samples) {
  constexpr std::size_t size = 10;
  std::uint8_t* skips = av_packet_new_side_data(&packet, AV_PKT_DATA_SKIP_SAMPLES, size);
  if (skips == nullptr) return AVERROR(ENOMEM);
  std::fill_n(skips, size, 0);
  AV_WL32(skips + 4, static_cast<std::uint32_t>(samples));
  return 0;
}

}  // namespace

VideoJoiner::VideoJoiner(const OutputFile& file, VideoFormat whole, std::int64_t frames, std::int64_t samples)
    : file_(file), format_(std::move(whole)), frames_(frames), samples_(samples) {}

Result<> VideoJoiner::begin_with(AVFormatContext& input) {
  codec_settings_ = codec_settings_of(input);
  AVCodecParameters& picture = *input.streams[picture_track]->codecpar;
  AVCodecParameters& sound = *input.streams[sound_track]->codecpar;
  // What a container does not keep, or keeps only for the part.
  picture.sample_aspect_ratio = {1, 1};
  picture.bit_rate = 0;
  sound.bit_rate = 0;
  sound.frame_size = static_cast<int>(sound_frame_samples(format_.container));
  if (format_.container == Container::mp4) sound.initial_padding = sound.frame_size;
  sound_delay_ = sound.initial_padding;
  Result<ContainerWriter> writer = ContainerWriter::open(file_, format_, picture, sound);
  if (!writer) return writer.error();
  writer_ = std::move(*writer);
  return {};
}

Result<> VideoJoiner::add(const Path& path, VideoPart part) {
  const Result<Demuxer> opened = open_part(path, format_.container);
  if (!opened) return opened.error();
  AVFormatContext& input = **opened;
  if (Result<> begun = writer_ ? Result<>() : begin_with(input); !begun) return begun;
  if (codec_settings_of(input) != codec_settings_)
    return Error{"it is encoded unlike the first piece, perhaps by another version of FFmpeg"};
  const auto packet_samples = static_cast<std::int64_t>(sound_frame_samples(format_.container));
  Progress progress{.part = part,
                    .sound_packet = sound_packet_at(format_, part.first_frame),
                    .sound_end = part.end() == frames_
                                     ? (samples_ + sound_delay_ + packet_samples - 1) / packet_samples
                                     : sound_packet_at(format_, part.end())};
  const Ffmpeg<AVPacket> packet(av_packet_alloc());
  if (!packet) return writer_->check(AVERROR(ENOMEM));
  while (av_read_frame(&input, packet.get()) >= 0 && (packet->flags & AV_PKT_FLAG_CORRUPT) == 0) {
    av_packet_free_side_data(packet.get());
    Result<> copied;
    if (packet->stream_index == picture_track)
      copied = copy_picture(input, *packet, progress);
    else if (packet->stream_index == sound_track)
      copied = copy_sound(*packet, progress);
    if (!copied) return copied;
    av_packet_unref(packet.get());
  }
  if (progress.frames != part.frames)
    return Error{fmt::format("it holds {} of its {} frames", progress.frames, part.frames)};
  if (progress.sound_packet != progress.sound_end) return Error{"its sound is cut short"};
  return {};
}

Result<> VideoJoiner::copy_picture(const AVFormatContext& input, AVPacket& packet, Progress& progress) {
  if (progress.frames == 0) progress.first_time = packet.pts;
  const std::int64_t stored = progress.frames++;
  // A WebM's times are rounded to milliseconds, but its pictures are in the order in which they are shown.
  const std::int64_t shown = format_.container == Container::webm
                                 ? stored
                                 : av_rescale_q(av_sat_sub64(packet.pts, progress.first_time),
                                                input.streams[picture_track]->time_base,
                                                {1000, static_cast<int>(format_.rate.thousandths())});
  const std::int64_t decoded = stored - picture_delay(format_.container);
  if (stored >= progress.part.frames || shown >= progress.part.frames ||
      shown < std::max<std::int64_t>(decoded, 0) || (stored == 0 && (packet.flags & AV_PKT_FLAG_KEY) == 0))
    return Error{"its frames are not those that its label says"};
  packet.pts = progress.part.first_frame + shown;
  packet.dts = progress.part.first_frame + decoded;
  return writer_->add_picture(packet);
}

Result<> VideoJoiner::copy_sound(AVPacket& packet, Progress& progress) {
  if (progress.sound_packet == progress.sound_end) return {};
  const auto packet_samples = static_cast<std::int64_t>(sound_frame_samples(format_.container));
  packet.pts = packet.dts = progress.sound_packet++ * packet_samples - sound_delay_;
  packet.duration = std::min(packet_samples, samples_ - packet.pts);
  if (format_.container == Container::webm && packet.duration < packet_samples) {
    if (const int code = mark_end_padding(packet, packet_samples - packet.duration); code < 0)
      return writer_->check(code);
  }
  return writer_->add_sound(packet);
}

}  // namespace troupe

#include "player/video/muxer.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
}

#include "player/video/codecs.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr int subtitle_stream = 2;
constexpr AVRational subtitle_time_base = {1, 1000};

/// The sample description of 3GPP TS 26.245.
// clang-format off
constexpr auto timed_text_style = std::to_array<std::uint8_t>({
    0, 0, 0, 0, 1, 0xFF,                                // No effects; centred, at the bottom.
    0, 0, 0, 0xB0, 0, 0, 0, 0, 0, 0, 0, 0,              // On translucent black, in the default box.
    0, 0, 0, 0, 0, 1, 0, 18, 0xFF, 0xFF, 0xFF, 0xFF,    // In font 1, plain, of size 18, white.
    0, 0, 0, 23, 'f', 't', 'a', 'b', 0, 1, 0, 1, 10, 'S', 'a', 'n', 's', '-', 'S', 'e', 'r', 'i', 'f'});
// clang-format on

}  // namespace

Result<Muxer> Muxer::open(const OutputFile& file, const VideoFormat& format) {
  Muxer muxer(file, format);
  AVFormatContext* container = nullptr;
  // The prefix keeps a colon in the name from being taken for a protocol.
  const std::string address = "file:" + file.working_path().string();
  const int code = avformat_alloc_output_context2(
      &container, nullptr, format.container == Container::mp4 ? "mp4" : "webm", address.c_str());
  muxer.container_.reset(container);
  muxer.packet_.reset(av_packet_alloc());
  Result<> status = muxer.check(muxer.packet_ ? code : AVERROR(ENOMEM));
  if (status) status = muxer.add_track(muxer.picture_, open_picture_encoder(format));
  if (status) status = muxer.add_track(muxer.sound_, open_sound_encoder(format.container));
  if (status && !format.subtitles.empty()) status = muxer.add_subtitle_track();
  if (status) status = muxer.write_header();
  if (!status) return status.error();
  return muxer;
}

Result<> Muxer::add_track(Track& track, Result<Ffmpeg<AVCodecContext>> encoder) {
  if (!encoder) return encoder.error();
  AVStream* stream = avformat_new_stream(container_.get(), nullptr);
  if (stream == nullptr) return check(AVERROR(ENOMEM));
  track = {std::move(*encoder), stream->index};
  stream->time_base = track.encoder->time_base;
  stream->avg_frame_rate = track.encoder->framerate;
  return check(avcodec_parameters_from_context(stream->codecpar, track.encoder.get()));
}

Result<> Muxer::add_subtitle_track() {
  AVStream* stream = avformat_new_stream(container_.get(), nullptr);
  if (stream == nullptr) return check(AVERROR(ENOMEM));
  stream->time_base = subtitle_time_base;
  AVCodecParameters& codec = *stream->codecpar;
  codec.codec_type = AVMEDIA_TYPE_SUBTITLE;
  codec.codec_id = format_.container == Container::mp4 ? AV_CODEC_ID_MOV_TEXT : AV_CODEC_ID_WEBVTT;
  if (format_.container != Container::mp4) return {};
  codec.extradata =
      static_cast<std::uint8_t*>(av_mallocz(timed_text_style.size() + AV_INPUT_BUFFER_PADDING_SIZE));
  if (codec.extradata == nullptr) return check(AVERROR(ENOMEM));
  std::ranges::copy(timed_text_style, codec.extradata);
  codec.extradata_size = timed_text_style.size();
  return {};
}

Result<> Muxer::write_subtitles_before(Time time) {
  const std::vector<TimedText>& subtitles = format_.subtitles;
  for (; subtitles_written_ < subtitles.size() && subtitles[subtitles_written_].start < time;
       ++subtitles_written_) {
    const TimedText& subtitle = subtitles[subtitles_written_];
    std::string bytes = subtitle.text.substr(0, UINT16_MAX);
    if (format_.container == Container::mp4)
      bytes.insert(bytes.begin(), {static_cast<char>(bytes.size() >> 8U), static_cast<char>(bytes.size())});
    if (const int code = av_new_packet(packet_.get(), static_cast<int>(bytes.size())); code < 0)
      return check(code);
    std::ranges::copy(bytes, packet_->data);
    packet_->stream_index = subtitle_stream;
    packet_->pts = packet_->dts = std::chrono::round<std::chrono::milliseconds>(subtitle.start).count();
    packet_->duration = std::chrono::round<std::chrono::milliseconds>(subtitle.end).count() - packet_->pts;
    av_packet_rescale_ts(packet_.get(), subtitle_time_base, container_->streams[subtitle_stream]->time_base);
    if (Result<> written = check(av_interleaved_write_frame(container_.get(), packet_.get())); !written)
      return written;
  }
  return {};
}

Result<> Muxer::write_header() {
  container_->flags |= AVFMT_FLAG_BITEXACT;
  if (format_.container == Container::mp4) {
    // The index is moved to the front by reading the file back. A pipe cannot be, and gets fragments.
    std::error_code ignored;
    const bool rereadable = std::filesystem::is_regular_file(file_->working_path(), ignored);
    av_opt_set(container_->priv_data, "movflags",
               rereadable ? "faststart+write_colr" : "frag_keyframe+delay_moov+write_colr", 0);
    // Both encoders start before time 0; the edit list tells a player to skip that.
    av_opt_set_int(container_->priv_data, "use_editlist", 1, 0);
  }
  if (Result<> opened = check(avio_open(&container_->pb, container_->url, AVIO_FLAG_WRITE)); !opened)
    return opened;
  return check(avformat_write_header(container_.get(), nullptr));
}

Result<> Muxer::add(const AVFrame& frame) {
  if (frame.nb_samples > 0) return encode(sound_, &frame);
  const Result<> subtitled = write_subtitles_before(format_.rate.time_of(frame.pts + 1));
  return subtitled ? encode(picture_, &frame) : subtitled;
}

Result<> Muxer::encode(const Track& track, const AVFrame* frame) {
  int code = avcodec_send_frame(track.encoder.get(), frame);
  while (code >= 0) {
    code = avcodec_receive_packet(track.encoder.get(), packet_.get());
    if (code == AVERROR(EAGAIN) || code == AVERROR_EOF) return check(0);
    if (code < 0) break;
    if (&track == &picture_) packet_->duration = 1;
    // A player takes Opus's delay off the times in a WebM, and older muxers leave it to the caller to add it.
    if (&track == &sound_ && format_.container == Container::webm && LIBAVFORMAT_VERSION_MAJOR < 60)
      packet_->dts = packet_->pts += track.encoder->initial_padding;
    packet_->stream_index = track.stream;
    av_packet_rescale_ts(packet_.get(), track.encoder->time_base,
                         container_->streams[track.stream]->time_base);
    code = av_interleaved_write_frame(container_.get(), packet_.get());
  }
  return check(code);
}

Result<> Muxer::finish() {
  Result<> status = encode(picture_, nullptr);
  if (status) status = encode(sound_, nullptr);
  if (status) status = check(av_write_trailer(container_.get()));
  if (status) status = check(avio_closep(&container_->pb));
  return status;
}

Result<> Muxer::check(int code) const {
  // FFmpeg's own codes are four letters, far past any of the system's.
  constexpr int last_system_error = 4095;
  if (container_ && container_->pb != nullptr && container_->pb->error < 0) code = container_->pb->error;
  if (code >= 0) return {};
  if (AVUNERROR(code) <= last_system_error) return file_->failure(AVUNERROR(code));
  std::array<char, AV_ERROR_MAX_STRING_SIZE> reason{};
  av_strerror(code, reason.data(), reason.size());
  return machine_error(
      fmt::format("cannot encode '{}': {}", file_->path().string(), lower_case(reason.data())));
}

}  // namespace troupe

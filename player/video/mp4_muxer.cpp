#include "player/video/mp4_muxer.h"

#include <fmt/core.h>
#include <array>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
}

#include "player/video/codecs.h"
#include "runtime/base/text.h"

namespace troupe {

Result<Mp4Muxer> Mp4Muxer::open(const OutputFile& file, ImageSize size, FrameRate rate) {
  Mp4Muxer muxer(file);
  AVFormatContext* container = nullptr;
  // The prefix keeps a colon in the name from being taken for a protocol.
  const std::string address = "file:" + file.working_path().string();
  const int code = avformat_alloc_output_context2(&container, nullptr, "mp4", address.c_str());
  muxer.container_.reset(container);
  muxer.packet_.reset(av_packet_alloc());
  Result<> status = muxer.check(muxer.packet_ ? code : AVERROR(ENOMEM));
  if (status) status = muxer.add_track(muxer.picture_, open_h264(size, rate));
  if (status) status = muxer.add_track(muxer.sound_, open_aac());
  if (status) status = muxer.write_header();
  if (!status) return status.error();
  return muxer;
}

Result<> Mp4Muxer::add_track(Track& track, Result<Ffmpeg<AVCodecContext>> encoder) {
  if (!encoder) return encoder.error();
  AVStream* stream = avformat_new_stream(container_.get(), nullptr);
  if (stream == nullptr) return check(AVERROR(ENOMEM));
  track = {std::move(*encoder), stream->index};
  stream->time_base = track.encoder->time_base;
  stream->avg_frame_rate = track.encoder->framerate;
  return check(avcodec_parameters_from_context(stream->codecpar, track.encoder.get()));
}

Result<> Mp4Muxer::write_header() {
  container_->flags |= AVFMT_FLAG_BITEXACT;
  // The index is moved to the front by reading the file back. A pipe cannot be, and gets fragments.
  std::error_code ignored;
  const bool rereadable = std::filesystem::is_regular_file(file_->working_path(), ignored);
  av_opt_set(container_->priv_data, "movflags",
             rereadable ? "faststart+write_colr" : "frag_keyframe+delay_moov+write_colr", 0);
  // Both encoders start before time 0; the edit list tells a player to skip that.
  av_opt_set_int(container_->priv_data, "use_editlist", 1, 0);
  if (Result<> opened = check(avio_open(&container_->pb, container_->url, AVIO_FLAG_WRITE)); !opened)
    return opened;
  return check(avformat_write_header(container_.get(), nullptr));
}

Result<> Mp4Muxer::add(const AVFrame& frame) {
  return encode(frame.nb_samples > 0 ? sound_ : picture_, &frame);
}

Result<> Mp4Muxer::encode(const Track& track, const AVFrame* frame) {
  int code = avcodec_send_frame(track.encoder.get(), frame);
  while (code >= 0) {
    code = avcodec_receive_packet(track.encoder.get(), packet_.get());
    if (code == AVERROR(EAGAIN) || code == AVERROR_EOF) return check(0);
    if (code < 0) break;
    if (&track == &picture_) packet_->duration = 1;
    packet_->stream_index = track.stream;
    av_packet_rescale_ts(packet_.get(), track.encoder->time_base,
                         container_->streams[track.stream]->time_base);
    code = av_interleaved_write_frame(container_.get(), packet_.get());
  }
  return check(code);
}

Result<> Mp4Muxer::finish() {
  Result<> status = encode(picture_, nullptr);
  if (status) status = encode(sound_, nullptr);
  if (status) status = check(av_write_trailer(container_.get()));
  if (status) status = check(avio_closep(&container_->pb));
  return status;
}

Result<> Mp4Muxer::check(int code) const {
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

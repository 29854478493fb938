#include "player/video/muxer.h"

#include <algorithm>
#include <utility>

extern "C" {
#include <libavcodec/avcodec.h>
}

#include "player/video/codecs.h"
#include "runtime/sound/soundtrack.h"

namespace troupe {
namespace {

/// Null where memory has run out.
Ffmpeg<AVCodecParameters> parameters_of(const AVCodecContext& encoder) {
  Ffmpeg<AVCodecParameters> parameters(avcodec_parameters_alloc());
  if (parameters && avcodec_parameters_from_context(parameters.get(), &encoder) < 0) parameters.reset();
  return parameters;
}

}  // namespace

Result<Muxer> Muxer::open(const OutputFile& file, const VideoFormat& format) {
  Result<Ffmpeg<AVCodecContext>> picture = open_picture_encoder(format);
  if (!picture) return picture.error();
  Result<Ffmpeg<AVCodecContext>> sound = open_sound_encoder(format);
  if (!sound) return sound.error();
  const Ffmpeg<AVCodecParameters> picture_parameters = parameters_of(**picture);
  const Ffmpeg<AVCodecParameters> sound_parameters = parameters_of(**sound);
  Ffmpeg<AVPacket> packet(av_packet_alloc());
  if (!picture_parameters || !sound_parameters || !packet) return file.failure(ENOMEM);
  Result<ContainerWriter> writer =
      ContainerWriter::open(file, format, *picture_parameters, *sound_parameters);
  if (!writer) return writer.error();
  Muxer muxer(std::move(*writer), format);
  muxer.picture_ = std::move(*picture);
  muxer.sound_ = std::move(*sound);
  muxer.packet_ = std::move(packet);
  if (const std::optional<VideoPart>& part = format.part) {
    // One packet more than the part owns holds the rest of its last picture's sound, for a player of the
    // part.
    muxer.kept_sound_ = {sound_packet_at(format, part->first_frame), sound_packet_at(format, part->end()) + 1,
                         sample_at(format.rate.time_of(part->first_frame))};
  }
  return muxer;
}

Result<> Muxer::add(const AVFrame& frame) {
  return encode(frame.nb_samples > 0 ? *sound_ : *picture_, &frame);
}

Result<> Muxer::encode(AVCodecContext& encoder, const AVFrame* frame) {
  int code = avcodec_send_frame(&encoder, frame);
  while (code >= 0) {
    code = avcodec_receive_packet(&encoder, packet_.get());
    if (code == AVERROR(EAGAIN) || code == AVERROR_EOF) return writer_.check(0);
    if (code < 0) break;
    if (Result<> stored = &encoder == picture_.get() ? store_picture() : store_sound(); !stored)
      return stored;
  }
  return writer_.check(code);
}

Result<> Muxer::store_picture() {
  if (!format_.is_in_runs) return writer_.add_picture(*packet_);
  run_.push_back({static_cast<std::uint32_t>(packet_->pts),
                  (packet_->flags & AV_PKT_FLAG_KEY) != 0,
                  {packet_->data, packet_->data + packet_->size}});
  av_packet_unref(packet_.get());
  return add(run_.back());
}

Result<> Muxer::add(const StoredPicture& picture) {
  av_packet_unref(packet_.get());
  if (const int code = av_new_packet(packet_.get(), static_cast<int>(picture.bytes.size())); code < 0)
    return writer_.check(code);
  std::ranges::copy(picture.bytes, packet_->data);
  packet_->flags = picture.is_key ? AV_PKT_FLAG_KEY : 0;
  packet_->pts = run_start_ + picture.shown;
  packet_->dts = pictures_stored_++ - picture_delay(format_.container);
  return writer_.add_picture(*packet_);
}

Result<PictureRun> Muxer::end_run() {
  // Only a run that was added whole has left the encoder as it was.
  if (pictures_stored_ - run_start_ == std::ssize(run_)) {
    if (const Result<> drained = encode(*picture_, nullptr); !drained) return drained.error();
    Result<Ffmpeg<AVCodecContext>> fresh = open_picture_encoder(format_);
    if (!fresh) return fresh.error();
    picture_ = std::move(*fresh);
  }
  run_start_ = pictures_stored_;
  return std::exchange(run_, {});
}

Result<> Muxer::store_sound() {
  const std::int64_t number = sound_packets_++;
  if (number < kept_sound_.first_packet || number > kept_sound_.last_packet) return {};
  packet_->dts = packet_->pts -= kept_sound_.first_sample;
  return writer_.add_sound(*packet_);
}

Result<> Muxer::finish() {
  Result<> status = encode(*picture_, nullptr);
  if (status) status = encode(*sound_, nullptr);
  return status ? writer_.finish() : status;
}

}  // namespace troupe

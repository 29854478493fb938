#include "player/video/container_writer.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>

extern "C" {
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
}

#include "runtime/base/text.h"
#include "runtime/sound/soundtrack.h"

namespace troupe {
namespace {

constexpr int subtitle_track = 2;
constexpr AVRational sound_time_base = {1, soundtrack_rate};
constexpr AVRational subtitle_time_base = {1, 1000};

/// The sample description of 3GPP TS 26.245.
// clang-format off
constexpr auto timed_text_style = std::to_array<std::uint8_t>({
    0, 0, 0, 0, 1, 0xFF,                                // No effects; centred, at the bottom.
    0, 0, 0, 0xB0, 0, 0, 0, 0, 0, 0, 0, 0,              // On translucent black, in the default box.
    0, 0, 0, 0, 0, 1, 0, 18, 0xFF, 0xFF, 0xFF, 0xFF,    // In font 1, plain, of size 18, white.
    0, 0, 0, 23, 'f', 't', 'a', 'b', 0, 1, 0, 1, 10, 'S', 'a', 'n', 's', '-', 'S', 'e', 'r', 'i', 'f'});
// clang-format on

AVRational picture_time_base(FrameRate rate) {
  AVRational base;
  av_reduce(&base.num, &base.den, 1000, rate.thousandths(), INT_MAX);
  return base;
}

void name_language(AVStream& track, const std::string& language) {
  if (!language.empty()) av_dict_set(&track.metadata, "language", language.c_str(), 0);
}

int store_packet(AVFormatContext& container, AVPacket& packet, int track, AVRational time_base) {
  packet.stream_index = track;
  av_packet_rescale_ts(&packet, time_base, container.streams[track]->time_base);
  return av_interleaved_write_frame(&container, &packet);
}

}  // namespace

Result<ContainerWriter> ContainerWriter::open(const OutputFile& file, const VideoFormat& format,
                                              const AVCodecParameters& picture,
                                              const AVCodecParameters& sound) {
  ContainerWriter writer(file, format);
  AVFormatContext* container = nullptr;
  // The prefix keeps a colon in the name from being taken for a protocol.
  const std::string address = "file:" + file.working_path().string();
  const int code = avformat_alloc_output_context2(&container, nullptr,
                                                  format.container == Container::mp4    ? "mp4"
                                                  : format.container == Container::webm ? "webm"
                                                                                        : "mov",
                                                  address.c_str());
  writer.container_.reset(container);
  writer.packet_.reset(av_packet_alloc());
  Result<> status = writer.check(writer.packet_ ? code : AVERROR(ENOMEM));
  if (status) status = writer.add_tracks(picture, sound);
  if (status && !format.subtitles.empty()) status = writer.add_subtitle_track();
  if (status) status = writer.add_chapters();
  if (status) status = writer.write_header();
  if (!status) return status.error();
  return writer;
}

Result<> ContainerWriter::add_tracks(const AVCodecParameters& picture, const AVCodecParameters& sound) {
  AVStream* pictures = avformat_new_stream(container_.get(), nullptr);
  AVStream* sounds = avformat_new_stream(container_.get(), nullptr);
  if (pictures == nullptr || sounds == nullptr) return check(AVERROR(ENOMEM));
  pictures->time_base = picture_time_base(format_.rate);
  pictures->avg_frame_rate = av_inv_q(pictures->time_base);
  sounds->time_base = sound_time_base;
  name_language(*sounds, format_.language);
  const int code = avcodec_parameters_copy(pictures->codecpar, &picture);
  return check(code < 0 ? code : avcodec_parameters_copy(sounds->codecpar, &sound));
}

Result<> ContainerWriter::add_subtitle_track() {
  AVStream* stream = avformat_new_stream(container_.get(), nullptr);
  if (stream == nullptr) return check(AVERROR(ENOMEM));
  stream->time_base = subtitle_time_base;
  name_language(*stream, format_.language);
  AVCodecParameters& codec = *stream->codecpar;
  codec.codec_type = AVMEDIA_TYPE_SUBTITLE;
  codec.codec_id = format_.container == Container::webm ? AV_CODEC_ID_WEBVTT : AV_CODEC_ID_MOV_TEXT;
  if (format_.container == Container::webm) return {};
  codec.extradata =
      static_cast<std::uint8_t*>(av_mallocz(timed_text_style.size() + AV_INPUT_BUFFER_PADDING_SIZE));
  if (codec.extradata == nullptr) return check(AVERROR(ENOMEM));
  std::ranges::copy(timed_text_style, codec.extradata);
  codec.extradata_size = timed_text_style.size();
  return {};
}

Result<> ContainerWriter::add_chapters() {
  for (const TimedText& each : format_.chapters) {
    auto* chapter = static_cast<AVChapter*>(av_mallocz(sizeof(AVChapter)));
    auto count = static_cast<int>(container_->nb_chapters);
    if (chapter == nullptr ||
        av_dynarray_add_nofree(static_cast<void*>(&container_->chapters), &count, chapter) < 0) {
      av_free(chapter);
      return check(AVERROR(ENOMEM));
    }
    container_->nb_chapters = static_cast<unsigned>(count);
    *chapter = {.id = count,
                .time_base = subtitle_time_base,
                .start = std::chrono::round<std::chrono::milliseconds>(each.start).count(),
                .end = std::chrono::round<std::chrono::milliseconds>(each.end).count()};
    av_dict_set(&chapter->metadata, "title", each.text.c_str(), 0);
  }
  return {};
}

Result<> ContainerWriter::write_subtitles_before(Time time) {
  const std::vector<TimedText>& subtitles = format_.subtitles;
  for (; subtitles_written_ < subtitles.size() && subtitles[subtitles_written_].start < time;
       ++subtitles_written_) {
    const TimedText& subtitle = subtitles[subtitles_written_];
    std::string bytes = subtitle.text.substr(0, UINT16_MAX);
    if (format_.container != Container::webm)
      bytes.insert(bytes.begin(), {static_cast<char>(bytes.size() >> 8U), static_cast<char>(bytes.size())});
    if (const int code = av_new_packet(packet_.get(), static_cast<int>(bytes.size())); code < 0)
      return check(code);
    std::ranges::copy(bytes, packet_->data);
    packet_->pts = packet_->dts = std::chrono::round<std::chrono::milliseconds>(subtitle.start).count();
    packet_->duration = std::chrono::round<std::chrono::milliseconds>(subtitle.end).count() - packet_->pts;
    if (Result<> written = check(store_packet(*container_, *packet_, subtitle_track, subtitle_time_base));
        !written)
      return written;
  }
  return {};
}

Result<> ContainerWriter::write_header() {
  container_->flags |= AVFMT_FLAG_BITEXACT;
  if (format_.container != Container::webm) {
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

Result<> ContainerWriter::add_picture(AVPacket& packet) {
  if (Result<> subtitled = write_subtitles_before(format_.rate.time_of(packet.pts + 1)); !subtitled)
    return subtitled;
  packet.duration = 1;
  return check(store_packet(*container_, packet, picture_track, picture_time_base(format_.rate)));
}

Result<> ContainerWriter::add_sound(AVPacket& packet) {
  // A player takes Opus's delay off the times in a WebM, and older muxers leave it to the caller to add it.
  if (format_.container == Container::webm && LIBAVFORMAT_VERSION_MAJOR < 60)
    packet.dts = packet.pts += container_->streams[sound_track]->codecpar->initial_padding;
  return check(store_packet(*container_, packet, sound_track, sound_time_base));
}

Result<> ContainerWriter::finish() {
  Result<> status = check(av_write_trailer(container_.get()));
  if (status) status = check(avio_closep(&container_->pb));
  return status;
}

Result<> ContainerWriter::check(int code) const {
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

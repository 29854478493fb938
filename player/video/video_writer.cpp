#include "player/video/video_writer.h"

#include <fmt/core.h>

#include "player/video/codecs.h"
#include "player/video/encoding_thread.h"
#include "runtime/sound/soundtrack.h"

namespace troupe {

struct VideoWriter::Pipeline {
  Pipeline(Muxer muxer, VideoFormat video) : format(std::move(video)), encoding(std::move(muxer)) {}

  std::int64_t samples_waiting() const {
    return static_cast<std::int64_t>(waiting_samples.size() / count_of(format.channels));
  }

  Result<> send(Result<Ffmpeg<AVFrame>> frame) {
    if (status) status = frame ? encoding.add(std::move(*frame)) : Result<>(frame.error());
    return status;
  }

  Result<> send_waiting_samples() {
    Result<> sent = send(sound_frame(waiting_samples, samples_sent, format));
    samples_sent += samples_waiting();
    waiting_samples.clear();
    return sent;
  }

  VideoFormat format;
  std::int64_t run_start = 0;
  std::int64_t frames_sent = 0;
  std::int64_t samples_sent = 0;
  std::vector<float> waiting_samples;  ///< Too few for a sound frame.
  Result<> status;
  EncodingThread encoding;
};

VideoWriter::VideoWriter(std::unique_ptr<Pipeline> pipeline) : pipeline_(std::move(pipeline)) {}

VideoWriter::~VideoWriter() = default;

Result<std::unique_ptr<VideoWriter>> VideoWriter::create(OutputFile& file, const VideoFormat& format) {
  const ImageSize size = format.size;
  if (size.width <= 0 || size.height <= 0 || size.width % 2 != 0 || size.height % 2 != 0) {
    return usage_error(fmt::format("a video cannot be {}x{}: both sides must be even and above zero",
                                   size.width, size.height));
  }
  Result<Muxer> muxer = Muxer::open(file, format);
  if (!muxer) return muxer.error();
  return std::unique_ptr<VideoWriter>(new VideoWriter(std::make_unique<Pipeline>(std::move(*muxer), format)));
}

Result<> VideoWriter::add_frame(const Image& image) {
  const ImageSize size = pipeline_->format.size;
  if (image.size != size || std::ssize(image.pixels) != std::ptrdiff_t{4} * size.width * size.height) {
    return machine_error(fmt::format("a frame is not of the video's size, {}x{}", size.width, size.height));
  }
  return pipeline_->send(
      picture_frame(image, pipeline_->frames_sent++ - pipeline_->run_start, pipeline_->format));
}

Result<> VideoWriter::add_stored(const StoredPicture& picture) {
  const Result<Muxer*> muxer = pipeline_->encoding.idle_muxer();
  ++pipeline_->frames_sent;
  return muxer ? (*muxer)->add(picture) : muxer.error();
}

Result<PictureRun> VideoWriter::end_run() {
  const Result<Muxer*> muxer = pipeline_->encoding.idle_muxer();
  pipeline_->run_start = pipeline_->frames_sent;
  return muxer ? (*muxer)->end_run() : muxer.error();
}

Result<> VideoWriter::add_sound(std::span<const float> samples) {
  for (const float sample : samples) {
    pipeline_->waiting_samples.push_back(sample);
    if (pipeline_->waiting_samples.size() ==
            count_of(pipeline_->format.channels) * sound_frame_samples(pipeline_->format.container) &&
        !pipeline_->send_waiting_samples())
      break;
  }
  return pipeline_->status;
}

Result<> VideoWriter::finish() {
  Pipeline& pipeline = *pipeline_;
  if (pipeline.frames_sent == 0) return Error{"there is nothing to show: the video has no frames"};
  // Silence fills the sound out to the length of the picture.
  const std::int64_t length = sample_at(pipeline.format.rate.time_of(
      pipeline.format.part.value_or(VideoPart()).first_frame + pipeline.frames_sent));
  constexpr float silence = 0;
  while (pipeline.status && pipeline.samples_sent + pipeline.samples_waiting() < length) {
    pipeline.status = add_sound({&silence, 1});
  }
  if (!pipeline.waiting_samples.empty()) pipeline.status = pipeline.send_waiting_samples();
  if (pipeline.status) pipeline.status = pipeline.encoding.finish();
  return pipeline.status;
}

}  // namespace troupe

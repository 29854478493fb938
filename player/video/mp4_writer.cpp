#include "player/video/mp4_writer.h"

#include <fmt/core.h>

#include "player/video/codecs.h"
#include "player/video/encoding_thread.h"
#include "runtime/sound/soundtrack.h"

namespace troupe {

struct Mp4Writer::Pipeline {
  Pipeline(Mp4Muxer muxer, ImageSize frame_size, FrameRate frame_rate)
      : size(frame_size), rate(frame_rate), encoding(std::move(muxer)) {}

  Result<> send(Result<Ffmpeg<AVFrame>> frame) {
    if (status) status = frame ? encoding.add(std::move(*frame)) : Result<>(frame.error());
    return status;
  }

  Result<> send_waiting_samples() {
    Result<> sent = send(sound_frame(waiting_samples, samples_sent));
    samples_sent += std::ssize(waiting_samples);
    waiting_samples.clear();
    return sent;
  }

  ImageSize size;
  FrameRate rate;
  std::int64_t frames_sent = 0;
  std::int64_t samples_sent = 0;
  std::vector<float> waiting_samples;  ///< Too few for a sound frame.
  Result<> status;
  EncodingThread encoding;
};

Mp4Writer::Mp4Writer(std::unique_ptr<Pipeline> pipeline) : pipeline_(std::move(pipeline)) {}

Mp4Writer::~Mp4Writer() = default;

Result<std::unique_ptr<Mp4Writer>> Mp4Writer::create(OutputFile& file, ImageSize size, FrameRate rate) {
  if (size.width <= 0 || size.height <= 0 || size.width % 2 != 0 || size.height % 2 != 0) {
    return usage_error(fmt::format("a video cannot be {}x{}: both sides must be even and above zero",
                                   size.width, size.height));
  }
  Result<Mp4Muxer> muxer = Mp4Muxer::open(file, size, rate);
  if (!muxer) return muxer.error();
  return std::unique_ptr<Mp4Writer>(new Mp4Writer(std::make_unique<Pipeline>(std::move(*muxer), size, rate)));
}

Result<> Mp4Writer::add_frame(const Image& image) {
  const ImageSize size = pipeline_->size;
  if (image.size != size || std::ssize(image.pixels) != std::ptrdiff_t{4} * size.width * size.height) {
    return machine_error(fmt::format("a frame is not of the video's size, {}x{}", size.width, size.height));
  }
  return pipeline_->send(picture_frame(image, pipeline_->frames_sent++));
}

Result<> Mp4Writer::add_sound(std::span<const float> mono_48k) {
  for (const float sample : mono_48k) {
    pipeline_->waiting_samples.push_back(sample);
    if (pipeline_->waiting_samples.size() == aac_frame_samples && !pipeline_->send_waiting_samples()) break;
  }
  return pipeline_->status;
}

Result<> Mp4Writer::finish() {
  Pipeline& pipeline = *pipeline_;
  if (pipeline.frames_sent == 0) return Error{"there is nothing to show: the video has no frames"};
  // Silence fills the sound out to the length of the picture.
  const std::int64_t length = sample_at(pipeline.rate.time_of(pipeline.frames_sent));
  constexpr float silence = 0;
  while (pipeline.status && pipeline.samples_sent + std::ssize(pipeline.waiting_samples) < length) {
    pipeline.status = add_sound({&silence, 1});
  }
  if (!pipeline.waiting_samples.empty()) pipeline.status = pipeline.send_waiting_samples();
  if (pipeline.status) pipeline.status = pipeline.encoding.finish();
  return pipeline.status;
}

}  // namespace troupe

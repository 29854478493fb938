#include "player/serve/live_view.h"

#include "player/export/stools.h"
#include "player/serve/messages.h"
#include "runtime/base/base64.h"
#include "runtime/sound/sound_file.h"

namespace troupe::live {
namespace {

constexpr std::size_t most_frames_kept = 50;
constexpr std::size_t most_wishes = 64;

/// At half the rate, which is as high as synthetic voices go.
std::string half_rate_pcm(std::span<const float> samples) {
  std::vector<float> halved(samples.size() / 2);
  for (std::size_t i = 0; i < halved.size(); ++i) halved[i] = (samples[2 * i] + samples[2 * i + 1]) / 2;
  return pcm_of(halved);
}

}  // namespace

void LiveView::follow(const StageFrame& frame) {
  if (std::exchange(revision_, frame.revision) == frame.revision) return;
  const Performance& performance = frame.revision->performance;
  subtitles_ = subtitles_of(frame.program(), Time(), frame.time() + std::chrono::hours(1));
  std::vector<Stool> stools = stools_of(performance);
  if (model_ && std::ranges::equal(stools, stools_, {}, &Stool::position, &Stool::position)) return;
  const FrameRate rate = frame.program().rate;
  model_ =
      std::make_unique<WebModel>(performance, rate, frame.number, rate.frames_in(std::chrono::hours(24)));
  modelled_ = frame.revision;
  stools_ = std::move(stools);
  const Result<Json> description = model_->description();
  model_line_ = std::make_shared<const std::string>(
      line_of(description ? message("model", *description)
                          : message("error", {{"message", description.error().message}})));
}

LiveView::Shared LiveView::work_out(const StageFrame& frame) {
  follow(frame);
  Json view = message("view", {{"frame", frame.number},
                               {"time", seconds_of(frame.time())},
                               {"row", model_->row_of(frame.revision->performance, frame.number)},
                               {"captions", web_captions(subtitles_, frame.time())}});
  const Result<std::vector<float>> samples = sound_.up_to(frame, frame.program().actors);
  if (!samples) view["audio_error"] = samples.error().message;
  if (samples && std::ranges::any_of(*samples, [](float each) { return each != 0; }))
    view["sound"] = to_base64(half_rate_pcm(*samples));
  std::string text = line_of(view);
  text.erase(text.rfind('}'));
  return {model_line_, std::move(text)};
}

std::string LiveView::shot_of(const StageFrame& frame, const ViewWish& wish) {
  if (cameras_.size() >= most_wishes && !cameras_.contains(wish))
    cameras_.erase(
        std::ranges::min_element(cameras_, {}, [](const auto& each) { return each.second.frame; }));
  Cameras& cameras = cameras_[wish];
  if (frame.number <= cameras.frame) return cameras.shot;
  if (!cameras.camera) cameras.camera.emplace(opening_, wish);
  cameras.frame = frame.number;
  return cameras.shot = web_shot(cameras.camera->at(frame), frame.program()).dump();
}

std::string LiveView::lines_of(const StageFrame& frame, Viewer& viewer) {
  const std::scoped_lock lock(mutex_);
  if (frames_.empty() || frame.number > frames_.rbegin()->first)
    frames_.emplace(frame.number, work_out(frame));
  if (frames_.size() > most_frames_kept) frames_.erase(frames_.begin());
  const auto found = frames_.find(frame.number);
  if (found == frames_.end()) return {};
  const Shared& shared = found->second;
  std::string lines;
  if (std::exchange(viewer.model, shared.model) != shared.model) {
    lines = *shared.model;
    viewer.shot.clear();
  }
  lines += shared.view;
  if (std::string shot = shot_of(frame, viewer.wish); shot != viewer.shot)
    lines += ",\"shot\":" + (viewer.shot = std::move(shot));
  return lines + "}\n";
}

}  // namespace troupe::live

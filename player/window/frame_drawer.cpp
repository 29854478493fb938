#include "player/window/frame_drawer.h"

#include "player/film/overlay.h"
#include "player/film/staging.h"
#include "player/film/titling.h"
#include "player/video/lettering.h"

namespace troupe::window {
namespace {

bool is_same_stool(const Stool& a, const Stool& b) {
  return a.position == b.position && a.height == b.height && a.arrives == b.arrives;
}

/// Keeps a renderer for as long as the cast, the set and the size stay as they are.
class RendererCache {
 public:
  Result<DrawnFrame> draw(FrameRequest order) {
    const auto began = std::chrono::steady_clock::now();
    const Result<bool> is_new = prepare(order);
    if (!is_new) return is_new.error();
    const preview::Playable& playable = *order.playable;
    const Performance& performance = *playable.performance;
    const ViewSettings view_settings = order.view_settings;
    const Time time = order.time;
    const Camera camera =
        view_settings.orbit ? view_settings.orbit->camera() : playable.cameras->plan().camera_at(time);
    const PictureOrder picture = picture_order(performance, camera, time);
    DrawnFrame drawn{.order = std::move(order), .camera = camera};
    renderer_->draw(camera, picture.poses, {time, picture.props, picture.absent, picture.secondary},
                    drawn.image);
    for (std::size_t actor = 0; actor < picture.poses.size(); ++actor)
      drawn.joints.push_back(frames_of(performance.skeleton(actor), picture.poses[actor]));
    if (playable.cameras && !view_settings.orbit) draw_titling(playable.cameras, drawn.image, time);
    if (view_settings.shows_acts) draw_overlay(drawn.image, performance, camera, time);
    const auto subtitle = std::ranges::upper_bound(playable.subtitles, time, {}, &Subtitle::end);
    if (view_settings.shows_subtitles && subtitle != playable.subtitles.end() && subtitle->start <= time)
      draw_caption(drawn.image, subtitle->text,
                   !view_settings.orbit && playable.cameras->plan().has_low_faces(time));
    if (!*is_new)
      drawn.cost =
          from_seconds(std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    return drawn;
  }

 private:
  /// A text that no font has is left to a render to report.
  void draw_titling(const std::shared_ptr<const preview::OwnCameras>& cameras, Image& image, Time time) {
    if (std::exchange(titled_for_, {cameras, image.size}) != std::pair(cameras, image.size)) {
      titling_.reset();
      if (Result<Titling> made = Titling::create(cameras->take(), image.size))
        titling_.emplace(std::move(*made));
    }
    if (titling_) titling_->draw(image, time);
  }

  Result<bool> prepare(const FrameRequest& order) {
    const bool fits =
        renderer_ && size_ == order.view_settings.size && playable_->edition == order.playable->edition;
    if (fits && playable_->performance == order.playable->performance) return false;
    playable_ = order.playable;
    StageSetting setting = setting_of(*playable_->performance);
    if (fits && setting.actors == setting_.actors && setting.carried == setting_.carried &&
        std::ranges::equal(setting.stools, setting_.stools, is_same_stool))
      return false;
    renderer_.reset();
    setting_ = std::move(setting);
    size_ = order.view_settings.size;
    Result<std::unique_ptr<Renderer>> made = Renderer::create(size_, setting_);
    if (!made) return made.error();
    renderer_ = std::move(*made);
    return true;
  }

  std::shared_ptr<const preview::Playable> playable_;
  StageSetting setting_;
  ImageSize size_;
  std::unique_ptr<Renderer> renderer_;
  std::pair<std::shared_ptr<const preview::OwnCameras>, ImageSize> titled_for_;
  std::optional<Titling> titling_;
};

}  // namespace

// Inlined, it makes GCC 12 take an absent orbit for an uninitialised one.
bool ViewSettings::operator==(const ViewSettings& other) const = default;

void FrameDrawer::begin(FrameRequest order) {
  is_busy_ = true;
  const std::scoped_lock lock(mutex_);
  order_ = std::move(order);
  changed_.notify_one();
}

std::optional<Result<DrawnFrame>> FrameDrawer::take() {
  const std::scoped_lock lock(mutex_);
  if (drawn_) is_busy_ = false;
  return std::exchange(drawn_, std::nullopt);
}

void FrameDrawer::work(const std::stop_token& closing) {
  RendererCache renderer_cache;
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, closing, [&] { return order_.has_value(); }) && !closing.stop_requested()) {
    FrameRequest order = *std::exchange(order_, std::nullopt);
    lock.unlock();
    Result<DrawnFrame> drawn = renderer_cache.draw(std::move(order));
    lock.lock();
    drawn_ = std::move(drawn);
  }
}

}  // namespace troupe::window

#include "player/film/filming.h"

#include "player/film/overlay.h"
#include "player/render/context.h"

namespace troupe {

Result<std::unique_ptr<Filming>> Filming::create(const Take& take, ImageSize size,
                                                 std::span<const Lane> lanes, Colour background) {
  const Program& program = take.performance.program();
  Result<Titling> titling = Titling::create(take, size);
  if (!titling) return titling.error();
  std::unique_ptr<Filming> filming(new Filming(take, std::move(*titling)));
  if (take.request.subtitles == SubtitleMode::burn)
    filming->burnt_ = without_overlaps(subtitles_of(program, Time(), Time::max()));
  for (const Subtitle& subtitle : filming->burnt_) {
    if (const std::optional<std::string> lack = lack_of_font(subtitle.text))
      return Error{"--subtitles burn " + *lack + ", or use --subtitles track"};
  }
  if (program.finishing && program.finishing->card) return filming;
  StageSetting setting = setting_of(take.performance);
  if (program.scenery && program.scenery->is_transparent) setting.background = background;
  for (const Lane lane : lanes) {
    Result<std::unique_ptr<DrawingThread>> drawing = DrawingThread::create(size, setting, lane);
    if (!drawing) return drawing.error();
    filming->threads_.push_back(std::move(*drawing));
  }
  return filming;
}

void Filming::begin_picture(Time time) {
  std::future<Image>& picture = begun_.emplace_back(time, std::future<Image>()).second;
  if (titling_.hides_stage(time)) return;
  picture = threads_[turn_++ % threads_.size()]->draw(
      picture_order(take_.performance, take_.cameras().camera_at(time), time), std::exchange(image_, {}));
}

Image& Filming::next_picture() {
  auto [time, picture] = std::move(begun_.front());
  begun_.pop_front();
  const bool shows_stage = picture.valid();
  if (shows_stage) image_ = picture.get();
  if (shows_stage && take_.request.overlay)
    draw_overlay(image_, take_.performance, take_.cameras().camera_at(time), time);
  titling_.draw(image_, time);
  const auto subtitle = std::ranges::upper_bound(burnt_, time, {}, &Subtitle::end);
  if (subtitle != burnt_.end() && subtitle->start <= time)
    draw_caption(image_, subtitle->text, shows_stage && take_.cameras().has_low_faces(time));
  return image_;
}

Result<std::string> drawing_device() {
  const Result<std::unique_ptr<GlContext>> context = GlContext::create(Lane::first);
  if (!context) return context.error();
  return GlContext::current_device();
}

}  // namespace troupe

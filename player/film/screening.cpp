#include "player/film/screening.h"

namespace troupe {

bool Screening::fades_out(std::size_t scene) const {
  return scene + 1 < reel_.scenes.size() ? reel_.scenes[scene + 1].transition == Transition::fade
                                         : reel_.program.film && reel_.program.film->fades_out;
}

Result<Filming*> Screening::filming_of(std::size_t scene, Ground ground) {
  std::unique_ptr<Filming>& filming = filmings_[{scene, ground}];
  if (filming) return filming.get();
  Result<std::unique_ptr<Filming>> made =
      Filming::create(reel_.scenes[scene].take, size_, lanes_, {ground == Ground::white ? 0xffffffU : 0});
  if (!made) return made.error();
  filming = std::move(*made);
  return filming.get();
}

Result<> Screening::begin_picture(std::size_t scene, Time time) {
  const bool needs_last = reel_.scenes[scene].transition == Transition::dissolve;
  std::erase_if(filmings_, [&](const auto& each) {
    return each.first.first != scene && (each.first.first + 1 != scene || !needs_last);
  });
  for (const Ground ground : {Ground::white, Ground::black}) {
    if (ground == Ground::black && !has_alpha_) break;
    const Result<Filming*> filming = filming_of(scene, ground);
    if (!filming) return filming.error();
    (*filming)->begin_picture(time);
  }
  return {};
}

Result<Image*> Screening::next_picture(std::size_t scene, Time time, Ground ground) {
  constexpr Time longest_fade = std::chrono::milliseconds(500);
  const ReelScene& own = reel_.scenes[scene];
  Image& image = filmings_.at({scene, ground})->next_picture();
  if (own.transition == Transition::dissolve && scene > 0 && time < dissolving) {
    const Result<Filming*> last = filming_of(scene - 1, ground);
    if (!last) return last.error();
    blend_toward(image, (*last)->picture_at(reel_.rate.time_of(reel_.scenes[scene - 1].frames.count) + time),
                 1 - ease(progress(time, Time(), dissolving)));
  }
  const Time last_frame = reel_.rate.time_of(own.frames.count - 1);
  const Time fade = std::min(longest_fade, last_frame / 2);
  const bool fades_in =
      own.transition == Transition::fade || (own.transition == Transition::dissolve && scene == 0);
  const float dark = std::max(fades_in ? 1 - progress(time, Time(), fade) : 0,
                              fades_out(scene) ? progress(time, last_frame - fade, last_frame) : 0);
  if (dark > 0) blend_toward(image, plain_image(size_, 0), dark);
  return &image;
}

Result<const Image*> Screening::next_picture(std::size_t scene, Time time) {
  const Result<Image*> on_white = next_picture(scene, time, Ground::white);
  if (!on_white) return on_white.error();
  if (!has_alpha_) return static_cast<const Image*>(*on_white);
  const Result<Image*> on_black = next_picture(scene, time, Ground::black);
  if (!on_black) return on_black.error();
  take_alpha(**on_black, **on_white);
  return static_cast<const Image*>(*on_black);
}

Result<const Image*> Screening::picture_at(Time time) {
  const std::size_t scene = reel_.scene_at(reel_.rate.frames_in(time + Time(1)) - 1);
  time -= reel_.start_of(reel_.scenes[scene]);
  const Result<> begun = begin_picture(scene, time);
  return begun ? next_picture(scene, time) : begun.error();
}

Result<> Screening::show(Portion frames, const std::function<Result<>(const Image&)>& visit) {
  // So many are begun ahead that no thread waits for its next.
  const std::int64_t lead = 2 * std::ssize(lanes_) - 1;
  for (std::int64_t frame = frames.first, begun = frame; frame < frames.end(); ++frame) {
    const std::size_t scene = reel_.scene_at(frame);
    const Portion own = reel_.scenes[scene].frames;
    for (; begun < std::min(frames.end(), own.end()) && begun <= frame + lead; ++begun) {
      if (Result<> step = begin_picture(scene, reel_.rate.time_of(begun - own.first)); !step) return step;
    }
    const Result<const Image*> picture = next_picture(scene, reel_.rate.time_of(frame - own.first));
    if (Result<> step = picture ? visit(**picture) : picture.error(); !step) return step;
  }
  return {};
}

}  // namespace troupe

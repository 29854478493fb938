#include "player/window/playback.h"

#include <fmt/core.h>
#include <numeric>
#include <ranges>

namespace troupe::window {
namespace {

bool sound_alike_from(const preview::Playable& a, const preview::Playable& b, Time time) {
  const auto to_come = std::views::filter([&](const PlacedSound& sound) { return sound.end > time; });
  const auto span_of = [](const PlacedSound& sound) { return std::pair(sound.start, sound.end); };
  return a.edition == b.edition &&
         std::ranges::equal(a.sounds | to_come, b.sounds | to_come, {}, span_of, span_of);
}

}  // namespace

Result<bool> Playback::update(const preview::ShowState& state, const ViewSettings& view_settings,
                              Time elapsed) {
  if (!state.playable || view_settings.size.width == 0) {
    sound_out(nullptr, false);
    return false;
  }
  head.fit(state.live_time ? Time::max() : state.playable->program().duration, state.playable->rate);
  if (state.live_time) head.follow(*state.live_time, elapsed);
  const bool is_ready = shown_ && shown_->order.playable->edition == state.playable->edition &&
                        head.position() < state.awaited.value_or(Time::max());
  const bool is_moving = head.is_playing() && is_ready && !is_held;
  sound_out(state.playable, is_moving);
  if (is_moving) head.advance(elapsed, sounding_ ? sound_->heard() : std::nullopt);
  if (std::optional<Result<DrawnFrame>> drawn_frame = frame_drawer_.take()) {
    if (!*drawn_frame) return drawn_frame->error();
    if ((*drawn_frame)->cost) pacer_.note_cost(*(*drawn_frame)->cost);
    ready_.push_back(std::move(**drawn_frame));
  }
  order_next(state, view_settings, is_moving && head.is_playing());
  return show_due(is_moving);
}

void Playback::sound_out(const std::shared_ptr<const preview::Playable>& playable, bool is_moving) {
  if (sound_ == nullptr) return;
  if (!is_moving || is_mute) {
    if (std::exchange(sounding_, nullptr)) sound_->stop();
    return;
  }
  const bool goes_on = sounding_ && sounding_run_ == head.run() &&
                       (sounding_ == playable || sound_alike_from(*sounding_, *playable, head.position()));
  if (!goes_on) sound_->play(playable->sounds, head.position());
  sounding_ = playable;
  sounding_run_ = head.run();
}

bool Playback::show_due(bool is_moving) {
  bool has_shown = false;
  for (; !ready_.empty(); ready_.pop_front()) {
    const FrameRequest& order = ready_.front().order;
    const bool is_timed = is_moving && order.run == head.run();
    if (is_timed && order.time > head.position()) break;
    if (is_timed) {
      const auto late =
          static_cast<std::size_t>((head.position() - order.time) / std::chrono::milliseconds(1));
      ++delays_[std::min(late, delays_.size() - 1)];
    }
    shown_ = std::move(ready_.front());
    has_shown = true;
  }
  return has_shown;
}

void Playback::order_next(const preview::ShowState& state, const ViewSettings& view_settings,
                          bool is_moving) {
  if (frame_drawer_.is_busy()) return;
  const FrameRate rate = state.playable->rate;
  if (!is_moving || ordered_.run != head.run()) pacer_.restart();
  const std::optional<std::int64_t> frame =
      is_moving ? pacer_.next_frame(head.position(), rate) : head.frame();
  if (!frame) return;
  FrameRequest order{state.playable, rate.time_of(*frame), view_settings, head.run()};
  const bool is_past_end = is_moving && !state.live_time && order.time >= state.playable->program().duration;
  if (is_past_end || order == ordered_) return;
  ordered_ = order;
  frame_drawer_.begin(std::move(order));
}

std::string Playback::report() const {
  std::array<std::int64_t, 1000> at_most{};
  std::partial_sum(delays_.begin(), delays_.end(), at_most.begin());
  const std::int64_t shown = at_most.back();
  const auto delay_of = [&](std::int64_t percent) {
    return std::ranges::lower_bound(at_most, (shown * percent + 99) / 100) - at_most.begin();
  };
  return fmt::format(
      "showed {} frames and dropped {}; half came within {} ms of their time, and 95% within {} ms", shown,
      pacer_.dropped(), delay_of(50), delay_of(95));
}

}  // namespace troupe::window

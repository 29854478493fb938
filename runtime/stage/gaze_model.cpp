#include "runtime/stage/gaze_model.h"

namespace troupe {

bool is_in_sight(float bearing, bool is_walking) {
  return std::abs(bearing) <= (is_walking ? gaze_model.widest_walking : gaze_model.widest);
}

float aversion_side(Dice& dice, float bearing, float leftward) {
  return dice.chance(leftward - bearing) ? 1 : -1;
}

Vector2 aversion(Dice& dice, float side, bool is_upward, float size) {
  const float slope = is_upward ? -dice.between(0.3F, 0.6F) : dice.between(0.2F, 0.9F);
  const float angle = size * dice.between(gaze_model.least_aversion, gaze_model.most_aversion);
  return angle * Vector2(side * std::cos(slope), std::sin(slope));
}

float aversion_size(const social::Style& style) {
  return style.aversion
             ? 2 * radians(*style.aversion) / (gaze_model.least_aversion + gaze_model.most_aversion)
             : 1;
}

void ContactBalance::spend(Time length, double share, bool looked) {
  owed_ = std::clamp(owed_ + scaled(length, share - (looked ? 1 : 0)), -most_owed_, most_owed_);
}

GazeAction gaze_at(Target target, const Vector2& offset, Time hold, const GazeStyle& style) {
  return {
      std::move(target), gaze_model.speed * style.speed, hold, style.head_share, style.trunk_share, offset};
}

void GazeTrack::wish(GazeWish next) {
  if (!wishes_.empty()) {
    const GazeWish& before = wishes_.back();
    if (before.partner == next.partner && before.offset == next.offset &&
        before.rule.empty() == next.rule.empty())
      return;
    // What would be too brief a look gives way, so that no lateness builds up.
    if (next.start - before.start < gaze_model.shortest_look / 2) {
      next.start = before.start;
      wishes_.pop_back();
    } else {
      next.start = std::max(next.start, before.start + gaze_model.shortest_look);
    }
  }
  wishes_.push_back(next);
}

void GazeTrack::write(const CueWriter& writer, const GazeStyle& style, const dialogue::Spans& taken,
                      const Aim& aim, std::vector<Cue>& cues) const {
  for (std::size_t i = 0; i + 1 < wishes_.size(); ++i) {
    const GazeWish& each = wishes_[i];
    if (each.rule.empty()) continue;
    for (const Interval& free : taken.gaps_in({each.start, wishes_[i + 1].start}, gaze_model.shortest_look)) {
      const std::optional<Target> target = aim(each, free);
      if (!target) continue;
      const auto held_for = [&](Time hold) {
        return writer.cue(gaze_at(*target, each.offset, hold, style), Point::start, free.start,
                          std::string(each.rule));
      };
      cues.push_back(held_for(std::max(free.end - time_of(held_for(Time()), Point::relax), Time())));
    }
  }
}

}  // namespace troupe

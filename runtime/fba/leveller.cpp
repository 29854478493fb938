#include "runtime/fba/leveller.h"

namespace troupe::fba {

Leveller::Leveller(const Source& source, const Quantisers& quantisers)
    : quantisers_(quantisers), steps_(source.steps) {
  // At other quantisers, decoders disagree about the range of these two.
  if (source.driven[channel_of(Fap::viseme)] || source.driven[channel_of(Fap::expression)])
    quantisers_.face = 1;
  for (Channel channel = 0; channel < channel_count; ++channel) {
    if (source.driven[channel] && source.has[part_of(channel)]) channels_.push_back(channel);
    widest_[channel] = Scale(part_of(channel), quantisers_).coding(channel, source.steps, widest_limits);
  }
}

Values Leveller::wraps_of(const Values& values) const {
  Values wrap{};
  for (const Channel channel : channels_) wrap[channel] = wrap_of(channel, values[channel]);
  return wrap;
}

Levels Leveller::levels_of(const Values& values, const Values& wrap) const {
  Levels levels{};
  for (const Channel channel : channels_)
    levels[channel] = level_of(channel, values[channel] - wrap[channel]);
  return levels;
}

Levels Leveller::levels_after(const Levels& last, const Values& values, Values& wrap) const {
  Levels levels = levels_of(values, wrap);
  for (const Channel channel : channels_) {
    const Coding& coding = widest_[channel];
    if (!is_rotation(channel) || coding.predicted.holds(levels[channel] - last[channel])) continue;
    const double leap = values[channel] - wrap[channel] - static_cast<double>(last[channel]) * coding.step;
    wrap[channel] += leap - std::remainder(leap, whole_turn(steps_));
    levels[channel] = level_of(channel, values[channel] - wrap[channel]);
  }
  return levels;
}

int Leveller::level_of(Channel channel, double value) const {
  // What is past this, or is not a number, fits no plane and so is reported.
  constexpr int unreachable = 1 << 29;
  const double level = value / widest_[channel].step;
  return std::abs(level) < unreachable / 2.0 ? static_cast<int>(std::lround(level)) : unreachable;
}

double Leveller::wrap_of(Channel channel, double value) const {
  if (!is_rotation(channel) || widest_[channel].intra.holds(level_of(channel, value))) return 0;
  return value - std::remainder(value, whole_turn(steps_));
}

std::optional<Channel> Leveller::beyond_intra(const Values& values) const {
  for (const Channel channel : channels_) {
    const int level = level_of(channel, values[channel] - wrap_of(channel, values[channel]));
    if (!widest_[channel].intra.holds(level)) return channel;
  }
  return std::nullopt;
}

std::optional<Channel> Leveller::beyond_predicted(const Levels& from, const Levels& to) const {
  for (const Channel channel : channels_) {
    const Coding& coding = widest_[channel];
    if (!coding.predicted.holds(to[channel] - from[channel]) ||
        (channel < first_low_level_channel && !coding.intra.holds(to[channel])))
      return channel;
  }
  return std::nullopt;
}

}  // namespace troupe::fba

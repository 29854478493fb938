#include "runtime/fba/playhead.h"

namespace troupe::fba {

Result<bool> Playhead::next() {
  const Values before = decoder_.values();
  Result<bool> read = decoder_.next();
  if (!read || !*read) return read;
  if (position_++ == 0 || !decoder_.header().intra) return true;
  const Scale finest(Part::body, 1);
  for (Channel channel = first_body_channel; channel < first_extension_channel; ++channel) {
    if (!is_rotation(channel)) continue;
    // A joint that was within range cannot have been wrapped, so its leap is meant.
    const bool was_beyond = std::abs(before[channel]) > finest.limit(31) * finest.step(channel, steps_);
    if (!was_beyond && channel != heading_channel) continue;
    const double leap = decoder_.values()[channel] - before[channel];
    if (looks_wrapped(leap, steps_)) added_[channel] -= leap - std::remainder(leap, whole_turn(steps_));
  }
  return true;
}

Values Playhead::values() const {
  Values values = decoder_.values();
  for (Channel channel = first_body_channel; channel < first_extension_channel; ++channel)
    values[channel] += added_[channel];
  return values;
}

}  // namespace troupe::fba

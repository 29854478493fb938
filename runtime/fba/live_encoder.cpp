#include "runtime/fba/live_encoder.h"

#include <algorithm>

namespace troupe::fba {

LiveEncoder::LiveEncoder(const Source& source, const Options& options)
    : leveller_(source, options.quantisers),
      header_{.has = source.has, .rate = coded_rate(source.rate)},
      settings_{leveller_.quantisers(), source.male},
      interval_(source.rate.frames_in(options.intra_interval)) {
  for (const Channel channel : leveller_.channels()) settings_.active.set(channel);
  settings_.limits.fill(widest_limits);
}

LiveEncoder::Plane LiveEncoder::encode(const Values& values) {
  const bool is_first = !since_intra_;
  const bool wants_intra = is_first || *since_intra_ >= interval_ ||
                           leveller_.beyond_predicted(last_, leveller_.levels_of(values, wrap_));
  const bool is_intra = is_first || (wants_intra && !leveller_.beyond_intra(values));
  if (is_intra) wrap_ = leveller_.wraps_of(values);
  Levels levels =
      is_intra ? leveller_.levels_of(values, wrap_) : leveller_.levels_after(last_, values, wrap_);
  for (const Channel channel : leveller_.channels()) {
    const Range& range = is_intra ? leveller_.widest(channel).intra : leveller_.widest(channel).predicted;
    const int from = is_intra ? 0 : last_[channel];
    levels[channel] = std::clamp(levels[channel], from + range.lowest, from + range.highest);
  }
  if (!is_first) writer_.write_code(plane_start_code);
  is_intra ? writer_.write_intra(header_, settings_, levels) : writer_.write_predicted(header_, levels);
  writer_.pad();
  since_intra_ = is_intra ? 1 : *since_intra_ + 1;
  last_ = levels;
  return {writer_.take_bytes(), is_intra};
}

std::string LiveEncoder::hold(std::int64_t frames) {
  PlaneHeader header = header_;
  header.skip = static_cast<int>(frames - 1);
  writer_.write_code(plane_start_code);
  writer_.write_predicted(header, last_);
  writer_.pad();
  return writer_.take_bytes();
}

}  // namespace troupe::fba

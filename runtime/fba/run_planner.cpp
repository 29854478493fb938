#include "runtime/fba/run_planner.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/time_text.h"

namespace troupe::fba {
namespace {

Limits limits_for(const Scale& scale, int first_level, const Range& differences) {
  return {{scale.sixties_for(std::max(first_level, 0)), scale.sixties_for(std::max(-first_level, 0)),
           scale.sixties_for(differences.highest), scale.sixties_for(-differences.lowest)}};
}

}  // namespace

RunPlanner::RunPlanner(const Source& source, const Options& options)
    : Leveller(source, options.quantisers),
      source_(source),
      interval_(source.rate.frames_in(options.intra_interval)),
      // The first plane names all that is driven, so that a player takes it from whatever lies beneath.
      owed_(source.driven) {}

Result<Run> RunPlanner::next() {
  Run run{frame_, frame_ + 1, {quantisers(), source_.male}};
  const Values opening = source_.frame_at(run.first);
  if (const auto channel = beyond_intra(opening)) return out_of_range(*channel, run.first, opening);
  run.wrap = wraps_of(opening);
  Values wrap = run.wrap;
  const Levels first = levels_of(opening, wrap);
  Levels last = first;
  double heading = opening[heading_channel];
  std::array<Range, channel_count> differences{};
  for (; run.end < source_.frames; ++run.end) {
    const Values values = source_.frame_at(run.end);
    const double turn = values[heading_channel] - std::exchange(heading, values[heading_channel]);
    if (source_.driven[heading_channel] && source_.has[Part::body] && looks_wrapped(turn, source_.steps))
      return turns_too_far(run.end, turn);
    const bool wants_intra =
        run.end - run.first >= interval_ || beyond_predicted(last, levels_of(values, wrap));
    if (wants_intra && !beyond_intra(values)) break;
    const Levels levels = levels_after(last, values, wrap);
    if (const std::optional<Channel> leaps = beyond_predicted(last, levels)) {
      const Channel far = beyond_intra(values).value_or(*leaps);
      return *leaps == far ? out_of_range(*leaps, run.end, values)
                           : too_sudden(*leaps, run.end, levels[*leaps] - last[*leaps], far);
    }
    for (const Channel channel : channels()) {
      const int difference = levels[channel] - last[channel];
      differences[channel] = {std::min(differences[channel].lowest, difference),
                              std::max(differences[channel].highest, difference)};
    }
    last = levels;
  }
  for (const Channel channel : channels()) {
    const bool needed = owed_[channel] || first[channel] != 0 || differences[channel].size() > 1 ||
                        channel < first_low_level_channel;
    // Visage's decoder copies a lone FAP to its twin.
    if (needed) run.settings.active.set(channel).set(twin_channel(channel));
    run.settings.limits[channel] =
        limits_for(Scale(part_of(channel), quantisers()), first[channel], differences[channel]);
    owed_[channel] = last[channel] != 0;
  }
  frame_ = run.end;
  return run;
}

std::string RunPlanner::quantity(Channel channel, double value) const {
  if (is_rotation(channel)) return fmt::format("{:.1f} degrees", 360 * value / whole_turn(source_.steps));
  const bool translation = channel >= first_body_channel && channel < first_extension_channel;
  return translation ? fmt::format("{:.3f} m", value / 1000) : fmt::format("{:.0f}", value);
}

Error RunPlanner::out_of_range(Channel channel, std::int64_t frame, const Values& values) const {
  const Coding& coding = widest(channel);
  const int quantiser = part_of(channel) == Part::face ? quantisers().face : quantisers().body;
  return {fmt::format("{} is {} at {}, and an FBA stream holds from {} to {}{}", channel_name(channel),
                      quantity(channel, values[channel]), format_time(source_.rate.time_of(frame)),
                      quantity(channel, coding.intra.lowest * coding.step),
                      quantity(channel, coding.intra.highest * coding.step),
                      quantiser == 0 ? " at quantiser 0; quantiser 1 has the widest range" : "")};
}

Error RunPlanner::too_sudden(Channel channel, std::int64_t frame, double steps, Channel far) const {
  const Coding& coding = widest(channel);
  return {fmt::format(
      "{} changes by {} in one frame at {}, where a P plane holds up to {}, and no I plane can be sent while "
      "{} is beyond its range; a higher --fps makes smaller changes",
      channel_name(channel), quantity(channel, steps * coding.step), format_time(source_.rate.time_of(frame)),
      quantity(channel, coding.predicted.highest * coding.step), channel_name(far))};
}

Error RunPlanner::turns_too_far(std::int64_t frame, double turn) const {
  return {
      fmt::format("{} changes by {} in one frame at {}, and an FBA stream cannot tell over half a turn from "
                  "the shorter way round; a higher --fps makes smaller changes",
                  channel_name(heading_channel), quantity(heading_channel, turn),
                  format_time(source_.rate.time_of(frame)))};
}

}  // namespace troupe::fba

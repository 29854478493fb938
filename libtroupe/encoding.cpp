#include <fmt/core.h>

#include "libtroupe/states.h"

namespace troupe {
inline namespace v1 {
namespace {

void require_within(std::string_view name, double value, double lowest, double highest) {
  if (value >= lowest && value <= highest) return;
  throw std::invalid_argument(fmt::format("{} runs from {} to {}, and is {}", name, lowest, highest, value));
}

Dialect inner_dialect(FbaDialect dialect) {
  switch (dialect) {
    case FbaDialect::epfl: return Dialect::epfl;
    case FbaDialect::greta: return Dialect::greta;
    case FbaDialect::visage: break;
  }
  return Dialect::visage;
}

fba::Options stream_options(const FbaOptions& options) {
  require_within("face_quantiser", options.face_quantiser, 0, fba::highest_quantiser);
  require_within("body_quantiser", options.body_quantiser, 0, fba::highest_quantiser);
  require_within("intra_interval", options.intra_interval, 0, to_seconds(limits::performance));
  return {.quantisers = {options.face_quantiser, options.body_quantiser},
          .intra_interval = from_seconds(options.intra_interval)};
}

FrameRate rate_of(const Program& program, std::optional<double> wanted) {
  const double per_second = wanted.value_or(program.frame_rate());
  require_within("frame_rate", per_second, limits::lowest_frame_rate, limits::highest_frame_rate);
  return FrameRate(per_second);
}

}  // namespace

std::vector<double> Performance::frame_times(std::optional<double> frame_rate) const {
  const FrameRate rate = rate_of(program(), frame_rate);
  std::vector<double> times(
      static_cast<std::size_t>(rate.frames_in(state_->performance->program().duration)));
  for (std::int64_t frame = 0; double& time : times) time = to_seconds(rate.time_of(frame++));
  return times;
}

std::vector<std::uint8_t> Performance::encode_fba(std::string_view actor, const FbaOptions& options) const {
  const std::size_t index = state_->actor_named(actor);
  const inner::Performance& performance = *state_->performance;
  const FrameRate rate = rate_of(program(), options.frame_rate);
  const std::int64_t frames = rate.frames_in(performance.program().duration);
  if (frames == 0) throw Failure("there is nothing to encode: the performance takes no time");

  MotionFrames motion = motion_of(performance, index, rate, 0, frames);
  motion.has_face = options.parts != FbaParts::body;
  motion.has_body = options.parts != FbaParts::face;
  const fba::Source source = fba_source(motion, inner_dialect(options.dialect), std::nullopt);
  std::vector<std::uint8_t> stream;
  const Result<> encoded = fba::encode(source, stream_options(options), [&](std::string_view bytes) {
    stream.insert(stream.end(), bytes.begin(), bytes.end());
    return Result<>();
  });
  if (!encoded) throw Failure(encoded.error().message);
  return stream;
}

}  // namespace v1
}  // namespace troupe

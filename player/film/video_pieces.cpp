#include "player/film/video_pieces.h"

#include <fmt/core.h>
#include <algorithm>

#include "player/export/fingerprint.h"
#include "runtime/base/curves.h"

namespace troupe {
namespace {

/// Every flag that can change a picture or the sound. The program comes last, since some of them change it.
std::vector<PieceSetting> settings_of(const Take& take) {
  const RenderRequest& request = take.request;
  const Program& program = take.performance.program();
  const auto switched = [](bool is_on) { return is_on ? "on" : "off"; };
  const auto seconds = [](std::optional<Time> time) {
    return time ? fmt::format("{}s", to_seconds(*time)) : "not given";
  };
  return {{"--seed", std::to_string(program.seed)},
          {"--size", fmt::format("{}x{}", request.size.width, request.size.height)},
          {"--fps", fmt::format("{}", take.rate.per_second())},
          {"--from", seconds(request.from)},
          {"--to", seconds(request.to)},
          {"actor", take.singled_out ? program.actors[take.actor].id : "not given"},
          {"--camera", std::string(request.shot ? shot_names[*request.shot] : "not given")},
          {"--orbit", request.orbit ? fmt::format("{:g}", degrees(*request.orbit)) : "not given"},
          {"--subtitles", std::string(subtitle_mode_names[request.subtitles])},
          {"--overlay", switched(request.overlay)},
          {"--no-idle", switched(!request.performance.idle)},
          {"--in-place", switched(request.performance.in_place)},
          {"--liveliness", request.liveliness ? fmt::format("{}", *request.liveliness) : "not given"},
          {"compiled program", fingerprint_of(program)}};
}

}  // namespace

VideoFormat part_of(const VideoFormat& whole, Portion frames) {
  VideoFormat format{whole.size, whole.rate, whole.container, {}, VideoPart{frames.first, frames.count}};
  const Time start = whole.rate.time_of(frames.first);
  const auto within = [&](Time time) {
    return std::chrono::round<std::chrono::milliseconds>(
        std::clamp(time, start, whole.rate.time_of(frames.end())) - start);
  };
  for (const TimedText& subtitle : whole.subtitles) {
    if (within(subtitle.start) < within(subtitle.end))
      format.subtitles.push_back({within(subtitle.start), within(subtitle.end), subtitle.text});
  }
  return format;
}

PieceLabel label_of(const Take& take, const VideoFormat& whole) {
  PieceLabel label{.version = std::string(take.request.piece->version),
                   .kind = whole.container == Container::mp4 ? PieceKind::mp4 : PieceKind::webm,
                   .shard = take.request.piece->shard,
                   .total = take.frames,
                   .settings = settings_of(take),
                   .rate = take.rate,
                   .samples = std::max(sample_at(take.time_of(take.frames)) - sample_at(take.time_of(0)),
                                       sample_at(take.rate.time_of(take.frames)))};
  const Portion frames = label.portion();
  for (const TimedText& subtitle : whole.subtitles) {
    if (subtitle.start >= take.rate.time_of(frames.first) && subtitle.start < take.rate.time_of(frames.end()))
      label.subtitles.push_back({subtitle.start, subtitle.end, subtitle.text});
  }
  return label;
}

}  // namespace troupe

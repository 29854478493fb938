#include "player/film/video_pieces.h"

#include <fmt/core.h>
#include <algorithm>

#include "player/export/fingerprint.h"
#include "runtime/base/curves.h"
#include "runtime/sound/soundtrack.h"

namespace troupe {

std::vector<PieceSetting> settings_of(const Take& take, const Program& program) {
  const RenderRequest& request = take.request;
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

VideoFormat part_of(const VideoFormat& whole, Portion frames) {
  VideoFormat format{whole.size, whole.rate,    whole.container, {}, VideoPart{frames.first, frames.count},
                     {},         whole.channels};
  format.language = whole.language;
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

PieceLabel label_of(const Reel& reel, const VideoFormat& whole) {
  PieceLabel label{.version = std::string(reel.request.piece->version),
                   .kind = whole.container == Container::mp4 ? PieceKind::mp4 : PieceKind::webm,
                   .shard = reel.request.piece->shard,
                   .total = reel.frames,
                   .settings = settings_of(reel.scenes.front().take, reel.program),
                   .rate = reel.rate,
                   .samples = std::max(sample_at(reel.time_of(reel.frames)) - sample_at(reel.time_of(0)),
                                       sample_at(reel.rate.time_of(reel.frames))),
                   .language = whole.language};
  const Portion frames = label.portion();
  for (const TimedText& subtitle : whole.subtitles) {
    if (subtitle.start >= reel.rate.time_of(frames.first) && subtitle.start < reel.rate.time_of(frames.end()))
      label.subtitles.push_back({subtitle.start, subtitle.end, subtitle.text});
  }
  for (const TimedText& chapter : whole.chapters)
    label.chapters.push_back({chapter.start, chapter.end, chapter.text});
  return label;
}

}  // namespace troupe

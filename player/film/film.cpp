#include "player/film/film.h"

#include <fmt/core.h>

#include "player/export/progress.h"
#include "player/export/sounds.h"
#include "player/export/subtitle_export.h"
#include "player/film/picture_cache.h"
#include "player/film/sheets.h"
#include "player/film/video_pieces.h"
#include "player/video/gif_writer.h"
#include "player/video/video_writer.h"
#include "runtime/picture/encoding.h"
#include "runtime/reading/language_codes.h"
#include "runtime/speech/voice.h"

namespace troupe {
namespace {

/// The one that is spoken for longest. A recording's is not known.
std::string language_of(const Reel& reel) {
  std::map<std::string, Time> spoken = {{"", Time()}};
  for (const ReelScene& scene : reel.scenes) {
    for (const Actor& actor : scene.take.performance.program().actors) {
      for (const Cue& cue : actor.cues) {
        const auto* speech = std::get_if<SpeechAction>(&cue.action);
        const std::optional<Voice> voice =
            speech != nullptr && speech->request ? find_voice(speech->request->voice) : std::nullopt;
        if (voice) spoken[three_letter_code(*voice->language)] += cue.end - cue.start;
      }
    }
  }
  return std::ranges::max_element(spoken, {}, [](const auto& each) { return each.second; })->first;
}

VideoFormat video_format_of(const Reel& reel, Container container) {
  const RenderRequest& request = reel.request;
  VideoFormat format{request.size, reel.rate, container};
  format.channels = reel.program.finishing ? Channels::stereo : Channels::mono;
  format.language = language_of(reel);
  format.has_alpha = reel.is_transparent();
  format.is_in_runs = reel.program.film && !format.has_alpha && container != Container::mov &&
                      !request.piece && !request.from && !request.to;
  for (const ReelScene& scene : reel.scenes) {
    const auto within = [&](std::int64_t frame) {
      return reel.rate.time_of(std::clamp<std::int64_t>(frame - reel.first_frame, 0, reel.frames));
    };
    if (!scene.title.empty())
      format.chapters.push_back({within(format.chapters.empty() ? 0 : scene.frames.first), {}, scene.title});
    if (!format.chapters.empty()) format.chapters.back().end = within(scene.frames.end());
  }
  std::erase_if(format.chapters, [](const TimedText& chapter) { return chapter.end <= chapter.start; });
  if (request.subtitles != SubtitleMode::track) return format;
  for (const Subtitle& subtitle : without_overlaps(subtitles_of(reel)))
    format.subtitles.push_back({subtitle.start, subtitle.end,
                                container == Container::webm ? vtt_escaped(subtitle.text) : subtitle.text});
  return format;
}

/// Any frame can be drawn at any time, so the palette is chosen first, from frames all through the reel.
Result<std::vector<Rgb>> palette_of(const Reel& reel, Screening& screening) {
  const std::int64_t samples = std::min<std::int64_t>(reel.frames, 12 * std::ssize(reel.scenes));
  std::vector<Time> times;
  times.reserve(static_cast<std::size_t>(samples) + 1);
  for (std::int64_t i = 0; i < samples; ++i)
    times.push_back(reel.time_of((2 * i + 1) * reel.frames / (2 * samples)));
  const std::vector<Subtitle> burnt =
      reel.request.subtitles == SubtitleMode::burn ? subtitles_of(reel) : std::vector<Subtitle>();
  if (!burnt.empty()) times.push_back(reel.time_of(0) + (burnt.front().start + burnt.front().end) / 2);
  ColourCensus census;
  for (const Time time : times) {
    const Result<const Image*> picture = screening.picture_at(time);
    if (!picture) return picture.error();
    census.add(**picture);
  }
  return census.palette(GifWriter::most_colours);
}

Result<> write_gif(const Reel& reel, Screening& screening, OutputFile& file) {
  const Result<std::vector<Rgb>> palette = palette_of(reel, screening);
  if (!palette) return palette.error();
  GifWriter gif(file, reel.request.size, *palette);
  ProgressBar progress(reel.request.show_progress, file.path().filename(), reel.frames);
  for (std::int64_t frame = 0; frame < reel.frames; ++frame) {
    if (const Time time = reel.rate.time_of(frame); gif.is_due(time)) {
      const Result<const Image*> picture = screening.picture_at(reel.time_of(frame));
      if (Result<> added = picture ? gif.add_frame(**picture, time) : picture.error(); !added) return added;
    }
    progress.advance();
  }
  return gif.finish(reel.rate.time_of(reel.frames));
}

/// Gives a video the reel's sound, from its first frame on.
class SoundFeed {
 public:
  SoundFeed(const Reel& reel, VideoWriter& video)
      : reel_(reel), video_(video), soundtrack_(soundtrack_of(reel)) {}

  /// Adds that of each frame before `end` that it has not yet added.
  Result<> add_before(std::int64_t end) {
    for (; frame_ < std::min(end, reel_.frames); ++frame_) {
      // Each frame's samples are counted from the film's start, so rounding never adds up.
      const std::int64_t first = sample_at(reel_.time_of(frame_));
      samples_.resize(count_of(soundtrack_.channels()) *
                      static_cast<std::size_t>(sample_at(reel_.time_of(frame_ + 1)) - first));
      Result<> step = soundtrack_.read(first, samples_);
      if (step) step = video_.add_sound(samples_);
      if (!step) return step;
    }
    return {};
  }

 private:
  const Reel& reel_;
  VideoWriter& video_;
  Soundtrack soundtrack_;
  std::int64_t frame_ = 0;
  std::vector<float> samples_;
};

/// Draws only the runs that the cache lacks. `after_frame` is told how each frame went.
Result<> add_runs(const Reel& reel, Screening& screening, Container container, VideoWriter& video,
                  const std::function<Result<>(Result<>)>& after_frame) {
  const Result<std::vector<PlannedRun>> runs = runs_of(reel, screening, container);
  if (!runs) return runs.error();
  PictureCache cache;
  std::int64_t reused = 0;
  for (const PlannedRun& run : *runs) {
    const PictureRun kept = cache.load(run).value_or(PictureRun());
    reused += std::ssize(kept);
    Result<> step =
        kept.empty() ? screening.show(run.frames,
                                      [&](const Image& image) { return after_frame(video.add_frame(image)); })
                     : Result<>();
    for (auto picture = kept.begin(); picture != kept.end() && step; ++picture)
      step = after_frame(video.add_stored(*picture));
    const Result<PictureRun> made = step ? video.end_run() : step.error();
    if (!made) return made.error();
    if (kept.empty()) cache.store(run, *made);
  }
  if (reel.request.names_device)
    fmt::print(stderr, "troupe: drew {} of {} frames; the rest were in the cache\n", reel.frames - reused,
               reel.frames);
  return {};
}

/// A piece is drawn from the whole reel, since the camera's framing depends on all of it.
Result<> write_video(const Reel& reel, Container container, Screening& screening, OutputFile& file) {
  const std::optional<PieceOrder>& piece = reel.request.piece;
  const Portion frames = (piece ? piece->shard : Shard()).of(reel.frames);
  const VideoFormat whole = video_format_of(reel, container);
  Result<std::unique_ptr<VideoWriter>> video =
      VideoWriter::create(file, piece ? part_of(whole, frames) : whole);
  if (!video) return video.error();
  SoundFeed sound(reel, **video);
  ProgressBar progress(reel.request.show_progress, file.path().filename(), frames.count);
  std::int64_t next = frames.first;
  const auto after_frame = [&](Result<> added) {
    progress.advance();
    return added ? sound.add_before(++next) : std::move(added);
  };
  Result<> ended =
      whole.is_in_runs
          ? add_runs(reel, screening, container, **video, after_frame)
          : screening.show({reel.first_frame + frames.first, frames.count},
                           [&](const Image& image) { return after_frame((*video)->add_frame(image)); });
  if (ended) ended = sound.add_before(frames.end() + reel.rate.frames_in(sound_lookahead));
  if (ended) ended = (*video)->finish();
  return ended && piece ? seal_piece(file, label_of(reel, whole)) : ended;
}

/// Much of a frame cannot be shared among cores, so several frames of a video are drawn at once, as far as
/// their size leaves memory for. The other cores fill in triangles and encode.
std::vector<Lane> lanes_for(const OutputFormat& format, ImageSize size) {
  constexpr int most_pixels = 2 * 3840 * 2160;
  constexpr int most_lanes = 8;
  const int wanted = std::clamp(static_cast<int>(std::thread::hardware_concurrency()) / 2, 2, most_lanes);
  const int count =
      format.content == Content::video ? std::clamp(most_pixels / (size.width * size.height), 1, wanted) : 1;
  std::vector<Lane> lanes(static_cast<std::size_t>(count), Lane::first);
  for (std::size_t i = 1; i < lanes.size(); i += 2) lanes[i] = Lane::second;
  return lanes;
}

}  // namespace

Result<> write_pictures(const Reel& reel, const OutputFormat& format, OutputFile& file) {
  const RenderRequest& request = reel.request;
  const bool is_sheet = format.content == Content::picture && !request.at;
  const bool has_alpha = reel.is_transparent() && !is_sheet;
  if (has_alpha && (format.extension == ".mp4" || format.extension == ".gif"))
    return usage_error(fmt::format(
        "'{}' cannot be transparent; write a .webm, a .mov or a .png, or give the background a colour",
        file.path().string()));
  if (has_alpha && request.piece) return usage_error("--shard cannot make pieces of a transparent video");
  if (request.names_device) {
    const Result<std::string> device = drawing_device();
    if (!device) return device.error();
    fmt::print(stderr, "troupe: drawing with {}\n", *device);
  }
  const ImageSize size = is_sheet ? tile_size_for(request) : request.size;
  Screening screening(reel, size, lanes_for(format, size), has_alpha);
  if (format.content == Content::video)
    return write_video(reel,
                       format.extension == ".mp4"    ? Container::mp4
                       : format.extension == ".webm" ? Container::webm
                                                     : Container::mov,
                       screening, file);
  if (format.content == Content::animation) return write_gif(reel, screening, file);
  if (is_sheet) {
    const Result<Image> sheet = draw_sheet(reel, screening);
    if (!sheet) return sheet.error();
    file.write(encode_png(*sheet));
  } else {
    const Result<const Image*> picture = screening.picture_at(*request.at);
    if (!picture) return picture.error();
    file.write(encode_png(**picture, has_alpha ? Alpha::kept : Alpha::dropped));
  }
  return file.status();
}

}  // namespace troupe

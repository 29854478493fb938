#include "player/film/film.h"

#include <fmt/core.h>
#include <map>
#include <utility>

#include "player/export/progress.h"
#include "player/export/subtitle_export.h"
#include "player/export/subtitles.h"
#include "player/film/drawing_thread.h"
#include "player/film/overlay.h"
#include "player/film/staging.h"
#include "player/film/video_pieces.h"
#include "player/video/contact_sheet.h"
#include "player/video/gif_writer.h"
#include "player/video/lettering.h"
#include "player/video/video_writer.h"
#include "runtime/base/unicode.h"
#include "runtime/camera/sheet_frames.h"
#include "runtime/picture/encoding.h"

namespace troupe {
namespace {

/// Draws the performance at any moment.
class Filming {
 public:
  using Threads = std::vector<std::unique_ptr<DrawingThread>>;

  Filming(const Take& take, Threads threads, std::vector<Subtitle> burnt)
      : performance_(take.performance),
        cameras_(take.cameras()),
        threads_(std::move(threads)),
        burnt_(std::move(burnt)),
        has_overlay_(take.request.overlay) {}

  /// Begins a picture. `next_picture` gives them in the order in which they were begun.
  void begin_picture(Time time) {
    PictureOrder order = picture_order(performance_, cameras_.camera_at(time), time);
    begun_.emplace_back(
        time, threads_[turn_++ % threads_.size()]->draw(std::move(order), std::exchange(image_, {})));
  }

  /// How many may be begun ahead, so that no thread waits for its next.
  std::int64_t lead() const { return 2 * std::ssize(threads_) - 1; }

  /// It lasts until another is begun.
  const Image& next_picture() {
    const Time time = begun_.front().first;
    image_ = begun_.front().second.get();
    begun_.pop_front();
    if (has_overlay_) draw_overlay(image_, performance_, cameras_.camera_at(time), time);
    const auto subtitle = std::ranges::upper_bound(burnt_, time, {}, &Subtitle::end);
    if (subtitle != burnt_.end() && subtitle->start <= time)
      draw_caption(image_, subtitle->text, cameras_.has_low_faces(time));
    return image_;
  }

  const Image& picture_at(Time time) {
    begin_picture(time);
    return next_picture();
  }

  /// Timed by the performance's own clock.
  const std::vector<Subtitle>& burnt() const { return burnt_; }

 private:
  const Performance& performance_;
  const CameraPlan& cameras_;
  Threads threads_;
  std::size_t turn_ = 0;
  std::vector<Subtitle> burnt_;
  bool has_overlay_;
  std::deque<std::pair<Time, std::future<Image>>> begun_;
  Image image_;
};

Result<std::vector<Subtitle>> subtitles_to_burn(const Take& take) {
  if (take.request.subtitles != SubtitleMode::burn) return std::vector<Subtitle>();
  std::vector<Subtitle> subtitles =
      without_overlaps(subtitles_of(take.performance.program(), Time(), Time::max()));
  for (const Subtitle& subtitle : subtitles) {
    const std::optional<char32_t> character = first_undrawable(subtitle.text);
    if (!character) continue;
    std::string shown;
    append_utf8(shown, *character);
    return Error{
        fmt::format("--subtitles burn cannot draw '{}' (U+{:04X}), since no installed font has it; install "
                    "one, such as fonts-noto, or use --subtitles track",
                    shown, static_cast<std::uint32_t>(*character))};
  }
  return subtitles;
}

VideoFormat video_format_of(const Take& take, Container container) {
  VideoFormat format{take.request.size, take.rate, container};
  if (take.request.subtitles != SubtitleMode::track) return format;
  for (const Subtitle& subtitle : without_overlaps(
           subtitles_of(take.performance.program(), take.time_of(0), take.time_of(take.frames)))) {
    format.subtitles.push_back({subtitle.start, subtitle.end,
                                container == Container::webm ? vtt_escaped(subtitle.text) : subtitle.text});
  }
  return format;
}

/// Any frame can be drawn at any time, so the palette is chosen first, from frames all through the take.
std::vector<Rgb> palette_of(const Take& take, Filming& filming) {
  const std::int64_t samples = std::min<std::int64_t>(take.frames, 12);
  ColourCensus census;
  for (std::int64_t i = 0; i < samples; ++i)
    census.add(filming.picture_at(take.time_of((2 * i + 1) * take.frames / (2 * samples))));
  const auto subtitle = std::ranges::upper_bound(filming.burnt(), take.time_of(0), {}, &Subtitle::end);
  if (subtitle != filming.burnt().end()) census.add(filming.picture_at(subtitle->start));
  return census.palette(GifWriter::most_colours);
}

Result<> write_gif(const Take& take, Filming& filming, OutputFile& file) {
  GifWriter gif(file, take.request.size, palette_of(take, filming));
  ProgressBar progress(take.request.show_progress, file.path().filename(), take.frames);
  for (std::int64_t frame = 0; frame < take.frames; ++frame) {
    if (const Time time = take.rate.time_of(frame); gif.is_due(time)) {
      if (Result<> added = gif.add_frame(filming.picture_at(take.time_of(frame)), time); !added) return added;
    }
    progress.advance();
  }
  return gif.finish(take.rate.time_of(take.frames));
}

/// Gives a video the take's sound, from its first frame on.
class SoundFeed {
 public:
  SoundFeed(const Take& take, VideoWriter& video) : take_(take), video_(video), soundtrack_(take.sounds) {}

  /// Adds that of each frame before `end` that it has not yet added.
  Result<> add_before(std::int64_t end) {
    for (; frame_ < std::min(end, take_.frames); ++frame_) {
      // Each frame's samples are counted from the performance's start, so rounding never adds up.
      const std::int64_t first = sample_at(take_.time_of(frame_));
      samples_.resize(static_cast<std::size_t>(sample_at(take_.time_of(frame_ + 1)) - first));
      Result<> step = soundtrack_.read(first, samples_);
      if (step) step = video_.add_sound(samples_);
      if (!step) return step;
    }
    return {};
  }

 private:
  const Take& take_;
  VideoWriter& video_;
  Soundtrack soundtrack_;
  std::int64_t frame_ = 0;
  std::vector<float> samples_;
};

/// A piece is drawn from the whole take, since the camera's framing depends on all of it.
Result<> write_video(const Take& take, Container container, Filming& filming, OutputFile& file) {
  const std::optional<PieceOrder>& piece = take.request.piece;
  const Portion frames = (piece ? piece->shard : Shard()).of(take.frames);
  const VideoFormat whole = video_format_of(take, container);
  Result<std::unique_ptr<VideoWriter>> video =
      VideoWriter::create(file, piece ? part_of(whole, frames) : whole);
  if (!video) return video.error();
  SoundFeed sound(take, **video);
  ProgressBar progress(take.request.show_progress, file.path().filename(), frames.count);
  for (std::int64_t frame = frames.first, begun = frame; frame < frames.end(); ++frame) {
    for (; begun < frames.end() && begun <= frame + filming.lead(); ++begun)
      filming.begin_picture(take.time_of(begun));
    Result<> step = (*video)->add_frame(filming.next_picture());
    if (step) step = sound.add_before(frame + 1);
    if (!step) return step;
    progress.advance();
  }
  Result<> ended = sound.add_before(frames.end() + take.rate.frames_in(sound_lookahead));
  if (ended) ended = (*video)->finish();
  return ended && piece ? seal_piece(file, label_of(take, whole)) : ended;
}

/// The time, and the written cues under way: the latest first, but in a scene what is said.
std::string label_at(const Take& take, Time time) {
  const Program& program = take.performance.program();
  std::vector<const Cue*> active;
  std::map<const Cue*, std::string> owners;
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) {
      if (cue.start > time || time >= cue.end || !cue.reason.director.empty()) continue;
      if (const auto* touch = std::get_if<TouchAction>(&cue.action); touch != nullptr && !touch->leads)
        continue;
      if (program.shots && std::holds_alternative<WaitAction>(cue.action)) continue;
      active.push_back(&cue);
      if (program.actors.size() > 1) owners[&cue] = actor.id + " ";
    }
  }
  std::ranges::stable_sort(active, std::greater(), &Cue::start);
  if (program.actors.size() > 1)
    std::ranges::stable_partition(
        active, [](const Cue* cue) { return std::holds_alternative<SpeechAction>(cue->action); });
  std::string label = fmt::format("{:.2f}s", to_seconds(time));
  for (const Cue* cue : active) {
    // Sitting may be kneeling or lying down, and a touch a hug or a gift.
    const auto* sit = std::get_if<SitAction>(&cue->action);
    const bool named = traits_of(cue->action).label == CueLabel::detail ||
                       std::holds_alternative<TouchAction>(cue->action) ||
                       (sit != nullptr && sit->stance != Stance::sit);
    label += (cue == active.front() ? "  " : ", ") + owners[cue] +
             (named ? describe(*cue, program.library) : std::string(name_of(cue->action)));
  }
  return label;
}

Image draw_sheet(const Take& take, Filming& filming) {
  const RenderRequest& request = take.request;
  std::vector<Tile> tiles;
  for (const std::int64_t frame : sheet_frames(take.performance.program(), take.rate, take.first_frame,
                                               take.first_frame + take.frames - 1,
                                               std::int64_t{request.sheet_columns} * request.sheet_rows)) {
    const Time time = take.rate.time_of(frame);
    tiles.push_back({filming.picture_at(time), label_at(take, time)});
  }
  return contact_sheet(tiles, request.sheet_columns, request.size);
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

Result<> write_pictures(const Take& take, const OutputFormat& format, OutputFile& file) {
  const RenderRequest& request = take.request;
  const bool sheet = format.content == Content::picture && !request.at;
  const ImageSize size =
      sheet ? contact_tile_size(request.size, request.sheet_columns, request.sheet_rows) : request.size;
  Result<std::vector<Subtitle>> burnt = subtitles_to_burn(take);
  if (!burnt) return burnt.error();
  const StageSetting setting = setting_of(take.performance);
  Filming::Threads threads;
  for (const Lane lane : lanes_for(format, size)) {
    Result<std::unique_ptr<DrawingThread>> drawing = DrawingThread::create(size, setting, lane);
    if (!drawing) return drawing.error();
    threads.push_back(std::move(*drawing));
  }
  if (request.names_device) fmt::print(stderr, "troupe: drawing with {}\n", threads.front()->device());
  Filming filming(take, std::move(threads), std::move(*burnt));
  if (format.content == Content::video)
    return write_video(take, format.extension == ".mp4" ? Container::mp4 : Container::webm, filming, file);
  if (format.content == Content::animation) return write_gif(take, filming, file);
  file.write(encode_png(sheet ? draw_sheet(take, filming) : filming.picture_at(*request.at)));
  return file.status();
}

}  // namespace troupe

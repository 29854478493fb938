#include "player/film/film.h"

#include <fmt/core.h>

#include "player/export/progress.h"
#include "player/film/framing.h"
#include "player/video/contact_sheet.h"
#include "player/video/mp4_writer.h"
#include "player/video/png_file.h"
#include "runtime/motion/sitting.h"

namespace troupe {
namespace {

StageSetting setting_of(const Performance& performance) {
  StageSetting setting;
  for (std::size_t actor = 0; actor < performance.program().actors.size(); ++actor) {
    setting.actors.push_back(performance.program().actors[actor].appearance);
    for (const SeatChange& change : performance.ground(actor).seat_changes) {
      const Placement place = performance.place_at(actor, change.start);
      const Vector2 position =
          place.position + turned({0, -seat_distance(performance.skeleton(actor))}, place.heading);
      const auto in_the_way = [&](const Stool& stool) { return (stool.position - position).norm() < 0.2F; };
      if (change.to > 0 && std::ranges::none_of(setting.stools, in_the_way))
        setting.stools.push_back({position, change.seat_height});
    }
  }
  return setting;
}

/// Draws the performance at any moment.
class Filming {
 public:
  Filming(const Take& take, ImageSize size, std::unique_ptr<Renderer> renderer)
      : performance_(take.performance),
        framing_(take, size),
        renderer_(std::move(renderer)),
        poses_(performance_.program().actors.size()) {}

  const Image& picture_at(Time time) {
    for (std::size_t actor = 0; actor < poses_.size(); ++actor)
      poses_[actor] = performance_.pose_at(actor, time);
    renderer_->draw(framing_.camera_at(time), poses_, image_);
    return image_;
  }

 private:
  const Performance& performance_;
  Framing framing_;
  std::unique_ptr<Renderer> renderer_;
  std::vector<Pose> poses_;
  Image image_;
};

Result<> write_video(const Take& take, Filming& filming, OutputFile& file) {
  Result<std::unique_ptr<Mp4Writer>> video = Mp4Writer::create(file, take.request.size, take.rate);
  if (!video) return video.error();
  Soundtrack soundtrack(take.sounds);
  std::vector<float> samples;
  ProgressBar progress(take.request.show_progress, file.path().filename(), take.frames);
  for (std::int64_t frame = 0; frame < take.frames; ++frame) {
    // Each frame's samples are counted from the performance's start, so rounding never adds up.
    const std::int64_t first = sample_at(take.time_of(frame));
    samples.resize(static_cast<std::size_t>(sample_at(take.time_of(frame + 1)) - first));
    Result<> step = soundtrack.read(first, samples);
    if (step) step = (*video)->add_frame(filming.picture_at(take.time_of(frame)));
    if (step) step = (*video)->add_sound(samples);
    if (!step) return step;
    progress.advance();
  }
  return (*video)->finish();
}

/// The time, and the cues under way, the latest first.
std::string label_at(const Take& take, Time time) {
  const Program& program = take.performance.program();
  std::vector<const Cue*> active;
  for (const Cue& cue : program.actors[take.actor].cues) {
    if (cue.start <= time && time < cue.end) active.push_back(&cue);
  }
  std::ranges::stable_sort(active, std::greater(), &Cue::start);
  std::string label = fmt::format("{:.2f}s", to_seconds(time));
  for (const Cue* cue : active) {
    const bool named = as_gesture(cue->action) != nullptr ||
                       std::holds_alternative<ClipAction>(cue->action) ||
                       std::holds_alternative<SpeechAction>(cue->action) ||
                       std::holds_alternative<ExpressionAction>(cue->action);
    label += (cue == active.front() ? "  " : ", ") +
             (named ? describe(*cue, program.library) : std::string(name_of(cue->action)));
  }
  return label;
}

Image draw_sheet(const Take& take, Filming& filming) {
  const RenderRequest& request = take.request;
  const std::int64_t count =
      std::min<std::int64_t>(take.frames, std::int64_t{request.sheet_columns} * request.sheet_rows);
  std::vector<Tile> tiles;
  for (std::int64_t i = 0; i < count; ++i) {
    const Time time =
        take.time_of(count > 1 ? (2 * i * (take.frames - 1) + count - 1) / (2 * (count - 1)) : 0);
    tiles.push_back({filming.picture_at(time), label_at(take, time)});
  }
  return contact_sheet(tiles, request.sheet_columns, request.size);
}

}  // namespace

Result<> write_pictures(const Take& take, OutputFormat format, OutputFile& file) {
  const RenderRequest& request = take.request;
  const bool sheet = format == OutputFormat::png && !request.at;
  const ImageSize size =
      sheet ? contact_tile_size(request.size, request.sheet_columns, request.sheet_rows) : request.size;
  Result<std::unique_ptr<Renderer>> renderer = Renderer::create(size, setting_of(take.performance));
  if (!renderer) return renderer.error();
  Filming filming(take, size, std::move(*renderer));
  if (format == OutputFormat::mp4) return write_video(take, filming, file);
  file.write(encode_png(sheet ? draw_sheet(take, filming) : filming.picture_at(*request.at)));
  return file.status();
}

}  // namespace troupe

#include "player/render/renderer.h"

#include "player/render/cast.h"
#include "player/render/context.h"
#include "player/render/frame_painter.h"
#include "player/render/surroundings.h"

namespace troupe {
namespace {

class StageRenderer final : public Renderer {
 public:
  StageRenderer(std::unique_ptr<GlContext> context, Canvas canvas, Studio studio, Painter painter,
                Surroundings surroundings, Cast cast, ImageSize size)
      : context_(std::move(context)),
        painter_(std::move(painter)),
        frame_painter_(painter_, std::move(canvas), std::move(studio), context_->is_software()),
        surroundings_(std::move(surroundings)),
        cast_(std::move(cast)),
        size_(size) {}

  void draw(const Camera& camera, std::span<const Pose> poses, const StageMoment& moment,
            Image& image) override {
    context_->make_current();
    Frame frame = surroundings_.frame_at(View(camera, size_), moment, painter_);
    cast_.add_to(frame, poses, moment, painter_);
    frame_painter_.draw(std::move(frame), image);
  }

 private:
  std::unique_ptr<GlContext> context_;
  Painter painter_;
  FramePainter frame_painter_;
  Surroundings surroundings_;
  Cast cast_;
  ImageSize size_;
};

}  // namespace

Result<std::unique_ptr<Renderer>> Renderer::create(ImageSize size, const StageSetting& setting, Lane lane) {
  Result<std::unique_ptr<GlContext>> context = GlContext::create(lane);
  if (!context) return context.error();
  Result<Canvas> canvas = Canvas::create(size, setting.scenery != nullptr);
  if (!canvas) return canvas.error();
  Result<Studio> studio = Studio::create();
  if (!studio) return studio.error();
  Painter painter(size);
  Result<Surroundings> surroundings = Surroundings::create(setting, painter);
  if (!surroundings) return surroundings.error();
  Result<Cast> cast = Cast::create(setting, painter);
  if (!cast) return cast.error();
  return std::unique_ptr<Renderer>(
      std::make_unique<StageRenderer>(std::move(*context), std::move(*canvas), std::move(*studio),
                                      std::move(painter), std::move(*surroundings), std::move(*cast), size));
}

}  // namespace troupe

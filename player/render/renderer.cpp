#include "player/render/renderer.h"

#include "player/render/backdrop.h"
#include "player/render/context.h"
#include "player/render/painter.h"
#include "player/render/stool.h"

namespace troupe {
namespace {

/// One appearance at one level of detail, ready to draw.
struct Model {
  Model(const Appearance& appearance, Detail level)
      : looks(appearance), detail(level), figure(appearance, level) {
    for (const Part part : all_parts) parts[part] = MeshBuffers(figure.mesh(part));
    for (const Side side : both_sides) eyes[side] = MeshBuffers(figure.eyeball(side));
  }

  Appearance looks;
  Detail detail;
  Figure figure;
  EnumArray<Part, MeshBuffers, part_count> parts;
  PerSide<MeshBuffers> eyes;
};

struct Performer {
  Appearance looks;
  Proportions body;
  const Model* model = nullptr;  ///< For this frame; none where the actor is out of the picture.
  PosedFigure posed;
  std::vector<Capsule> capsules;
  EnumArray<Part, bool, part_count> in_view{};
};

struct Furniture {
  MeshBuffers buffers;
  std::vector<PosedVertex> vertices;
  std::vector<Capsule> capsules;
};

Eigen::AlignedBox3f bounds_of(std::span<const PosedVertex> vertices) {
  Eigen::AlignedBox3f bounds;
  for (const PosedVertex& vertex : vertices) bounds.extend(vertex.position);
  return bounds;
}

class StudioRenderer final : public Renderer {
 public:
  StudioRenderer(std::unique_ptr<GlContext> context, Canvas canvas, Backdrop backdrop, Painter painter,
                 ImageSize size, const StageSetting& setting)
      : context_(std::move(context)),
        canvas_(std::move(canvas)),
        backdrop_(std::move(backdrop)),
        painter_(painter),
        size_(size) {
    for (const Appearance& looks : setting.actors) performers_.push_back({looks, proportions_of(looks)});
    for (const Stool& stool : setting.stools) {
      const Mesh mesh = stool_mesh(stool);
      Furniture& piece = furniture_.emplace_back(Furniture{MeshBuffers(mesh), {}, capsules_of(stool)});
      for (const Vertex& vertex : mesh.vertices) piece.vertices.push_back({vertex.position, vertex.normal});
    }
  }

  void draw(const Camera& camera, std::span<const Pose> poses, Image& image) override {
    context_->make_current();
    const View view(camera, size_);
    image = backdrop_.seen_in(view, canvas_);
    PixelBox covered;
    for (const Furniture& piece : furniture_) {
      cast_on_floor(piece.capsules, view, image);
      covered.extend(view.cover(bounds_of(piece.vertices)));
    }
    for (std::size_t i = 0; i < performers_.size(); ++i)
      covered.extend(place(performers_[i], poses[i], view, image));
    canvas_.paint_over(
        covered, [&](const PixelBox& tile) { paint(view, tile); }, image);
  }

 private:
  const Model& model_of(const Appearance& looks, Detail detail) {
    for (const auto& model : models_) {
      if (model->detail == detail && model->looks == looks) return *model;
    }
    return *models_.emplace_back(std::make_unique<Model>(looks, detail));
  }

  /// Poses an actor and casts its shadow. Returns the pixels that it may cover.
  PixelBox place(Performer& performer, const Pose& pose, const View& view, Image& image) {
    const JointFrames frames = frames_of(performer.body.skeleton, pose);
    performer.capsules = capsules_of(performer.body, frames);
    cast_on_floor(performer.capsules, view, image);
    Eigen::AlignedBox3f reach;
    for (const JointFrame& frame : frames) reach.extend(frame.position);
    const Vector3 flesh = Vector3::Constant(0.3F * performer.body.head_scale);
    performer.model = nullptr;
    if (view.cover({Vector3(reach.min() - flesh), Vector3(reach.max() + flesh)}).empty()) return {};

    const float head =
        view.pixels(frames[Joint::skullbase].position, 2 * performer.body.skeleton.outline.head_radii.y());
    performer.model = &model_of(performer.looks, detail_for(head));
    performer.model->figure.pose(pose, performer.posed);
    PixelBox covered;
    for (const Part part : all_parts) {
      const PixelBox box = view.cover(bounds_of(performer.posed.parts[part]));
      performer.in_view[part] = !box.empty();
      covered.extend(box);
    }
    return covered;
  }

  void paint(const View& view, const PixelBox& tile) const {
    painter_.look_through(view, tile);
    for (const Performer& performer : performers_) {
      if (performer.model == nullptr) continue;
      painter_.set_casters(performer.capsules, view);
      for (const Part part : all_parts) {
        if (performer.in_view[part]) painter_.draw(performer.model->parts[part], performer.posed.parts[part]);
      }
      for (const Side side : both_sides) {
        painter_.draw_eye(performer.model->eyes[side], performer.posed.eyes[side],
                          performer.posed.frames[Joint::skullbase].rotation, performer.body.head_scale,
                          performer.looks.eyes, view);
      }
    }
    painter_.set_casters({}, view);
    for (const Furniture& piece : furniture_) painter_.draw(piece.buffers, piece.vertices);
  }

  std::unique_ptr<GlContext> context_;
  Canvas canvas_;
  Backdrop backdrop_;
  Painter painter_;
  ImageSize size_;
  std::vector<std::unique_ptr<Model>> models_;
  std::vector<Performer> performers_;
  std::vector<Furniture> furniture_;
};

}  // namespace

Result<std::unique_ptr<Renderer>> Renderer::create(ImageSize size, const StageSetting& setting) {
  Result<std::unique_ptr<GlContext>> context = GlContext::create();
  if (!context) return context.error();
  Result<Canvas> canvas = Canvas::create(size);
  if (!canvas) return canvas.error();
  Result<Backdrop> backdrop = Backdrop::create();
  if (!backdrop) return backdrop.error();
  const Result<Painter> painter = Painter::create();
  if (!painter) return painter.error();
  return std::unique_ptr<Renderer>(std::make_unique<StudioRenderer>(
      std::move(*context), std::move(*canvas), std::move(*backdrop), *painter, size, setting));
}

}  // namespace troupe

#include "player/render/renderer.h"

#include <map>

#include "player/render/avatar_painter.h"
#include "player/render/context.h"
#include "player/render/painter.h"
#include "player/render/stool.h"
#include "player/render/surroundings.h"

namespace troupe {
namespace {

/// One appearance at one level of detail, ready to draw.
struct FigureModel {
  FigureModel(const Appearance& appearance, Detail level)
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

/// What draws a part of a figure in this frame.
enum class Hand : std::uint8_t { none, driver, filler };

struct Performer {
  std::size_t actor;
  Appearance looks;
  Proportions body;
  const FigureModel* model = nullptr;  ///< For this frame; none where the actor is out of the picture.
  PosedFigure posed;
  std::vector<Capsule> capsules;
  EnumArray<Part, Hand, part_count> hands{};
  PixelBox driven;  ///< What the driver draws of it, such as its eyes.
  PixelBox covered;
};

struct Guest {
  std::size_t actor;
  std::shared_ptr<const Avatar> avatar;
  const AvatarBuffers* buffers;
  PosedSurfaces posed;
  std::vector<Capsule> capsules;
  PixelBox covered;
};

struct ShownStool {
  Stool stool;
  Mesh mesh;
  MeshBuffers buffers;
  std::vector<PosedVertex> vertices;  ///< For this frame.
  PixelBox covered;
};

Eigen::AlignedBox3f bounds_of(std::span<const PosedVertex> vertices) {
  Eigen::AlignedBox3f bounds;
  for (const PosedVertex& vertex : vertices) bounds.extend(vertex.position);
  return bounds;
}

bool overlap(const PixelBox& a, const PixelBox& b) { return !a.within(b).empty(); }

/// Merges boxes that overlap, so that the pixels between people who stand apart are not paid for.
void add_apart(PixelBox box, std::vector<PixelBox>& boxes) {
  const auto overlaps = [&](const PixelBox& other) { return overlap(box, other); };
  for (auto other = std::ranges::find_if(boxes, overlaps); other != boxes.end();
       other = std::ranges::find_if(boxes, overlaps)) {
    box.extend(*other);
    boxes.erase(other);
  }
  if (!box.empty()) boxes.push_back(box);
}

class StageRenderer final : public Renderer {
 public:
  StageRenderer(std::unique_ptr<GlContext> context, Canvas canvas, Surroundings surroundings, Painter painter,
                ImageSize size, const StageSetting& setting)
      : context_(std::move(context)),
        canvas_(std::move(canvas)),
        surroundings_(std::move(surroundings)),
        painter_(painter),
        size_(size) {
    for (const Stool& stool : setting.stools) {
      const Mesh mesh = stool_mesh(stool);
      stools_.push_back({stool, mesh, MeshBuffers(mesh)});
    }
  }

  Result<> add_actor(const Appearance& looks, const std::shared_ptr<const Avatar>& avatar) {
    const std::size_t actor = performers_.size() + guests_.size();
    if (!avatar) {
      performers_.push_back({actor, looks, proportions_of(looks)});
      return {};
    }
    if (!avatar_painter_) {
      const Result<AvatarPainter> painter = AvatarPainter::create();
      if (!painter) return painter.error();
      avatar_painter_ = *painter;
    }
    if (!avatar_buffers_.contains(avatar.get())) {
      Result<AvatarBuffers> buffers = AvatarBuffers::create(avatar->model);
      if (!buffers) return buffers.error();
      avatar_buffers_[avatar.get()] = std::move(*buffers);
    }
    guests_.push_back({actor, avatar, &avatar_buffers_[avatar.get()]});
    return {};
  }

  void draw(const Camera& camera, std::span<const Pose> poses, const StageMoment& moment,
            Image& image) override {
    context_->make_current();
    const View view(camera, size_);
    image = surroundings_.seen_in(view, moment.time, canvas_);
    std::vector<PixelBox> boxes;
    add_apart(surroundings_.carry(moment, view), boxes);
    for (ShownStool& stool : stools_)
      add_apart(stool.covered = place(stool, moment.time, view, image), boxes);
    for (Performer& each : performers_)
      add_apart(each.covered = place(each, poses[each.actor], view, image), boxes);
    for (Guest& guest : guests_)
      add_apart(guest.covered = place(guest, poses[guest.actor], view, image), boxes);
    const auto paint_in = [&](const PixelBox& tile) { paint(view, tile); };
    const auto fill_in = [&](const PixelBox& tile, Samples& samples) { fill(view, tile, samples); };
    for (const PixelBox& box : boxes) {
      may_fill() ? canvas_.paint_over(box, driven_within(box), paint_in, fill_in, image)
                 : canvas_.paint_over(box, paint_in, image);
    }
  }

 private:
  const FigureModel& model_of(const Appearance& looks, Detail detail) {
    for (const auto& model : models_) {
      if (model->detail == detail && model->looks == looks) return *model;
    }
    return *models_.emplace_back(std::make_unique<FigureModel>(looks, detail));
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
    performer.driven = {};
    if (view.cover({Vector3(reach.min() - flesh), Vector3(reach.max() + flesh)}).empty()) return {};

    const float head =
        view.pixels(frames[Joint::skullbase].position, 2 * performer.body.skeleton.outline.head_radii.y());
    performer.model = &model_of(performer.looks, detail_for(head));
    performer.model->figure.pose(pose, performer.posed);
    PixelBox covered;
    for (const Part part : all_parts) {
      const Eigen::AlignedBox3f bounds = bounds_of(performer.posed.parts[part]);
      const PixelBox box = view.cover(bounds);
      performer.hands[part] = box.empty()                           ? Hand::none
                              : may_fill() && view.is_ahead(bounds) ? Hand::filler
                                                                    : Hand::driver;
      covered.extend(box);
      if (performer.hands[part] == Hand::driver) performer.driven.extend(box);
    }
    for (const PosedEye& eye : performer.posed.eyes)
      performer.driven.extend(view.cover(bounds_of(eye.vertices)));
    return covered;
  }

  static PixelBox place(Guest& guest, const Pose& pose, const View& view, Image& image) {
    const Skeleton& skeleton = guest.avatar->model.skeleton;
    guest.capsules = capsules_of(proportions_like(skeleton), frames_of(skeleton, pose));
    cast_on_floor(guest.capsules, view, image);
    pose_surfaces(*guest.avatar, pose, guest.posed);
    PixelBox covered;
    for (const std::vector<PosedVertex>& surface : guest.posed)
      covered.extend(view.cover(bounds_of(surface)));
    return covered;
  }

  /// A stool that arrives grows from the floor.
  static PixelBox place(ShownStool& shown, Time time, const View& view, Image& image) {
    constexpr double growing_seconds = 0.3;
    const Stool& stool = shown.stool;
    const float size =
        stool.arrives ? ease(static_cast<float>(to_seconds(time - *stool.arrives) / growing_seconds)) : 1;
    shown.vertices.clear();
    if (size == 0) return {};
    const Vector3 foot(stool.position.x(), 0, stool.position.y());
    const auto grown = [&](const Vector3& point) -> Vector3 { return foot + size * (point - foot); };
    for (const Vertex& vertex : shown.mesh.vertices)
      shown.vertices.push_back({grown(vertex.position), vertex.normal});
    std::vector<Capsule> capsules = capsules_of(stool);
    for (Capsule& capsule : capsules)
      capsule = {grown(capsule.from), grown(capsule.to), size * capsule.radius};
    cast_on_floor(capsules, view, image);
    return view.cover(bounds_of(shown.vertices));
  }

  /// The filler comes last, so nothing translucent may be in front of what it fills.
  bool may_fill() const { return context_->is_software() && guests_.empty() && !surroundings_.has_carried(); }

  PixelBox driven_within(const PixelBox& box) const {
    PixelBox driven;
    for (const ShownStool& stool : stools_) driven.extend(stool.covered.within(box));
    for (const Performer& performer : performers_) driven.extend(performer.driven.within(box));
    return driven;
  }

  void fill(const View& view, const PixelBox& tile, Samples& samples) {
    for (const Performer& performer : performers_) {
      if (!overlap(performer.covered, tile)) continue;
      painter_.light({view, tile, performer.capsules});
      for (const Part part : all_parts) {
        if (performer.hands[part] != Hand::filler) continue;
        painter_.shade(performer.model->parts[part], performer.posed.parts[part], lit_);
        filler_.fill(lit_, performer.model->figure.mesh(part).triangles, samples);
      }
    }
  }

  void paint(const View& view, const PixelBox& tile) const {
    for (const Performer& performer : performers_) {
      if (!overlap(performer.covered, tile)) continue;
      painter_.light({view, tile, performer.capsules});
      for (const Part part : all_parts) {
        if (performer.hands[part] == Hand::driver)
          painter_.draw(performer.model->parts[part], performer.posed.parts[part]);
      }
      for (const Side side : both_sides) {
        painter_.draw_eye(performer.model->eyes[side], performer.posed.eyes[side],
                          performer.posed.frames[Joint::skullbase].rotation, performer.body.head_scale,
                          performer.looks.eyes, view);
      }
    }
    painter_.light({view, tile});
    for (const ShownStool& stool : stools_) {
      if (!stool.vertices.empty()) painter_.draw(stool.buffers, stool.vertices);
    }
    for (const Coat coat : {Coat::solid, Coat::translucent}) {
      surroundings_.draw_carried(coat, {view, tile});
      for (const Guest& guest : guests_) {
        if (overlap(guest.covered, tile))
          avatar_painter_->draw(guest.avatar->model, *guest.buffers, guest.posed, coat,
                                {view, tile, guest.capsules});
      }
    }
  }

  std::unique_ptr<GlContext> context_;
  Canvas canvas_;
  Surroundings surroundings_;
  Painter painter_;
  TriangleFiller filler_;
  std::vector<LitVertex> lit_;
  ImageSize size_;
  std::vector<std::unique_ptr<FigureModel>> models_;
  std::vector<Performer> performers_;
  std::optional<AvatarPainter> avatar_painter_;
  std::map<const Avatar*, AvatarBuffers> avatar_buffers_;
  std::vector<Guest> guests_;
  std::vector<ShownStool> stools_;
};

}  // namespace

Result<std::unique_ptr<Renderer>> Renderer::create(ImageSize size, const StageSetting& setting, Lane lane) {
  Result<std::unique_ptr<GlContext>> context = GlContext::create(lane);
  if (!context) return context.error();
  Result<Canvas> canvas = Canvas::create(size);
  if (!canvas) return canvas.error();
  Result<Surroundings> surroundings = Surroundings::create(setting, size);
  if (!surroundings) return surroundings.error();
  const Result<Painter> painter = Painter::create();
  if (!painter) return painter.error();
  auto renderer = std::make_unique<StageRenderer>(std::move(*context), std::move(*canvas),
                                                  std::move(*surroundings), *painter, size, setting);
  for (std::size_t actor = 0; actor < setting.actors.size(); ++actor) {
    const Result<> added = renderer->add_actor(
        setting.actors[actor], actor < setting.avatars.size() ? setting.avatars[actor] : nullptr);
    if (!added) return added.error();
  }
  return std::unique_ptr<Renderer>(std::move(renderer));
}

}  // namespace troupe

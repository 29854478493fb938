#include "runtime/camera/slide_camera.h"

#include "runtime/program/shots.h"
#include "runtime/scenery/prop_pose.h"
#include "runtime/scenery/screens.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct SlideFraming {
  float distance = 4.2F;
  float beside_presenter = 0.42F;
  float over_eyes = 0.3F;
  float under_eyes = 0.95F;
  float margin = 0.07F;          ///< Round the screen.
  float farthest = 1.6F;         ///< Of a presenter from the screen's edge.
  float stacked_height = 0.92F;  ///< Of what is seen of the presenter beneath a slide.
  float stacked_over_eyes = 0.22F;
  float off_screen = 0.05F;     ///< Aside, to keep the screen's own edge out of that picture.
  float overhead_width = 0.9F;  ///< Of where a presenter takes a stacked slide to be.
  float overhead_height = 1.9F;
  float overhead_ahead = 1;
};

constexpr SlideFraming slide_framing;

}  // namespace

Camera slide_camera(const Prop& screen, const std::optional<Vector3>& presenters_eyes, float aspect) {
  const JointFrame frame = resting_pose(screen, screen).frame;
  const Vector3 middle = point_in(frame, screen.page->middle);
  const Vector2 facing = on_floor(frame.rotation * screen.page->rotation * Vector3::UnitZ());
  const Rotation square = turn_about(Vector3::UnitY(), heading_of(facing));
  const Vector2 half = screen.page->size.array() / 2 + slide_framing.margin;
  // What has to be seen, in the plane of the screen.
  Eigen::AlignedBox2f seen(-half, half);
  const Vector3 eyes = square.conjugate() * (presenters_eyes.value_or(middle) - middle);
  if (presenters_eyes && on_floor(eyes).norm() < half.x() + slide_framing.farthest) {
    const float nearer = slide_framing.distance /
                         (slide_framing.distance - std::clamp(eyes.z(), 0.0F, slide_framing.farthest));
    seen.extend(nearer *
                Vector2(eyes.x() - slide_framing.beside_presenter, eyes.y() + slide_framing.over_eyes));
    seen.extend(
        Vector2(nearer * (eyes.x() + slide_framing.beside_presenter), eyes.y() - slide_framing.under_eyes));
  }
  Vector3 target = middle + square * Vector3(seen.center().x(), seen.center().y(), 0);
  const Vector3 eye = target + square * Vector3(0, 0, slide_framing.distance);
  float height = std::max(seen.sizes().y(), seen.sizes().x() / aspect);
  if (stacks_slides(aspect) && presenters_eyes) {
    const float under_slide = StackedSlide::bottom(aspect);
    height = slide_framing.stacked_height / (1 - under_slide);
    target = *presenters_eyes +
             square * Vector3(std::copysign(slide_framing.off_screen, eyes.x()),
                              slide_framing.stacked_over_eyes + (under_slide - 0.5F) * height, 0);
  }
  return {eye, target, 2 * std::atan(height / 2 / (target - eye).norm())};
}

void aim_at_stacked_slides(Program& program, float aspect) {
  if (!stacks_slides(aspect) || !program.shots) return;
  for (const ShotRun& run : runs_of(*program.shots, program.duration)) {
    const Shot* shot = run.shot ? &program.shots->list[*run.shot] : nullptr;
    if (shot == nullptr || shot->layout != SlideLayout::beside || !shot->look || !shot->look->point ||
        !shot->from)
      continue;
    const float heading = heading_of(on_floor(*shot->from - *shot->look->point));
    for (Actor& actor : program.actors) {
      for (Cue& cue : actor.cues) {
        auto* point = std::get_if<PointAction>(&cue.action);
        auto* gaze = std::get_if<GazeAction>(&cue.action);
        Target* target = point != nullptr ? &point->target : gaze != nullptr ? &gaze->target : nullptr;
        if (target == nullptr || cue.start < run.span.start || cue.start >= run.span.end) continue;
        const ScreenSpot spot = spot_named(target->name).value_or(ScreenSpot{target->name, {0.5F, 0.5F}});
        if (spot.screen != shot->look->name) continue;
        const Vector2 under =
            actor.start.position +
            turned({(spot.shares.x() - 0.5F) * slide_framing.overhead_width, slide_framing.overhead_ahead},
                   heading);
        target->point = Vector3(under.x(), slide_framing.overhead_height, under.y());
      }
    }
  }
}

}  // namespace troupe

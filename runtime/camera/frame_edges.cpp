#include "runtime/camera/frame_edges.h"

namespace troupe {
namespace {

/// Lengths in the picture count from its middle (0) to its edge (1).
struct Trimming {
  float sway = 0.07F;  ///< Metres by which idle life and gaze take an actor from its stand-in.
  float edge = 0.96F;  ///< What is wanted stays within this.
  float pan_step = 0.07F;
  int most_steps = 4;
  float pan_flaw = 0.012F;   ///< For the square of the steps.
  float whole_flaw = 0.08F;  ///< For a bystander who is properly in the picture.
  float looming_flaw = 3;    ///< For one who is twice the subjects' size, in the middle of it.
  float bulk_flaw = 3;       ///< For one who is cut by an edge, and would fill the width.
  float clearly_nearer = 0.15F;
  float aside = 0.8F;  ///< From here nobody looms.
};

constexpr Trimming trimming;

/// The part of the picture that a bystander may take.
struct Bystander {
  Eigen::AlignedBox2f head;
  Eigen::AlignedBox2f body;  ///< Of the parts that are neither above nor below the picture.
  float nearness = 0;        ///< By what share it is shown larger than the subjects.
};

bool is_bystander(Id<Actor> actor, const CastSample& sample, const Setup& setup, ShotKind kind) {
  return sample.cast[actor.index].is_seen && std::ranges::find(sample.held, actor) == sample.held.end() &&
         (kind != ShotKind::over_shoulder || actor != setup.partner);
}

Bystander bystander_of(const Silhouette& body, const Vector3& drift, const Lens& lens, float aspect) {
  Bystander seen{in_picture(lens, aspect, {body.head.centre - drift, body.head.radius})};
  const auto add = [&](const Ball& ball) {
    const Eigen::AlignedBox2f part =
        in_picture(lens, aspect, {ball.centre - drift, ball.radius + trimming.sway});
    if (!part.isEmpty() && part.min().y() < 1 && part.max().y() > -1) seen.body.extend(part);
  };
  add(body.head);
  for (const Ball& part : body.trunk) add(part);
  for (std::size_t side = 0; side < 2; ++side) {
    add(body.shoulders[side]);
    add(body.hands[side]);
  }
  return seen;
}

float flaw_of(const Bystander& seen, float pan) {
  if (seen.body.min().x() > pan + 1 || seen.body.max().x() < pan - 1) return 0;
  const Eigen::AlignedBox2f inside(Vector2(pan - trimming.edge, -1), Vector2(pan + trimming.edge, 1));
  const float taken = (std::min(seen.body.max().x(), pan + 1) - std::max(seen.body.min().x(), pan - 1)) / 2;
  if (seen.head.isEmpty() || !inside.contains(seen.head))
    return 1 + trimming.bulk_flaw * taken * (1 + seen.nearness);
  const float central = std::max(1 - std::abs(seen.head.center().x() - pan) / trimming.aside, 0.0F);
  const float in_front = ease_between(0, trimming.clearly_nearer, seen.nearness);
  return trimming.whole_flaw + central * (in_front + trimming.looming_flaw * seen.nearness);
}

}  // namespace

std::vector<Ball> heads_cut_off(const Camera& camera, float aspect, const ShotAnalysis& analysis,
                                ShotKind kind) {
  const Lens lens(camera);
  const CastSample& sample = analysis.midway();
  std::vector<Ball> heads;
  for (Id<Actor> actor; actor.index < sample.cast.size(); ++actor.index) {
    if (!is_bystander(actor, sample, analysis.setup, kind)) continue;
    const Ball head{sample.cast[actor.index].head.centre - sample.drift,
                    sample.cast[actor.index].head.radius};
    const Eigen::AlignedBox2f seen = in_picture(lens, aspect, head);
    if (!seen.isEmpty() && std::abs(seen.center().x()) < trimming.aside && seen.center().y() > trimming.aside)
      heads.push_back(head);
  }
  return heads;
}

Trimmed trim_edges(const Camera& camera, float aspect, const Composition& wanted,
                   const ShotAnalysis& analysis, ShotKind kind, std::size_t stride) {
  const Lens lens(camera);
  std::vector<Bystander> bystanders;
  float judged = 0;
  for (std::size_t i = 0; i < analysis.samples.size(); i += stride, ++judged) {
    const CastSample& sample = analysis.samples[i];
    for (Id<Actor> actor; actor.index < sample.cast.size(); ++actor.index) {
      if (!is_bystander(actor, sample, analysis.setup, kind)) continue;
      const Silhouette& body = sample.cast[actor.index];
      Bystander seen = bystander_of(body, sample.drift, lens, aspect);
      const float distance = std::max((body.head.centre - sample.drift - camera.eye).norm(), 0.1F);
      seen.nearness = std::max((camera.target - camera.eye).norm() / distance - 1, 0.0F);
      if (!seen.body.isEmpty()) bystanders.push_back(seen);
    }
  }
  Eigen::AlignedBox2f held;
  for (const auto* balls : {&wanted.faces, &wanted.rest}) {
    for (const Ball& ball : *balls) held.extend(in_picture(lens, aspect, ball));
  }
  float best_pan = 0;
  float least = std::numeric_limits<float>::infinity();
  for (int step = -trimming.most_steps; step <= trimming.most_steps; ++step) {
    const float pan = trimming.pan_step * static_cast<float>(step);
    if (step != 0 && (held.min().x() < pan - trimming.edge || held.max().x() > pan + trimming.edge)) continue;
    float flaws = trimming.pan_flaw * static_cast<float>(step * step);
    for (const Bystander& seen : bystanders) flaws += flaw_of(seen, pan) / judged;
    if (flaws >= least) continue;
    least = flaws;
    best_pan = pan;
  }
  return {{camera.eye, camera.target + lens.right() * best_pan * aspect / 2 / lens.scale_at(camera.target),
           camera.field_of_view},
          least};
}

}  // namespace troupe

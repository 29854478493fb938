#include "runtime/camera/scouting.h"
#include "runtime/camera/sight_lines.h"

namespace troupe {
namespace {

/// How many heads, trunks and arms are before the thing of an insert. From so near, each fills the picture.
float masking_of(const CastSample& sample, const Vector3& eye) {
  const Ball thing{sample.exhibit->centre, 0.6F * sample.exhibit->half_size.x()};
  float masks = 0;
  for (const Silhouette& body : sample.cast) {
    if (!body.is_seen) continue;
    masks += covers(body, thing, eye) ? 1.0F : 0.0F;
    for (std::size_t side = 0; side < 2; ++side) {
      const auto& [shoulder, radius] = body.shoulders[side];
      for (const float along : {0.0F, 0.4F})
        masks += covers(Ball{shoulder + along * (body.hands[side].centre - shoulder), radius}, thing, eye)
                     ? 0.5F
                     : 0.0F;
    }
  }
  return masks;
}

/// What may come between one place of the camera and the subjects, and what that costs.
class SightCheck {
 public:
  SightCheck(const ShotAnalysis& analysis, ShotKind kind, const Vector3& eye)
      : analysis_(analysis), kind_(kind), is_alone_(analysis.is_single() && kind != ShotKind::wide) {
    const Vector2 from = on_floor(eye + analysis.midway().drift);
    const Vector2 way = on_floor(analysis.pivot - eye);
    for (const Obstacle& each : analysis.blockers) {
      const Vector2 to_it = each.place.position - from;
      const float along = std::clamp(to_it.dot(way) / std::max(way.squaredNorm(), 0.01F), 0.0F, 1.0F);
      if ((to_it - along * way).norm() < analysis.spread + each.half_size.norm()) near_.push_back(&each);
    }
  }

  /// `before` is an earlier sample, which tells who is walking.
  float of_face(const CastSample& sample, const CastSample& before, Id<Actor> actor,
                const Vector3& eye) const {
    return (is_on_a_crowd(analysis_) ? 0 : behind_actors(sample, before, actor, eye)) +
           behind_set(sample.cast[actor.index], eye);
  }

  float of_exhibit(const CastSample& sample, const Vector3& eye) const {
    return (analysis_.setup.is_automatic ? camerawork.hidden_thing : camerawork.hidden_face) *
           (hidden_share(*sample.exhibit, sample.cast, near_, eye) +
            (analysis_.setup.insert ? masking_of(sample, eye) : 0));
  }

  float of_thing(const Exhibit& thing, const CastSample& sample, const Vector3& eye) const {
    const float hidden = hidden_share(thing, sample.cast, near_, eye);
    if (thing.is_portable) return camerawork.hidden_thing * hidden;
    const float aside = std::abs(wrap_angle(heading_of(on_floor(eye - thing.centre)) - thing.heading));
    const bool is_thin = thing.half_size.z() < thing.half_size.x() / 2;
    return camerawork.hidden_fixture *
           (hidden + (is_thin ? ease_between(camerawork.edge_on, pi / 2, aside) : 0));
  }

 private:
  float behind_actors(const CastSample& sample, const CastSample& before, Id<Actor> actor,
                      const Vector3& eye) const {
    const Silhouette& body = sample.cast[actor.index];

    const Ball surroundings{body.head.centre, (kind_ == ShotKind::close ? 2.5F : 3.5F) * body.head.radius};
    float cost = 0;
    for (Id<Actor> id; id.index < sample.cast.size(); ++id.index) {
      const Silhouette& other = sample.cast[id.index];
      if (id == actor || !other.is_seen) continue;
      // Those who walk must pass one another, and no camera can help that; nor that one of two who hug is
      // lost.
      const bool walks = other.place.position != before.cast[id.index].place.position ||
                         body.place.position != before.cast[actor.index].place.position;
      const bool is_excused =
          (walks && !is_alone_ && actor != analysis_.favoured) || id == analysis_.favoured;
      if (covers(other, body.head, eye))
        cost += camerawork.hidden_face * (is_excused                ? 0.03F
                                          : kind_ == ShotKind::wide ? camerawork.share_in_wide
                                                                    : 1);
      for (const Ball& hand : other.hands)
        cost += covers(hand, body.head, eye) ? camerawork.hand_before_face : 0;
      if (covers(other, {body.trunk.back().centre, 0}, eye)) cost += camerawork.hidden_trunk;
      const bool belongs = std::ranges::count(sample.held, id) > 0 ||
                           (kind_ == ShotKind::over_shoulder && id == analysis_.setup.partner);
      if (kind_ != ShotKind::wide && !belongs && covers(other, surroundings, eye))
        cost += camerawork.intruder;
    }
    return cost;
  }

  /// In a doorway or beyond it.
  bool is_outside(const Vector3& point) const {
    const Scenery* scenery = analysis_.program.scenery.get();
    return scenery != nullptr && scenery->structure &&
           std::ranges::any_of(scenery->structure->walls,
                               [&](const Wall& wall) { return wall.signedDistance(point) < 0; });
  }

  float behind_set(const Silhouette& body, const Vector3& eye) const {
    const auto& [head, radius] = body.head;
    if (kind_ == ShotKind::wide && is_outside(head)) return 0;
    float cost = 0;
    bool hides_face = false;
    bool hides_trunk = false;
    for (const Obstacle* obstacle : near_) {
      if (!lies_between(*obstacle, 3 * radius, eye, head) || lies_between(*obstacle, 0, head, head)) continue;
      // No place for the camera can keep well clear of the pillow or the chair that is right by a head.
      const bool is_by_head = lies_between(*obstacle, radius, head, head);
      hides_face = hides_face || lies_between(*obstacle, is_by_head ? 0 : radius, eye, head);
      hides_trunk =
          hides_trunk || (body.recline == 0 && lies_between(*obstacle, 0, eye, body.trunk.back().centre));
      // What is right beside the lens fills the picture.
      if (lies_between(*obstacle, 0.3F, eye, (eye + head) / 2)) cost = camerawork.intruder / 2;
    }
    return cost +
           (hides_face ? camerawork.hidden_face * (kind_ == ShotKind::wide ? camerawork.share_in_wide : 1)
                       : 0) +
           (hides_trunk ? camerawork.hidden_trunk : 0);
  }

  const ShotAnalysis& analysis_;
  ShotKind kind_;
  bool is_alone_;
  std::vector<const Obstacle*> near_;
};

}  // namespace

float sight_cost(const ShotAnalysis& analysis, ShotKind kind, const Vector3& eye, std::size_t stride) {
  const SightCheck check(analysis, kind, eye);
  float cost = 0;
  float judged = 0;
  float things_cost = 0;
  float things = 0;
  for (std::size_t i = 0; i < analysis.samples.size(); i += stride, ++judged) {
    const CastSample& sample = analysis.samples[i];
    const Vector3 now = eye + sample.drift;
    for (const Id<Actor> actor :
         std::span(sample.held).first(std::min(sample.held.size(), camerawork.most_guarded)))
      cost += check.of_face(sample, analysis.samples[i > 0 ? i - 1 : 1], actor, now);
    if (sample.exhibit) cost += check.of_exhibit(sample, now);
    for (const Exhibit& thing : sample.things) things_cost += check.of_thing(thing, sample, now);
    things += static_cast<float>(sample.things.size());
  }
  // A thing is handled for a moment only, and must be seen then however long the shot is.
  return cost / judged + things_cost / std::max(things, 1.0F);
}

}  // namespace troupe

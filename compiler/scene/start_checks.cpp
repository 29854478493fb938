#include "compiler/scene/start_checks.h"

#include <fmt/core.h>

#include "runtime/motion/obstruction.h"
#include "runtime/motion/sitting.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct Parting {
  float closest = least_apart + 0.04F;  ///< With room for two bodies to sway.
  float beside = 0.7F;
  int most_rings = 40;
};

constexpr Parting parting;

struct StartingBody {
  std::size_t actor;
  Vector2 hips;
  float radius;
};

std::optional<Vector2> free_spot_near(const Vector2& taken, std::span<const StartingBody> cast,
                                      const Skeleton& skeleton, const Scenery* scenery) {
  for (int ring = 1; ring <= parting.most_rings; ++ring) {
    for (int step = 0; step < 6 * ring; ++step) {
      // From the side first, so that both can be seen.
      const float heading = pi / 2 + 2 * pi * static_cast<float>(step) / static_cast<float>(6 * ring);
      Vector2 spot = taken + turned({0, parting.beside * static_cast<float>(ring)}, heading);
      const auto is_near = [&](const StartingBody& other) {
        return (other.hips - spot).norm() < 0.9F * parting.beside;
      };
      if (std::ranges::none_of(cast, is_near) && obstacle_at(scenery, skeleton, spot) == nullptr) return spot;
    }
  }
  return std::nullopt;
}

}  // namespace

void check_starts(const XmlElement& scene, Lowering& lowering) {
  Program& program = lowering.draft.program;
  std::vector<const XmlElement*> elements;
  std::vector<StartingBody> cast;
  for (const XmlElement& element : scene.children_named("Actor")) {
    const Actor& actor = program.actors[elements.size()];
    const Skeleton skeleton = skeleton_of(actor, lowering.assets.library());
    const Vector2 to_hips = turned({0, actor.seated ? -seat_distance(skeleton) : 0}, actor.start.heading);
    if (actor.is_present)
      cast.push_back({elements.size(), actor.start.position + to_hips, body_radius(skeleton)});
    elements.push_back(&element);
    const bool has_coordinates = element.value("x") != nullptr || element.value("z") != nullptr;
    if (const Obstacle* in =
            has_coordinates ? obstacle_at(program.scenery.get(), skeleton, actor.start.position) : nullptr) {
      lowering.diagnostics
          .report(Code::blocked_path, element.name_span,
                  fmt::format("'{}' starts inside '{}'", actor.id, in->name))
          .hint("change 'x' and 'z', or leave them out so that the actor is given a free place");
    }
  }
  // The seated cannot move, so the others give way to them.
  std::ranges::stable_partition(
      cast, [&](const StartingBody& body) { return program.actors[body.actor].seated.has_value(); });
  for (auto body = cast.begin(); body != cast.end(); ++body) {
    const auto other = std::find_if(cast.begin(), body, [&](const StartingBody& earlier) {
      return (earlier.hips - body->hips).norm() <
             std::max(parting.closest, visible_overlap * (earlier.radius + body->radius));
    });
    if (other == body) continue;
    Actor& actor = program.actors[body->actor];
    const std::optional<Vector2> spot =
        actor.seated ? std::nullopt
                     : free_spot_near(other->hips, cast, skeleton_of(actor, lowering.assets.library()),
                                      program.scenery.get());
    lowering.diagnostics
        .report(spot ? Code::blocked_path : Code::bad_placing, elements[body->actor]->name_span,
                fmt::format("'{}' would start inside '{}'{}", actor.id, program.actors[other->actor].id,
                            spot ? ", and so starts beside them" : ""))
        .hint("put the two at least 0.4 m apart");
    if (spot) actor.start.position = body->hips = *spot;
  }
}

}  // namespace troupe

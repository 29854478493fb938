#include "compiler/aml/start_checks.h"

#include <fmt/core.h>

#include "runtime/motion/obstruction.h"

namespace troupe {

void warn_of_blocked_starts(const XmlElement& scene, const Lowering& lowering) {
  const Program& program = lowering.draft.program;
  std::vector<float> radii;
  for (const XmlElement& element : scene.children_named("Actor")) {
    const std::size_t index = radii.size();
    const Actor& actor = program.actors[index];
    const Skeleton skeleton = skeleton_of(actor, lowering.assets.library());
    radii.push_back(body_radius(skeleton));
    // A wrong place leaves its actor anywhere, and is reported where it is read.
    if (element.value("x") == nullptr && element.value("z") == nullptr) continue;
    std::optional<std::string> what;
    if (const Obstacle* obstacle = obstacle_at(program.scenery.get(), skeleton, actor.start.position))
      what = obstacle->name;
    for (std::size_t other = 0; other < index && !what; ++other) {
      const float apart = (program.actors[other].start.position - actor.start.position).norm();
      if (apart < visible_overlap * (radii[other] + radii[index])) what = program.actors[other].id;
    }
    if (!what) continue;
    lowering.diagnostics
        .report(Code::blocked_path, element.name_span,
                fmt::format("'{}' starts inside '{}'", actor.id, *what))
        .hint("change 'x' and 'z', or leave them out so that the actor is given a free place");
  }
}

}  // namespace troupe

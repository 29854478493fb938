#include <fmt/core.h>

#include "compiler/bml/travel_fitting.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

WalkStyle walk_style_of(const XmlElement& element, Diagnostics& diagnostics) {
  const XmlValue* manner = element.value("manner");
  if (manner == nullptr || lower_case(manner->text) == "walk") return WalkStyle::normal;
  if (const auto style = find_name(walk_style_names, lower_case(manner->text))) return *style;
  diagnostics
      .report(Code::unsupported_behaviour, manner->span,
              fmt::format("there is no manner '{}', so the actor walks", excerpt(manner->text)))
      .hint("here you can write WALK, RUN, BRISK or SAD");
  return WalkStyle::normal;
}

}  // namespace

void plan_locomotion(Behaviour& behaviour, Repertoire& repertoire) {
  behaviour.channel = Channel::ground;
  behaviour.travels = true;
  behaviour.name_points({"start", "end"});
  behaviour.phases = {holding_phase(std::chrono::seconds(1))};
  const std::optional<Target> target = repertoire.target_of(behaviour);
  if (!target) return;
  if (!target->point && !target->actor) {
    repertoire.refuse(behaviour, Code::unknown_target, behaviour.element->name_span,
                      "the camera is no place to walk to");
    return;
  }
  WalkAction walk{.style = walk_style_of(*behaviour.element, repertoire.lowering.diagnostics)};
  if (repertoire.lowering.names.empty()) {
    walk.points = {{target->point->x(), target->point->z()}};
  } else {
    walk.goal = target;
  }
  const Trip trip(walk, repertoire);
  const Time usual = trip.usual_length();
  behaviour.phases = {{usual / 2, usual, usual * 3}};
  behaviour.perform = [trip, &repertoire](const Behaviour& solved) {
    auto [action, length] = trip.fitted(solved.length_of(0));
    repertoire.check_kept(solved, 1, solved.start() + length);
    return std::vector<TimedAction>{{std::move(action), solved.start()}};
  };
}

}  // namespace troupe

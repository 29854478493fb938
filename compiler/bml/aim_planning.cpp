#include "compiler/bml/repertoire.h"
#include "runtime/motion/plan.h"

namespace troupe {
namespace {

/// To the actor's left, and down.
Eigen::Vector2f gaze_offset(const XmlElement& gaze) {
  const std::string direction = gaze.text_or("offsetDirection", "RIGHT");
  const Eigen::Vector2f way(direction.ends_with("LEFT")    ? 1
                            : direction.ends_with("RIGHT") ? -1
                                                           : 0,
                            direction.starts_with("DOWN") ? 1
                            : direction.starts_with("UP") ? -1
                                                          : 0);
  return way.normalized() * radians(gaze.number_or("offsetAngle", 0));
}

GazeAction gaze_action_of(const XmlElement& element, const Target& target) {
  const std::string influence =
      element.text_or("influence", element.name == "headDirectionShift" ? "HEAD" : "WHOLE");
  // Only a whole share of the trunk lets the feet turn.
  const float trunk = influence == "WHOLE"      ? 1
                      : influence == "WAIST"    ? 0.95F
                      : influence == "SHOULDER" ? 0.5F
                                                : 0;
  return {.target = target,
          .head_share = influence == "EYES" ? 0.0F : 1.0F,
          .trunk_share = trunk,
          .offset = gaze_offset(element)};
}

/// A look or a point has one speed for the way there and the way back. The way whose ends are both tied sets
/// it.
template <class Aim>
TimedAction fit_aim(Aim aim, const Behaviour& solved, const Repertoire& repertoire) {
  const std::vector<SyncPoint>& points = solved.points;
  const std::size_t relax = points.size() - 2;
  const bool arrival_tied = std::any_of(&points[1], &points[std::min<std::size_t>(relax, 4)],
                                        [](const SyncPoint& point) { return point.tied; });
  const bool by_way_back = points[relax].tied && points.back().tied && !(arrival_tied && points[0].tied);
  const std::size_t way = by_way_back ? relax : 0;
  aim.speed = to_seconds(solved.phases[way].preferred) / to_seconds(solved.length_of(way));
  aim.hold = Time();
  const Phases phases = phases_of(aim, repertoire.lowering.assets.library(), {});
  const Time there = phases[Point::stroke];
  const Time back = phases[Point::end] - there;
  const Time arrival = std::max(arrival_tied ? points[1].time : solved.start() + there, there);
  const Time release = std::max(arrival, points[relax].tied ? points[relax].time : solved.end() - back);
  aim.hold = release - arrival;
  repertoire.check_kept(solved, 1, arrival);
  repertoire.check_kept(solved, relax + 1, release + back);
  // A turn of the feet makes the way there longer, so the cue is held by the end of it that matters.
  return arrival_tied ? TimedAction{aim, arrival, Point::stroke} : TimedAction{aim, arrival - there};
}

template <class Aim>
void plan_held_aim(const Aim& aim, Behaviour& behaviour, const Repertoire& repertoire) {
  const Phases usual = phases_of(aim, repertoire.lowering.assets.library(), {});
  // What lies between ready and the hold takes no time unless it is made to.
  behaviour.phases.resize(behaviour.points.size() - 3);
  behaviour.phases.front() = moving_phase(usual[Point::stroke]);
  behaviour.phases.push_back(holding_phase(usual[Point::relax] - usual[Point::stroke]));
  behaviour.phases.push_back(moving_phase(usual[Point::end] - usual[Point::relax]));
  behaviour.perform = [aim, &repertoire](const Behaviour& solved) {
    return std::vector{fit_aim(aim, solved, repertoire)};
  };
}

void plan_gaze_shift(const GazeAction& gaze, Behaviour& behaviour, const Library& library) {
  behaviour.channel = Channel::resting_gaze;
  behaviour.name_points({"start", "end"});
  behaviour.phases = {moving_phase(phases_of(gaze, library, {})[Point::stroke])};
  behaviour.perform = [gaze](const Behaviour& solved) {
    GazeAction fitted = gaze;
    fitted.speed = to_seconds(solved.phases[0].preferred) / to_seconds(solved.length_of(0));
    return std::vector<TimedAction>{{fitted, solved.start()}};
  };
}

}  // namespace

void plan_aim(Behaviour& behaviour, Repertoire& repertoire) {
  const XmlElement& element = *behaviour.element;
  const std::optional<Target> target = repertoire.target_of(behaviour);
  if (element.name == "pointing") {
    const XmlValue* mode = element.value("mode");
    PointAction point{target.value_or(Target())};
    if (mode != nullptr && mode->text == "BOTH_HANDS") {
      repertoire.lowering.diagnostics.report(Code::unsupported_behaviour, mode->span,
                                             "only the nearer hand points");
    } else if (mode != nullptr) {
      point.hand = mode->text == "LEFT_HAND" ? Side::left : Side::right;
    }
    behaviour.channel = Channel::arms;
    behaviour.name_points({"start", "ready", "strokeStart", "stroke", "strokeEnd", "relax", "end"});
    plan_held_aim(point, behaviour, repertoire);
  } else if (element.name == "gaze") {
    behaviour.channel = Channel::gaze;
    behaviour.name_points({"start", "ready", "relax", "end"});
    plan_held_aim(gaze_action_of(element, target.value_or(Target())), behaviour, repertoire);
  } else {
    plan_gaze_shift(gaze_action_of(element, target.value_or(Target())), behaviour,
                    repertoire.lowering.assets.library());
  }
  if (!target) behaviour.perform = nullptr;
}

}  // namespace troupe

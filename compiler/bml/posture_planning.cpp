#include <fmt/core.h>

#include "compiler/bml/gesture_fitting.h"
#include "compiler/bml/travel_fitting.h"

namespace troupe {
namespace {

constexpr Time usual_posture_hold = std::chrono::seconds(2);
constexpr Time nominal_posture_change = std::chrono::milliseconds(800);

/// Copies what `pose` asks of one of BML's parts of the body. The right hand is the main one.
void overlay_part(std::string_view part, const KeyPose& pose, KeyPose& key) {
  const bool whole = part == "WHOLEBODY";
  const auto take = [&](auto member, bool belongs) {
    if ((whole || belongs) && pose.*member) key.*member = pose.*member;
  };
  take(&KeyPose::main_hand, part == "ARMS" || part == "RIGHT_ARM");
  take(&KeyPose::other_hand, part == "ARMS" || part == "LEFT_ARM");
  if (part == "LEFT_ARM" && !pose.other_hand) key.other_hand = pose.main_hand;
  take(&KeyPose::shoulders, part == "ARMS");
  take(&KeyPose::hips, part.find("LEG") != std::string_view::npos);
  take(&KeyPose::head, part == "HEAD");
  take(&KeyPose::trunk, false);
}

bool drives_nothing(const KeyPose& key) {
  return !key.main_hand && !key.other_hand && !key.shoulders && !key.hips && !key.head && !key.trunk;
}

struct PartPose {
  std::string part;
  Gesture gesture;
};

/// One posture for all parts. It takes the way in and out of the pose that has most keys, such as folded
/// arms.
Gesture merge_poses(const std::vector<PartPose>& poses) {
  const PartPose& leader = *std::ranges::max_element(
      poses, {}, [](const PartPose& pose) { return pose.gesture.preparation.size(); });
  Gesture merged = leader.gesture;
  merged.name.clear();
  for (const PartPose& pose : poses) merged.name += (merged.name.empty() ? "" : "+") + pose.gesture.name;
  for (std::vector<KeyPose>* keys : {&merged.preparation, &merged.stroke, &merged.retraction}) {
    for (KeyPose& key : *keys) {
      KeyPose together{key.duration};
      for (const PartPose& pose : poses)
        overlay_part(pose.part, &pose == &leader ? key : pose.gesture.stroke.back(), together);
      key = together;
    }
  }
  return merged;
}

/// Sets `action` if there are poses to take. False once the behaviour is refused.
bool find_poses(const Behaviour& behaviour, Repertoire& repertoire, std::optional<GestureAction>& action) {
  Library& library = repertoire.lowering.assets.library();
  Diagnostics& diagnostics = repertoire.lowering.diagnostics;
  std::vector<PartPose> poses;
  std::set<std::string> parts;
  for (const XmlElement& pose : behaviour.element->children_named("pose")) {
    if (pose.faulty) continue;
    const XmlValue& part = *pose.value("part");
    if (!parts.insert(part.text).second) {
      diagnostics.report(Code::conflicting_values, part.span,
                         fmt::format("{} already has a pose", part.text));
      continue;
    }
    const auto named = repertoire.gesture_of(behaviour, LexemeKind::pose, pose.value("lexeme"));
    if (!named) return false;
    KeyPose shown;
    overlay_part(part.text, library.gestures[named->gesture].stroke.back(), shown);
    if (drives_nothing(shown)) {
      diagnostics
          .report(Code::unsupported_behaviour, part.span,
                  "this pose does not move that part, so it is left out")
          .hint("WHOLEBODY takes all of a pose");
    } else {
      poses.push_back({part.text, library.gestures[named->gesture]});
    }
  }
  if (!poses.empty()) action = GestureAction{library.gestures.add(merge_poses(poses))};
  return true;
}

/// The ways into a posture and out of it.
struct PostureChange {
  std::optional<GestureAction> poses;
  std::optional<Trip> into_stance;
  std::optional<Trip> out_of_stance;
};

Action stance_action(bool sits) { return sits ? Action(SitAction()) : Action(StandAction()); }

Time way_in(const GestureLengths& lengths) {
  return lengths.preparation + lengths.to_peak + lengths.after_peak;
}

std::vector<TimedAction> perform_posture(const PostureChange& change, const Behaviour& solved,
                                         Library& library) {
  const bool lasts = solved.points.size() == 2;
  std::vector<TimedAction> actions;
  if (change.into_stance)
    actions.push_back({change.into_stance->fitted(solved.length_of(0)).first, solved.start()});
  if (change.poses) {
    GestureLengths lengths = lengths_of(*change.poses, library);
    const double factor = to_seconds(solved.length_of(0)) / to_seconds(way_in(lengths));
    lengths.preparation = scaled(lengths.preparation, factor);
    lengths.after_peak = scaled(lengths.after_peak, factor);
    lengths.to_peak = std::max(solved.length_of(0) - lengths.preparation - lengths.after_peak, Time());
    if (!lasts)
      std::tie(lengths.hold, lengths.retraction) = std::pair(solved.length_of(1), solved.length_of(2));
    PostureAction posture{fit_gesture(*change.poses, lengths, library)};
    if (lasts) posture.hold.reset();
    actions.push_back({posture, solved.start()});
  }
  if (change.out_of_stance)
    actions.push_back({change.out_of_stance->fitted(solved.length_of(2)).first, solved.points[2].time});
  if (actions.empty()) actions.push_back({WaitAction{solved.end() - solved.start()}, solved.start()});
  return actions;
}

}  // namespace

void plan_posture(Behaviour& behaviour, Repertoire& repertoire) {
  const bool lasts = behaviour.element->name == "postureShift";
  Library& library = repertoire.lowering.assets.library();
  behaviour.channel = lasts ? Channel::resting_posture : Channel::posture;
  lasts ? behaviour.name_points({"start", "end"}) : behaviour.name_points({"start", "ready", "relax", "end"});
  PostureChange change;
  bool possible = find_poses(behaviour, repertoire, change.poses);
  const XmlElement* stance = behaviour.element->child("stance");
  const XmlValue* type = stance != nullptr ? stance->value("type") : nullptr;
  if (type != nullptr && type->text != "SITTING" && type->text != "STANDING") {
    repertoire.refuse(behaviour, Code::bad_value, type->span, "an actor can only be SITTING or STANDING");
    possible = false;
  } else if (possible && type != nullptr && (type->text == "SITTING") != repertoire.seated) {
    change.into_stance.emplace(stance_action(!repertoire.seated), repertoire);
    if (!lasts) change.out_of_stance.emplace(stance_action(!repertoire.seated), repertoire);
  }
  const std::optional<GestureLengths> usual =
      change.poses ? std::optional(lengths_of(*change.poses, library)) : std::nullopt;
  const auto phase = [&](const std::optional<Trip>& trip, Time of_poses) {
    return moving_phase(trip ? trip->usual_length() : usual ? of_poses : nominal_posture_change);
  };
  behaviour.phases = {phase(change.into_stance, way_in(usual.value_or(GestureLengths())))};
  if (!lasts) {
    behaviour.phases.push_back(holding_phase(usual_posture_hold));
    behaviour.phases.push_back(phase(change.out_of_stance, usual.value_or(GestureLengths()).retraction));
  }
  behaviour.travels = change.into_stance.has_value();
  if (possible)
    behaviour.perform = [change, &library](const Behaviour& solved) {
      return perform_posture(change, solved, library);
    };
}

}  // namespace troupe

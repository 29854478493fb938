#include "runtime/stage/characters/settling.h"

#include <fmt/core.h>

#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"
#include "runtime/motion/preparing.h"

namespace troupe::characters {
namespace {

using Settled = Result<std::vector<Action>>;

class Settler {
 public:
  Settler(const Particulars& about, const TimelineEditor& editor)
      : about_(about),
        editor_(editor),
        scenery_(editor.program().scenery ? *editor.program().scenery : bare_) {}

  Settled operator()(const SitAction& sit) const {
    if (sit.seat != step_target || !about_.target) return std::vector<Action>{sit};
    const Place* seat = place_named(&scenery_, about_.target->name);
    const bool lies = sit.stance == Stance::lie;
    if (seat == nullptr || !(lies ? seat->berth.has_value() : seat->seat_height.has_value()))
      return Error{fmt::format("{} is not a {}", about_.target->name, lies ? "bed or sofa" : "seat")};
    return actions_to_sit(*seat, scenery_, sit.stance, sit.speed);
  }

  Settled operator()(TouchAction touch) const {
    if (!about_.target || !about_.target->actor) return Error{"only an actor can be touched"};
    touch.partner = *about_.target->actor;
    if (touch.kind != TouchKind::give) return actions_to_touch(touch);
    const Result<const Prop*> gift = prop(true);
    if (!gift) return gift.error();
    // A behaviour that was cut short begins again, and may find this step done.
    const PropTrack& track = editor_.prop_tracks()[index_of(**gift, editor_.program())];
    if (change_at(track, editor_.now()).state.holder == touch.partner) return std::vector<Action>();
    touch.prop = (*gift)->id;
    touch.is_any_hand = true;
    return actions_to_touch(touch);
  }

  Settled operator()(HandleAction handle) const {
    const bool lifts = handle.kind == Handling::take || handle.kind == Handling::put;
    const Result<const Prop*> thing = prop(lifts);
    if (!thing) return thing.error();
    handle.prop = (*thing)->id;
    if (!lifts && !(*thing)->hinge) return Error{fmt::format("{} has nothing that opens", handle.prop)};
    if (name(1).empty()) return actions_to_handle(handle);
    for (std::string& support : supports_for(**thing, scenery_)) {
      if (lower_case(support) == name(1)) handle.onto = std::move(support);
    }
    if (handle.onto.empty())
      return Error{fmt::format("{} has no top that {} could rest on", name(1), name(0))};
    return actions_to_handle(handle);
  }

  Settled operator()(UseAction use) const {
    const Result<const Prop*> thing = prop(false);
    if (!thing) return thing.error();
    const std::optional<Purpose> purpose = usual_purpose(**thing);
    use.prop = (*thing)->id;
    use.purpose = purpose.value_or(Purpose::show);
    std::vector<Action> actions = actions_to_use(**thing, use, editor_.target(name(0)).value_or(Target()));
    if (actions.empty()) return Error{fmt::format("{} has no use of its own", use.prop)};
    return actions;
  }

  Settled operator()(const PresenceAction& presence) const {
    const bool is_usual = name(0).empty() || name(0) == "door";
    const std::optional<Target> named = is_usual ? std::nullopt : editor_.target(name(0));
    const Place* way = named && !named->actor ? place_named(&scenery_, named->name) : nullptr;
    if (!is_usual && (way == nullptr || way->seat_height))
      return Error{fmt::format("{} is not a way in or out", name(0))};
    const Placement outside = entrance_of(way, scenery_);
    if (!presence.appears_at)
      return std::vector<Action>{
          WalkAction{.goal = Target{Vector3(outside.position.x(), 0, outside.position.y())}}, presence};
    if (editor_.presence(about_.actor).ground.is_present_at(editor_.now() + director_tick))
      return Error{"the actor is already present"};
    return std::vector<Action>{PresenceAction{outside},
                               WalkAction{.goal = about_.target.value_or(company())}};
  }

  Settled operator()(const auto& other) const { return std::vector<Action>{other}; }

 private:
  std::string name(std::size_t place) const { return place < about_.names.size() ? about_.names[place] : ""; }

  Result<const Prop*> prop(bool is_lifted) const {
    for (const Prop& each : scenery_.props) {
      if (lower_case(each.id) != name(0)) continue;
      if (is_lifted && !each.grip) return Error{fmt::format("{} cannot be lifted", each.id)};
      return &each;
    }
    return Error{fmt::format("{} is not a prop{}", name(0),
                             suggestion(name(0), map_to_vector(scenery_.props, &Prop::id)))};
  }

  /// One who enters goes to the first of the others who is there, or else to the middle.
  Target company() const {
    for (Id<Actor> other; other.index < editor_.program().actors.size(); ++other.index) {
      if (other != about_.actor && editor_.is_present(other)) return editor_.target(other);
    }
    return editor_.target("middle").value_or(Target{Vector3::Zero()});
  }

  const Particulars& about_;
  const TimelineEditor& editor_;
  Scenery bare_;
  const Scenery& scenery_;
};

}  // namespace

Settled settled(const Action& action, const Particulars& about, const TimelineEditor& editor) {
  return std::visit(Settler(about, editor), action);
}

}  // namespace troupe::characters

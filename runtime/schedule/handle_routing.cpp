#include "runtime/base/map_to_vector.h"
#include "runtime/motion/handling.h"
#include "runtime/motion/sitting.h"
#include "runtime/motion/stowing.h"
#include "runtime/scenery/resting_spots.h"
#include "runtime/scenery/sets.h"
#include "runtime/schedule/floor_plan.h"
#include "runtime/schedule/routing.h"
#include "runtime/schedule/way_finding.h"

namespace troupe {
namespace {

/// Where one stands to pull a chair out.
struct ChairSide {
  float ahead;   ///< Metres, of the middle of the seat once it is out.
  float toward;  ///< Radians from the chair's own heading.
  float cost;
};

/// Lengths are metres, and costs are metres that are worth walking.
struct HandleRouting {
  std::array<float, 7> distances = {0.62F, 0.78F, 0.95F, 1.1F,
                                    1.25F, 1.45F, 1.65F};  ///< In lengths of the arm.
  int directions = 16;
  float off_midline = radians(16);  ///< The thing is on the side of the hand.
  float widest_bearing = radians(62);
  float widest_from_front = radians(50);  ///< Of a thing that is worked at.
  float worth_a_step = radians(32);       ///< A bow deeper than this is avoided by going nearer.
  float cost_of_bowing = 1.6F;            ///< For each radian.
  float cost_of_bowing_to_chair = 5;
  float deepest_bow_to_chair = radians(45);
  float cost_of_far_side = 8;   ///< Of a door, which one would go through in order to open it.
  float cost_of_hiding = 0.9F;  ///< With the back to the front of the set.
  float trunk_radius = 0.12F;   ///< Shares of the leg's length.
  float knee_radius = 0.07F;
  float tables_within = 4;
  float seat_room = 0.4F;  ///< Round the middle of a seat, and within `seat_level` of its height.
  float seat_level = 0.05F;
  float widest_into_shelf = radians(30);
  float laden_hand = 0.75F;  ///< How far ahead it is, in lengths of the arm.
  float goals_apart = 0.25F;
  std::size_t most_goals = 3;
  float widest_bearing_at_side = radians(100);  ///< Of a bag or a chair.
  std::array<ChairSide, 4> chair_sides = {{{0.3F, radians(100), 0},
                                           {0.15F, radians(80), 0.2F},
                                           {-0.1F, radians(42), 0.7F},
                                           {-0.3F, radians(42), 1.1F}}};
};

constexpr HandleRouting handle_routing;

/// Plans one open handling.
class HandleRouter {
 public:
  HandleRouter(CastPlan& plan, CueId id, DepartureDelay departure_delay)
      : plan_(plan),
        id_(id),
        departure_delay_(departure_delay),
        handle_(std::get<HandleAction>(plan.cue(id).action)),
        scenery_(*plan.program().scenery),
        prop_(*prop_named(&scenery_, handle_.prop)),
        own_(plan.cast()[id.actor]),
        start_(plan.cue(id).start),
        tracks_(plan.prop_tracks()),
        state_(tracks_[index_of(prop_, plan.program())].back().state) {}

  std::optional<Hindrance> run() {
    std::optional<Hindrance> fault = fault_of_state();
    if (!fault && !is_done_already()) {
      // Only now does it claim the feet, and so stop a walk that is under way.
      handle_.is_needless = false;
      plan_.edit(id_).action = handle_;
      plan_.settle();
      fault = find_way();
    }
    handle_.is_needless |= fault.has_value();
    plan_.edit(id_).action = handle_;
    plan_.close(id_);
    plan_.settle();
    const Travel travel = plan_.travel(id_);
    handle_.approach_length = travel.length;
    if (!handle_.is_needless) turn_to_suit(travel.arrival.heading);
    plan_.edit(id_).action = handle_;
    // One who cannot get to a chair's back finds it out all the same, full hands leave a door open, and a
    // gift reports its own giver.
    const bool is_excused = handle_.kind == Handling::pull ||
                            (handle_.kind == Handling::close && handle_.is_implied) ||
                            (state_.holder && is_for_gift());
    return is_excused ? std::nullopt : fault;
  }

 private:
  Hindrance fault(Hindrance::Kind kind, std::string what = "") const {
    return {kind, id_, std::move(what), start_, prop_.id};
  }
  bool holds_it() const { return state_.holder == Id<Actor>{id_.actor}; }

  bool is_for_gift() const {
    const std::vector<Cue>& cues = plan_.program().actors[id_.actor].cues;
    return handle_.is_implied && id_.cue + 1 < cues.size() &&
           std::holds_alternative<TouchAction>(cues[id_.cue + 1].action);
  }

  const Prop* thing_in(Side hand) const {
    const auto found = std::ranges::find_if(scenery_.props, [&](const Prop& each) {
      const PropState& state = tracks_[index_of(each, plan_.program())].back().state;
      return state.holder == Id<Actor>{id_.actor} && state.hand == hand;
    });
    return found != scenery_.props.end() ? &*found : nullptr;
  }

  const PropState& state_of(const Prop& prop) const {
    return tracks_[index_of(prop, plan_.program())].back().state;
  }

  std::optional<Hindrance> fault_of_state() const {
    using Kind = Hindrance::Kind;
    if (!own_.ground.is_present_at(start_))
      return fault(Kind::not_present, plan_.program().actors[id_.actor].id);
    if (is_done_already()) return std::nullopt;
    const Prop* tray = prop_named(&scenery_, handle_.kind == Handling::put ? handle_.onto : state_.rides_on);
    if (tray != nullptr && state_of(*tray).holder) {
      return Hindrance{Kind::held_by_another, id_, plan_.program().actors[state_of(*tray).holder->index].id,
                       start_, tray->id};
    }
    const std::optional<Id<Actor>> keeper =
        state_.holder ? state_.holder : pocket_owner(state_, plan_.program());
    if (keeper && keeper->index != id_.actor)
      return fault(Kind::held_by_another, plan_.program().actors[keeper->index].id);
    if (tray != nullptr && is_container(*tray) && tray->hinge && !state_of(*tray).is_open)
      return fault(Kind::shut_away, tray->id);
    if (holds_it() || handle_.kind == Handling::attend) return std::nullopt;
    if (handle_.kind == Handling::put) return fault(Kind::not_holding);
    const Prop* in_hand = thing_in(handle_.hand);
    if (std::optional<Hindrance> full = full_hands(id_, plan_.program(), tracks_, Time::max())) return full;
    if (in_hand != nullptr && !handle_.is_any_hand)
      return Hindrance{Kind::hand_full, id_, plan_.program().actors[id_.actor].id, start_, in_hand->id};
    return std::nullopt;
  }

  bool is_done_already() const {
    const auto has_sat_on_it = [&](const Presence& anyone) {
      return std::ranges::any_of(anyone.ground.seat_changes, [&](const SeatChange& each) {
        return each.start < start_ && each.sit.seat == prop_.id;
      });
    };
    switch (handle_.kind) {
      case Handling::take: return holds_it();
      case Handling::put:
        return handle_.is_implied && !state_.holder && !pocket_owner(state_, plan_.program());
      case Handling::open: return state_.is_open;
      case Handling::close: return !state_.is_open;
      case Handling::pull: return state_.is_open || std::ranges::any_of(plan_.cast(), has_sat_on_it);
      case Handling::attend: break;
    }
    return false;
  }

  /// What is put down faces whoever put it, as it did in the hand; what is taken is not spun round.
  void turn_to_suit(float heading) {
    if (!prop_.grip) return;
    const bool hangs = prop_.grip->style == GripStyle::handle;
    const float in_hand = heading + (hangs ? -pi / 2 : pi);
    if (handle_.kind == Handling::put) {
      const Prop* tray = prop_named(&scenery_, handle_.onto);
      const float beneath = tray != nullptr && tray->tray_height ? state_of(*tray).heading : 0;
      handle_.heading = wrap_angle(in_hand + (state_.is_reversed ? pi : 0) - beneath);
    }
    if (handle_.kind == Handling::take)
      handle_.is_reversed =
          (hangs || prop_.grip->style == GripStyle::side) && std::cos(state_.heading - in_hand) < 0;
  }

  std::vector<Side> hands() const {
    if (holds_it()) return {*state_.hand};
    if (!handle_.is_any_hand) return {handle_.hand};
    std::vector<Side> free;
    for (const Side side : {Side::right, Side::left}) {
      if (thing_in(side) == nullptr || handle_.kind == Handling::attend) free.push_back(side);
    }
    return free;
  }

  std::vector<Vector3> spots_on_floor(const WayFinder& finder, const Placement& place,
                                      const Seating& seating) const {
    const float aside = outward(*state_.hand) * (body_radius(own_.skeleton) + prop_.size.z() / 2 + 0.12F);
    const float ahead = 0.3F + prop_.size.z() / 2;
    std::vector<Vector3> spots;
    for (const Vector2& local :
         {Vector2(aside, 0.25F - 1.3F * seating.depth * seat_distance(own_.skeleton)),
          Vector2(aside / 2, ahead), Vector2(-aside, ahead), Vector2(2 * aside, -ahead),
          Vector2(-2 * aside, -ahead), Vector2(0, -3 * ahead)}) {
      const Vector2 spot = place.position + turned(local, place.heading);
      const auto is_on_it = [&](const Obstacle& each) {
        return each.bottom < prop_.size.y() && distance_to(each, spot) < prop_.size.z() / 2;
      };
      const auto stands_on_it = [&](const Presence& other) {
        return &other != &own_ && patch_under(other, start_).distance_to(spot) < least_apart;
      };
      if (std::ranges::none_of(finder.obstacles(), is_on_it) &&
          std::ranges::none_of(plan_.cast(), stands_on_it))
        spots.emplace_back(spot.x(), 0, spot.y());
    }
    return spots;
  }

  /// The seat of whoever next has to do with the prop, if that is another who has one.
  const Place* seat_of_next_user() const {
    std::optional<std::pair<Time, std::uint32_t>> next;
    const std::vector<Actor>& actors = plan_.program().actors;
    for (std::uint32_t actor = 0; actor < actors.size(); ++actor) {
      for (CueId id{actor, 0}; id.cue < actors[actor].cues.size(); ++id.cue) {
        const auto* take = std::get_if<HandleAction>(&plan_.cue(id).action);
        const std::pair when(plan_.cue(id).start, actor);
        if (take != nullptr && take->prop == prop_.id && take->kind == Handling::take && when.first > start_)
          next = std::min(next.value_or(when), when);
      }
    }
    if (!next || next->second == id_.actor) return nullptr;
    std::string seat = actors[next->second].seated ? actors[next->second].seated->seat : "";
    for (const Cue& cue : actors[next->second].cues) {
      if (const auto* sit = std::get_if<SitAction>(&cue.action); sit != nullptr && cue.start <= next->first)
        seat = sit->seat;
    }
    return place_named(&scenery_, seat);
  }

  /// One who stands serves whoever is to have it. Otherwise it goes by one's own hand.
  Vector2 wished_on(const Tabletop& table, const Placement& place, const Seating& seating) const {
    if (seating.depth > 0)
      return spot_before({hips_at(own_, start_), place.heading}, table, prop_, *state_.hand);
    if (const Place* seat = seat_of_next_user();
        seat != nullptr && distance_to(table, seat->stand.position) < 1)
      return spot_before(seat->stand, table, prop_, Side::right);
    return place.position + turned({0.15F * outward(*state_.hand), 0.3F}, place.heading);
  }

  bool is_sat_on(std::string_view seat) const {
    return std::ranges::any_of(plan_.cast(), [&](const Presence& anyone) {
      const SeatChange* change = anyone.ground.seat_change_at(start_);
      return change != nullptr && change->to > 0 && change->sit.seat == seat;
    });
  }

  /// Those that the prop may be put on, the nearest first.
  std::vector<Tabletop> tops_near(const Placement& place) const {
    std::vector<Tabletop> tops =
        handle_.onto.empty() ? scenery_.tabletops : tops_named(scenery_, handle_.onto);
    const auto distance = [&](const Tabletop& top) { return distance_to(top, place.position); };
    std::erase_if(tops, [&](const Tabletop& top) {
      return handle_.onto.empty() &&
             (distance(top) >= handle_routing.tables_within || prop_.grip->style == GripStyle::handle);
    });
    std::ranges::stable_sort(tops, {}, distance);
    return tops;
  }

  /// Where the prop is or, to be put down, might go, the best first.
  std::vector<Vector3> positions(const WayFinder& finder, const Placement& place,
                                 const Seating& seating) const {
    if (handle_.kind != Handling::put)
      return {resting_position(prop_, plan_.program(), tracks_, Time::max())};
    if (const Prop* tray = prop_named(&scenery_, handle_.onto); tray != nullptr && tray->tray_height) {
      std::vector<PropState> riders;
      for (const Prop& each : scenery_.props) {
        if (state_of(each).rides_on == tray->id) riders.push_back(state_of(each));
      }
      return spots_with(prop_, *tray, state_of(*tray), riders);
    }
    std::vector<Vector3> spots;
    std::vector<Vector3> last_resort;
    for (const Tabletop& table : tops_near(place)) {
      const auto leaves_seats_free = [&](const Vector3& spot) {
        return std::ranges::none_of(scenery_.places, [&](const Place& seat) {
          return is_on_seat(spot, seat) &&
                 (is_sat_on(seat.name) || is_ever_sat_on(seat.name, plan_.program(), start_));
        });
      };
      std::vector<Vector3> free =
          spots_on(table, prop_.size, finder.obstacles(), wished_on(table, place, seating));
      // A seat that is asked for by name may well be cleared before it is sat on.
      const bool is_asked = table.name == handle_.onto && !is_sat_on(table.name) &&
                            std::ranges::none_of(free, leaves_seats_free);
      std::ranges::copy_if(free, std::back_inserter(is_asked ? last_resort : spots),
                           [&](const Vector3& spot) { return is_asked || leaves_seats_free(spot); });
    }
    if (spots.empty()) spots = std::move(last_resort);
    return spots.empty() && (handle_.onto.empty() || handle_.onto == "floor")
               ? spots_on_floor(finder, place, seating)
               : spots;
  }

  /// The seat that a spot is on, if it is on one.
  const Place* seat_under(const Vector3& spot) const {
    const auto seat =
        std::ranges::find_if(scenery_.places, [&](const Place& each) { return is_on_seat(spot, each); });
    return seat != scenery_.places.end() ? &*seat : nullptr;
  }

  static bool is_on_seat(const Vector3& spot, const Place& seat) {
    return seat.seat_height && std::abs(*seat.seat_height - spot.y()) < handle_routing.seat_level &&
           (seat.stand.position - on_floor(spot)).norm() < handle_routing.seat_room;
  }

  /// Whether the trunk and the knees stay out of the furniture in a stoop. One may bend over a `seat` that is
  /// reached to, though its box is as high as its back.
  bool has_room_for(const WayFinder& finder, const Stoop& stoop, const Placement& place,
                    const Seating& seating, const Place* seat) const {
    const Skeleton& skeleton = own_.skeleton;
    const float leg = leg_length(skeleton);
    const BodyPose pose = stooped_pose(skeleton, seating, stoop);
    std::vector<std::pair<Vector3, float>> balls;
    for (const Joint joint : {Joint::root, Joint::vl3, Joint::vt10, Joint::vt1, Joint::skullbase})
      balls.emplace_back(frame_of(skeleton, pose, joint).position, handle_routing.trunk_radius * leg);
    const Vector3 hips = balls.front().first;
    const float knees =
        std::sqrt(std::max(leg * leg - std::pow(leg - stoop.crouch, 2.0F), 0.0F)) / 2 + hips.z() / 2;
    if (seating.depth == 0)
      balls.emplace_back(Vector3(0, hips.y() / 2, knees), (handle_routing.knee_radius + 0.06F) * leg);
    const auto in_world = [&](const Vector3& own) -> Vector2 {
      return place.position + turned(on_floor(own), place.heading);
    };
    return std::ranges::none_of(finder.obstacles(), [&](const Obstacle& obstacle) {
      const Prop* thing = prop_named(&scenery_, obstacle.name);
      if ((thing != nullptr && thing->grip) ||
          (seating.depth > 0 && distance_to(obstacle, in_world(hips)) < 0.15F))
        return false;
      const float top = seat != nullptr && distance_to(obstacle, seat->stand.position) == 0
                            ? *seat->seat_height
                            : obstacle.top;
      return std::ranges::any_of(balls, [&](const auto& ball) {
        const float above = std::max({ball.first.y() - top, obstacle.bottom - ball.first.y(), 0.0F});
        return std::hypot(distance_to(obstacle, in_world(ball.first)), above) < ball.second;
      });
    });
  }

  /// What it costs to do it from a place, if it can be done there.
  std::optional<float> cost_from(const WayFinder& finder, const HandleAction& handle, const Placement& place,
                                 const Seating& seating) const {
    const Vector3 contact =
        contact_of(handle, prop_, own_.skeleton, place.heading, hardest_moment(handle, prop_));
    const Vector3 point = seen_from(place, contact);
    if (point.norm() > 2 * height_of(own_.skeleton)) return std::nullopt;
    const float outward_bearing = outward(handle.hand) * heading_of(on_floor(point));
    const bool is_at_side =
        handle.kind == Handling::pull || (prop_.grip && prop_.grip->style == GripStyle::handle);
    if (seating.depth == 0 && (outward_bearing < -handle_routing.widest_bearing ||
                               outward_bearing > (is_at_side ? handle_routing.widest_bearing_at_side
                                                             : handle_routing.widest_bearing)))
      return std::nullopt;
    if (handle.kind == Handling::attend &&
        std::abs(wrap_angle(place.heading + pi - handle.heading)) > handle_routing.widest_from_front)
      return std::nullopt;
    const Prop* store = prop_named(&scenery_, handle.kind == Handling::put ? handle.onto : state_.rides_on);
    if (store != nullptr && has_shelf(*store) &&
        std::abs(wrap_angle(heading_of(place.position - on_floor(contact)) - store->heading)) >
            handle_routing.widest_into_shelf)
      return std::nullopt;
    for (int step = 0; has_leaf(prop_) && !prop_.grip && handle.kind != Handling::attend && step <= 8;
         ++step) {
      if (distance_to(leaf_of(prop_, static_cast<float>(step) / 8), place.position) <
          body_radius(own_.skeleton))
        return std::nullopt;
    }
    // Nobody reaches through the back of a seat.
    const Place* seat = prop_.grip ? seat_under(handle.position) : nullptr;
    if (seat != nullptr && turned(place.position - seat->stand.position, -seat->stand.heading).y() < 0)
      seat = nullptr;
    const Stoop stoop = stoop_for(own_.skeleton, seating, stooping_for_things, handle.hand, point);
    if (!stoop.reaches ||
        (handle.kind == Handling::pull && stoop.bow > handle_routing.deepest_bow_to_chair) ||
        (!may_brush_ && !has_room_for(finder, stoop, place, seating, seat)))
      return std::nullopt;
    if (handle.kind == Handling::pull) return handle_routing.cost_of_bowing_to_chair * stoop.bow;
    return handle_routing.cost_of_bowing * (stoop.crouch > 0.15F ? 0 : stoop.bow);
  }

  /// Does it from where the actor is, if that is easy. One who sits stretches far sooner than stand up.
  bool stay(const WayFinder& finder, std::span<const Vector3> goals, const Placement& place,
            const Seating& seating) {
    std::optional<std::pair<float, HandleAction>> best;
    for (const Vector3& goal : goals) {
      for (const Side side : hands()) {
        HandleAction option = handle_;
        option.position = goal;
        option.hand = side;
        const std::optional<float> bowing = cost_from(finder, option, place, seating);
        if (!bowing ||
            (seating.depth == 0 && *bowing > handle_routing.cost_of_bowing * handle_routing.worth_a_step))
          continue;
        const float across = std::max(-outward(side) * seen_from(place, goal).x(), 0.0F);
        const float cost =
            *bowing + 2 * (goal - goals.front()).norm() + across + (side == Side::left ? 0.12F : 0);
        if (!best || cost < best->first) best.emplace(cost, std::move(option));
      }
    }
    if (best) handle_ = best->second;
    return best.has_value();
  }

  /// Where the actor might stand, and what the action would then be.
  struct Approach {
    Spot spot;
    HandleAction handle;
  };

  bool consider(const WayFinder& finder, const HandleAction& handle, const Placement& place, float more,
                std::vector<Approach>& approaches) const {
    const std::optional<float> cost =
        finder.has_room(place.position) ? cost_from(finder, handle, place, {}) : std::nullopt;
    if (cost)
      approaches.push_back({{place.position, wrap_angle(place.heading), *cost + more, 0, true}, handle});
    return cost.has_value();
  }

  /// Beside the chair, from where it is a side step or two to the seat.
  void approach_chair(const WayFinder& finder, std::vector<Approach>& approaches) const {
    HandleAction handle = handle_;
    // The back must not sweep through a hand that holds something.
    const bool is_laden = thing_in(Side::left) != nullptr || thing_in(Side::right) != nullptr;
    const float aside = prop_.size.x() / 2 + (is_laden ? handle_routing.laden_hand * arm_length(own_.skeleton)
                                                       : body_radius(own_.skeleton) + 0.03F);
    for (const Side side : hands()) {
      handle.hand = side;
      for (const float way : {-1.0F, 1.0F}) {
        for (const ChairSide& stand : handle_routing.chair_sides) {
          consider(finder, handle,
                   {on_floor(prop_.position) + turned({way * aside, stand.ahead - prop_.pull}, prop_.heading),
                    prop_.heading - way * stand.toward},
                   stand.cost + (way * outward(side) > 0 ? 0.4F : 0), approaches);
        }
      }
    }
  }

  void approach_thing(const WayFinder& finder, const HandleAction& handle,
                      std::vector<Approach>& approaches) const {
    const float from_actor = heading_of(on_floor(handle.position) - finder.origin().position);
    const Vector2 thing =
        on_floor(contact_of(handle, prop_, own_.skeleton, from_actor, hardest_moment(handle, prop_)));
    const auto is_before = [&](const Vector2& spot) {
      return turned(spot - on_floor(handle.position), -handle.heading).y() > 0;
    };
    for (int i = 0; i < handle_routing.directions; ++i) {
      const float toward =
          handle.heading + 2 * pi * static_cast<float>(i) / static_cast<float>(handle_routing.directions);
      const float heading =
          toward - (handle.kind == Handling::attend ? 0 : outward(handle.hand) * handle_routing.off_midline);
      int found = 0;
      for (const float distance : handle_routing.distances) {
        const float cramped = distance == handle_routing.distances.front() ? 0.4F : 0;
        const Placement place{thing - turned({0, distance * arm_length(own_.skeleton)}, toward), heading};
        const float passing =
            has_leaf(prop_) && is_before(place.position) != is_before(finder.origin().position)
                ? handle_routing.cost_of_far_side
                : 0;
        if (found < 2 &&
            consider(finder, handle, place,
                     cramped + passing + handle_routing.cost_of_hiding * (1 - std::cos(heading)) / 2,
                     approaches))
          ++found;
      }
    }
  }

  std::vector<Approach> approaches_to(const WayFinder& finder, std::span<const Vector3> goals) const {
    std::vector<Approach> approaches;
    if (handle_.kind == Handling::pull) {
      approach_chair(finder, approaches);
      return approaches;
    }
    std::vector<Vector3> reached;
    HandleAction handle = handle_;
    handle.hand = hands().front();
    for (const Vector3& goal : goals) {
      const auto is_near = [&](const Vector3& other) {
        return (other - goal).norm() < handle_routing.goals_apart;
      };
      if (reached.size() == handle_routing.most_goals || std::ranges::any_of(reached, is_near)) continue;
      const std::size_t before = approaches.size();
      handle.position = goal;
      approach_thing(finder, handle, approaches);
      for (Approach& each : std::span(approaches).subspan(before))
        each.spot.cost += 4 * (goal - goals.front()).norm();
      if (approaches.size() > before) reached.push_back(goal);
    }
    return approaches;
  }

  std::optional<Hindrance> find_way() {
    if (holds_it() && handle_.kind != Handling::put) return std::nullopt;
    const WayFinder finder(plan_, id_, departure_delay_);
    const Placement place = plan_.travel(id_).arrival;
    Seating seating = own_.ground.seating_at(start_);
    seating.recline = 0;
    if (handle_.kind == Handling::take)
      handle_.onto = pocket_owner(state_, plan_.program()) ? pocket_name : "";
    if (handle_.onto == pocket_name) {
      handle_.hand = hands().front();
      handle_.position = pocket_at(own_.skeleton, seating, place, handle_.hand);
      return std::nullopt;
    }
    const Prop* tray = prop_named(&scenery_, state_.rides_on);
    handle_.heading = state_.heading + (tray != nullptr ? state_of(*tray).heading : 0);
    const std::vector<Vector3> goals = positions(finder, place, seating);
    if (goals.empty()) return fault(Hindrance::Kind::no_room, handle_.onto);
    handle_.position = goals.front();
    const bool may_stay = handle_.kind != Handling::pull || seating.depth == 0;
    if (may_stay && stay(finder, goals, place, seating)) return std::nullopt;
    std::vector<Approach> approaches = approaches_to(finder, goals);
    // An avatar with long legs and short arms can reach nothing unless its knees may brush the furniture.
    may_brush_ = approaches.empty() && plan_.program().actors[id_.actor].avatar.has_value();
    if (may_brush_) approaches = approaches_to(finder, goals);
    if (approaches.empty()) return fault(Hindrance::Kind::out_of_reach);
    const std::optional<WalkAction> way =
        finder.way_to(map_to_vector(approaches, [](const Approach& each) { return each.spot; }));
    if (!way) return no_way_for(plan_, id_, finder);
    const Vector2 end = way->points.empty() ? finder.origin().position : way->points.back();
    handle_ = std::ranges::min(approaches, {}, [&](const Approach& each) {
                return std::pair((each.spot.position - end).norm(), each.spot.cost);
              }).handle;
    handle_.approach = *way;
    return std::nullopt;
  }

  CastPlan& plan_;
  CueId id_;
  DepartureDelay departure_delay_;
  HandleAction handle_;
  const Scenery& scenery_;
  const Prop& prop_;
  const Presence& own_;
  Time start_;
  std::vector<PropTrack> tracks_;
  const PropState& state_;
  bool may_brush_ = false;
};

}  // namespace

std::optional<Hindrance> route_handling(CastPlan& plan, CueId id, DepartureDelay departure_delay) {
  return HandleRouter(plan, id, departure_delay).run();
}

}  // namespace troupe

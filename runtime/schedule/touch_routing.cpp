#include "runtime/motion/sitting.h"
#include "runtime/motion/touch_geometry.h"
#include "runtime/scenery/sets.h"
#include "runtime/schedule/routing.h"
#include "runtime/schedule/way_finding.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct TouchRouting {
  float near_enough = 0.15F;
  float cost_of_distance = 8;      ///< For each metre further off than is best.
  float both_step_within = 0.9F;   ///< Of the right distance for a touch.
  float not_worth_a_step = 0.12F;  ///< A share of that distance.
  float least_shared = 0.16F;
  float closest_touch = least_apart + 0.1F;
  float touch_leeway = radians(10);
  std::array<float, 5> leaning = {0, 0.15F, 0.3F, 0.45F, 0.6F};  ///< More distance, as across a counter.
  float across_furniture = 0.4F;  ///< A share of that cost: people lean over a counter sooner than go round.
  float over_furniture = 0.07F;   ///< That hands need.
  std::array<float, 7> from_sitter = {0.6F, 0.72F, 0.85F, 1, 1.2F, 1.4F, 1.6F};
  std::array<float, 5> meeting_shares = {0.5F, 0.42F, 0.58F, 0.33F, 0.67F};
  float least_reach =
      0.42F;  ///< From a sitter's shoulder, in lengths of the arm. Nearer, the arm is cramped.
  float nearer_for_luggage = 0.8F;
  float lower_for_luggage = 0.24F;  ///< In lengths of the arm.
  float cost_of_twisting = 1.2F;    ///< For each radian that the sitter has to turn.
};

constexpr TouchRouting touch_routing;

/// Plans one touch, which the leader's cue describes.
class TouchRouter {
 public:
  TouchRouter(CastPlan& plan, CueId leader, CueId follower, DepartureDelay departure_delay)
      : plan_(plan),
        departure_delay_(departure_delay),
        ids_{leader, follower},
        touch_(std::get<TouchAction>(plan.cue(leader).action)),
        leader_(plan.cast()[leader.actor].skeleton),
        follower_(plan.cast()[follower.actor].skeleton),
        distance_(std::max(touch_distance(touch_.kind, leader_, follower_) *
                               (gives_luggage() ? touch_routing.nearer_for_luggage : 1),
                           touch_routing.closest_touch)) {}

  std::optional<Hindrance> run() {
    choose_hands();
    const auto* absent =
        std::ranges::find_if(ids_, [&](CueId id) { return !ground(id).is_present_at(plan_.cue(id).start); });
    std::optional<Hindrance::Kind> fault;
    if (absent != ids_.end()) {
      fault = Hindrance::Kind::not_present;
    } else if (!meet_seated()) {
      for (const CueId id : ids_) part(id).stays_seated = false;
      fault = step_together() ? std::nullopt : walk_up();
    }
    for (const CueId id : ids_) plan_.close(id);
    plan_.settle();
    const Placement leader = plan_.travel(ids_[0]).arrival;
    const Placement follower = plan_.travel(ids_[1]).arrival;
    const Vector3 meeting = seated_meeting(leader, follower).value_or(meeting_for(leader, follower));
    const Time length = std::max(plan_.travel(ids_[0]).length, plan_.travel(ids_[1]).length);
    for (const CueId id : ids_) {
      part(id).meeting = meeting;
      part(id).approach_length = length;
    }
    if (!fault) return std::nullopt;
    return Hindrance{*fault, ids_[0],
                     absent != ids_.end() ? plan_.program().actors[absent->actor].id : in_the_way_};
  }

 private:
  TouchAction& part(CueId id) { return std::get<TouchAction>(plan_.edit(id).action); }
  const TouchAction& part_of(std::size_t who) const {
    return std::get<TouchAction>(plan_.cue(ids_[who]).action);
  }
  const GroundTrack& ground(CueId id) const { return plan_.cast()[id.actor].ground; }

  /// What hangs from a handle is passed low.
  bool gives_luggage() const {
    const Prop* gift = prop_named(plan_.program().scenery.get(), touch_.prop);
    return gift != nullptr && gift->grip && gift->grip->style == GripStyle::handle;
  }

  /// As the actor is for the touch itself: one who lies sits up, unless it is only to be touched.
  Seating seating_of(std::size_t who) const {
    if (!part_of(who).stays_seated) return {};
    Seating seating = ground(ids_[who]).seating_at(plan_.cue(ids_[who]).start);
    if (!stays_lying(part_of(who), seating)) seating.recline = 0;
    return seating;
  }

  /// A gift leaves the hand that it is in. Otherwise the right is used, unless only the left is free.
  void choose_hands() {
    if (!touch_.is_any_hand) return;
    const std::vector<PropTrack> tracks = plan_.prop_tracks();
    const auto has_free = [&](std::size_t who, Side hand) {
      return is_free(holdings_of(tracks, {ids_[who].actor}), hand, {plan_.cue(ids_[0]).start, Time::max()});
    };
    const auto suits = [&](Side hand) {
      return has_free(0, hand) && (touch_.kind == TouchKind::shoulder || has_free(1, hand));
    };
    Side hand = !suits(Side::right) && suits(Side::left) ? Side::left : Side::right;
    // One who sits cannot turn, and so reaches a shoulder with the hand on that side.
    const Time start = plan_.cue(ids_[0]).start;
    if (touch_.kind == TouchKind::shoulder && ground(ids_[0]).seating_at(start).depth > 0 &&
        suits(Side::left)) {
      const Placement own = ground(ids_[0]).place_at(start);
      if (turned(ground(ids_[1]).place_at(start).position - own.position, -own.heading).x() > 0)
        hand = Side::left;
    }
    const Prop* gift = prop_named(plan_.program().scenery.get(), touch_.prop);
    if (gift != nullptr) hand = tracks[index_of(*gift, plan_.program())].back().state.hand.value_or(hand);
    part(ids_[0]).hand = hand;
    part(ids_[1]).hand =
        gift != nullptr && !has_free(1, hand) && has_free(1, opposite(hand)) ? opposite(hand) : hand;
  }

  /// Hands meet above whatever stands between the two, but for their seats.
  Vector3 over_furniture(Vector3 point, const Vector2& leader, const Vector2& follower) const {
    if (!plan_.program().scenery) return point;
    const Crossing between{leader, follower};
    for (const Obstacle& obstacle : plan_.program().scenery->obstacles) {
      const auto is_sat_on = [&](std::size_t who) {
        return part_of(who).stays_seated &&
               distance_to(obstacle, hips_at(plan_.cast()[ids_[who].actor], plan_.cue(ids_[who]).start)) <
                   touch_routing.near_enough;
      };
      if (is_in_the_way(obstacle, leader_) && !is_sat_on(0) && !is_sat_on(1) &&
          !between.is_clear(patch_of(obstacle), between.from, between.to, 0))
        point.y() = std::max(point.y(), obstacle.top + touch_routing.over_furniture);
    }
    return point;
  }

  Vector3 meeting_for(const Placement& leader, const Placement& follower) const {
    Vector3 point = meeting_point(touch_.kind, touch_.hand, {leader_, leader}, {follower_, follower});
    if (gives_luggage())
      point.y() -= touch_routing.lower_for_luggage * std::min(arm_length(leader_), arm_length(follower_));
    return over_furniture(point, leader.position, follower.position);
  }

  /// A point that both can reach, where one sits or both do.
  std::optional<Vector3> seated_meeting(const Placement& leader, const Placement& follower) const {
    const std::array<Toucher, 2> bodies = {
        {{leader_, leader, seating_of(0)}, {follower_, follower, seating_of(1)}}};
    if (bodies[0].seating.depth == 0 && bodies[1].seating.depth == 0) return std::nullopt;
    for (const float share : touch_routing.meeting_shares) {
      Vector3 point = seated_meeting_point(touch_.kind, bodies[0], bodies[1], share);
      if (touch_.kind != TouchKind::shoulder) {
        const Vector2 span =
            (follower.position - leader.position).normalized() * 2 * touch_routing.near_enough;
        point = over_furniture(point, on_floor(point) - span, on_floor(point) + span);
      }
      const auto reaches = [&](std::size_t who) {
        const Toucher& body = bodies[who];
        if (!reaches_out(part_of(who))) return true;
        const Vector3 own = seen_from(body.place, point);
        const Vector2 shoulder(body.skeleton.centre[on_side(part_of(who).hand, Joint::l_shoulder)].x(),
                               -seat_distance(body.skeleton));
        const bool is_cramped =
            body.seating.depth > 0 &&
            (on_floor(own) - shoulder).norm() < touch_routing.least_reach * arm_length(body.skeleton);
        return !is_cramped &&
               stoop_for(touch_.kind, body.skeleton, body.seating, part_of(who).hand, own).reaches;
      };
      if (reaches(0) && reaches(1)) return point;
    }
    return std::nullopt;
  }

  /// Those who sit stay seated where they can be reached. Of two who sit too far apart, the leader gets up.
  bool meet_seated() {
    for (const CueId id : ids_)
      part(id).stays_seated =
          touch_.kind != TouchKind::hug && ground(id).seating_at(plan_.cue(id).start).depth > 0;
    const bool follower_sits = part_of(1).stays_seated;
    if (touch_.stays_seated && (follower_sits || touch_.kind == TouchKind::shoulder)) {
      if (seated_meeting(plan_.travel(ids_[0]).arrival, plan_.travel(ids_[1]).arrival)) return true;
      part(ids_[0]).stays_seated = false;
    }
    return follower_sits ? go_to_sitter(0) : touch_.stays_seated && go_to_sitter(1);
  }

  bool go_to_sitter(std::size_t walker) {
    const WayFinder finder(plan_, ids_[walker], departure_delay_);
    const CueId sitter = ids_[1 - walker];
    const Placement seat = plan_.travel(sitter).arrival;
    const Seating seating = seating_of(1 - walker);
    // Of one who lies, it is the shoulder that is gone to.
    const Vector2 hips = seating.recline > 0
                             ? on_floor(seated_meeting_point(touch_.kind, {leader_, finder.origin()},
                                                             {follower_, seat, seating}, 0))
                             : hips_at(plan_.cast()[sitter.actor], plan_.cue(sitter).start);
    const float best = touch_.kind == TouchKind::shoulder
                           ? distance_
                           : std::max(distance_, touch_distance(touch_.kind, leader_, follower_)) +
                                 touch_routing.near_enough;
    const Vector2& from = finder.origin().position;
    std::vector<Spot> spots = {{from, heading_of(hips - from),
                                touch_routing.cost_of_distance * std::abs((hips - from).norm() - best) / 2,
                                touch_routing.touch_leeway}};
    for (const float distance : touch_routing.from_sitter)
      add_ring(hips, distance, from, touch_routing.cost_of_distance * std::abs(distance - best) / 2, spots);
    std::erase_if(spots, [&](const Spot& spot) {
      const Placement there{spot.position, *spot.heading};
      return !finder.has_room(spot.position) ||
             (hips - spot.position).norm() < touch_routing.from_sitter[0] - Journey::same_place ||
             !(walker == 0 ? seated_meeting(there, seat) : seated_meeting(seat, there));
    });
    for (Spot& spot : spots) {
      const float aside = std::abs(wrap_angle(*spot.heading + pi - seat.heading));
      spot.cost += (1 - seating.recline) * touch_routing.cost_of_twisting *
                   (touch_.kind == TouchKind::shoulder ? std::abs(aside - pi / 2) : aside);
      spot.leeway = 0;
      spot.is_tight = true;
    }
    const std::optional<WalkAction> way = spots.empty() ? std::nullopt : finder.way_to(std::move(spots));
    if (way) part(ids_[walker]).approach = *way;
    return way.has_value();
  }

  bool has_someone_between(const Placement& leader, const Placement& follower) const {
    const Vector2 middle = (leader.position + follower.position) / 2;
    const Time start = plan_.cue(ids_[0]).start;
    return std::ranges::any_of(plan_.cast(), [&](const Presence& other) {
      return &other.skeleton != &leader_ && &other.skeleton != &follower_ &&
             (resting_place(other, start) - middle).norm() <
                 body_radius(other.skeleton) + touch_routing.near_enough;
    });
  }

  bool can_meet(const Placement& leader, const Placement& follower) const {
    if (has_someone_between(leader, follower)) return false;
    if (touch_.kind == TouchKind::hug)
      return (leader.position - follower.position).norm() < distance_ + touch_routing.near_enough / 2;
    const Vector3 point = meeting_for(leader, follower);
    const auto reaches = [&](const Skeleton& skeleton, const Placement& place) {
      return stoop_for(touch_.kind, skeleton, {}, touch_.hand, seen_from(place, point)).reaches;
    };
    if (touch_.kind != TouchKind::shoulder) return reaches(leader_, leader) && reaches(follower_, follower);
    return reaches(leader_, leader) &&
           point == meeting_point(touch_.kind, touch_.hand, {leader_, leader}, {follower_, follower});
  }

  /// Two who are near already share the distance.
  bool step_together() {
    const std::array<WayFinder, 2> finders = {
        {{plan_, ids_[0], departure_delay_}, {plan_, ids_[1], departure_delay_}}};
    const Vector2 between = finders[1].origin().position - finders[0].origin().position;
    float gap = between.norm() - distance_;
    if (std::abs(gap) < touch_routing.not_worth_a_step * distance_) gap = 0;
    if (gap > touch_routing.both_step_within) return false;
    // Nobody comes forward to be touched on the shoulder.
    const float own =
        touch_.kind == TouchKind::shoulder || std::abs(gap) < touch_routing.least_shared ? gap : gap / 2;
    const float heading = heading_of(between);
    const std::array<Placement, 2> places = {
        {{finders[0].origin().position + turned({0, own}, heading), heading},
         {finders[1].origin().position - turned({0, gap - own}, heading), wrap_angle(heading + pi)}}};
    if (!can_meet(places[0], places[1])) return false;
    std::array<std::optional<WalkAction>, 2> ways;
    for (std::size_t i = 0; i < 2; ++i) {
      if (!finders[i].has_room(places[i].position)) return false;
      ways[i] = finders[i].way_to(
          std::vector<Spot>{{places[i].position, places[i].heading, 0, touch_routing.touch_leeway}});
      if (!ways[i] || ways[i]->points.size() > 1) return false;
    }
    for (std::size_t i = 0; i < 2; ++i) part(ids_[i]).approach = *ways[i];
    return true;
  }

  /// The leader goes to the follower, who turns.
  std::optional<Hindrance::Kind> walk_up() {
    const WayFinder finder(plan_, ids_[0], departure_delay_);
    const Placement there = WayFinder(plan_, ids_[1], departure_delay_).origin();
    std::vector<Spot> spots;
    for (const float more : touch_routing.leaning)
      add_ring(there.position, distance_ + more, finder.origin().position,
               touch_routing.cost_of_distance * more, spots);
    std::erase_if(spots, [&](const Spot& spot) { return !finder.has_room(spot.position); });
    if (spots.empty()) return Hindrance::Kind::no_way;
    std::erase_if(spots, [&](const Spot& spot) {
      return !can_meet({spot.position, *spot.heading}, {there.position, *spot.heading + pi});
    });
    if (spots.empty()) return Hindrance::Kind::out_of_reach;
    for (Spot& spot : spots) {
      if (!finder.is_open_between(spot.position, there.position)) spot.cost *= touch_routing.across_furniture;
    }
    const std::optional<WalkAction> way = finder.way_to(std::move(spots));
    if (!way) {
      in_the_way_ = no_way_for(plan_, ids_[0], finder).what;
      return Hindrance::Kind::no_way;
    }
    part(ids_[0]).approach = *way;
    const float heading =
        heading_of((way->points.empty() ? finder.origin().position : way->points.back()) - there.position);
    if (std::abs(wrap_angle(heading - there.heading)) >= touch_routing.touch_leeway)
      part(ids_[1]).approach.heading = heading;
    return std::nullopt;
  }

  CastPlan& plan_;
  DepartureDelay departure_delay_;
  std::array<CueId, 2> ids_;
  const TouchAction& touch_;
  const Skeleton& leader_;
  const Skeleton& follower_;
  float distance_;
  std::string in_the_way_;  ///< The actor, where there is no way.
};

}  // namespace

std::optional<Hindrance> route_touch(CastPlan& plan, CueId leader, CueId follower,
                                     DepartureDelay departure_delay) {
  return TouchRouter(plan, leader, follower, departure_delay).run();
}

}  // namespace troupe

#include "runtime/motion/journey.h"

#include <utility>

#include "runtime/base/limits.h"
#include "runtime/motion/path.h"

namespace troupe {
namespace {

/// Times are in steps of the gait.
struct Stepping {
  float widest_opening = radians(68);  ///< Between the feet, toes apart.
  float widest_toe_in = radians(24);
  float turn_while_walking = radians(50);
  float sharp_corner = radians(105);
  float turn_step = 0.62F;
  float weight_shift = 0.22F;  ///< Before the first foot lifts.
  float settling = 0.3F;       ///< After the last foot lands.
  float braking = 0.8F;
  float footprint_lead = 0.41F;  ///< The share of its stance after which the body is over a foot.
  float longest_sidle = 0.9F;    ///< In lengths of a step, as are the next two.
  float sidle_forward = 0.9F;
  float sidle_across = 0.5F;
  float sidle_pair = 0.72F;  ///< How far two side steps go.
  float sidle_step = 0.6F;
  float sidled_whole = 2.3F;  ///< In lengths of a step: a longer way is walked, up to its end.
  float sidled_end = 0.42F;   ///< Metres.
  float shuffle_step = 0.42F;
  int smoothing = 6;  ///< Samples on either side.
};

constexpr Stepping stepping;

float distance_between(const Placement& a, const Placement& b) { return (a.position - b.position).norm(); }

/// Takes from a way the stretch that is sidled, which is all of a way under `whole` metres.
std::vector<Vector2> split_off_end(const Vector2& from, std::vector<Vector2>& points, float whole) {
  float length = 0;
  for (std::size_t i = 0; i < points.size(); ++i)
    length += (points[i] - (i > 0 ? points[i - 1] : from)).norm();
  if (length < whole) return std::exchange(points, {});
  std::vector<Vector2> end;
  for (float left = stepping.sidled_end; left > 0 && !points.empty();) {
    const Vector2 last = points.back();
    end.insert(end.begin(), last);
    points.pop_back();
    const Vector2 back = (points.empty() ? from : points.back()) - last;
    if (back.norm() > left) points.emplace_back(last + left * back.normalized());
    left -= back.norm();
  }
  return end;
}

}  // namespace

float longest_sidling(const Gait& gait) { return stepping.sidled_whole * gait.speed * gait.step_seconds; }

Placement Route::at(Time time) const {
  if (time <= start) return samples.front();
  if (time >= end()) return samples.back();
  const auto index = static_cast<std::size_t>((time - start) / interval);
  return between(samples[index], samples[index + 1], progress((time - start) % interval, {}, interval));
}

Journey::Journey(const Gait& gait, Time start, const Placement& place)
    : gait_(gait), route_{start, {place}}, feet_{{place, place}}, planted_from_{{start, start}} {}

template <class Place>
void Journey::follow(Time until, const Place& place_at) {
  // Past the longest performance the scheduler refuses the script, so the rest need not be planned.
  until = std::min(until, route_.start + limits::performance + Route::interval);
  while (now() < until) route_.samples.push_back(place_at(now() + Route::interval));
}

void Journey::add_step(Side side, Time lift, Time land, const Placement& to) {
  const float stride = distance_between(feet_[side], to) / (2 * gait_.speed * gait_.step_seconds);
  const float effort = std::min(stride * 1.5F, 1.0F);
  steps_[side].push_back({.planted_from = planted_from_[side],
                          .lift = lift,
                          .land = land,
                          .from = feet_[side],
                          .to = to,
                          .clearance = std::lerp(0.025F, gait_.clearance, effort),
                          .roll = gait_.roll * std::lerp(0.1F, 1.0F, effort),
                          .first_aim = to});
  feet_[side] = to;
}

void Journey::stop(const Vector2& velocity, float turning, Footsteps& steps) {
  const Time start = now();
  const Time step = from_seconds(gait_.step_seconds);
  const float braking = stepping.braking * gait_.step_seconds;
  const Placement from = place();
  const Placement rest{from.position + velocity * braking / 2, from.heading + turning * braking / 2};
  PerSide<Time> due{{Time::max(), Time::max()}};
  PerSide<Time> landed{{start, start}};
  for (const Side side : both_sides) {
    std::vector<Step>& taken = steps[side];
    for (; !taken.empty() && taken.back().lift >= start; taken.pop_back()) {
      due[side] = taken.back().lift;
      feet_[side] = taken.back().from;
      planted_from_[side] = taken.back().planted_from;
    }
    if (taken.empty() || taken.back().planted_until <= start) continue;
    Step& last = taken.back();
    if (last.land - start > step / 3) {
      last.first_aim = std::exchange(last.to, rest);
      last.redirected = start;
    }
    feet_[side] = last.to;
    landed[side] = std::max(start, last.land);
  }
  // The feet come together where the body stops, the one that was due to step going first.
  const Side first = due[Side::left] <= due[Side::right] ? Side::left : Side::right;
  for (const Side side : {first, opposite(first)}) {
    const Time free = landed[opposite(side)] + step / 16;
    const Time lift = std::max(landed[side] + step / 8, side == first ? std::min(free, due[side]) : free);
    const bool in_place =
        distance_between(feet_[side], rest) < same_place && feet_[side].heading == rest.heading;
    if (in_place && !steps[side].empty() && steps[side].back().planted_until > start) {
      steps[side].back().planted_until = start + 2 * step;
      continue;
    }
    landed[side] = lift + scaled(step, 0.65);
    add_step(side, lift, landed[side], rest);
  }
  const Time at_rest = start + from_seconds(braking);
  follow(std::max({at_rest, landed[Side::left], landed[Side::right]}), [&](Time time) {
    const float left = 1 - progress(time, start, at_rest);
    return between(from, rest, 1 - left * left);
  });
}

void Journey::wait(Time length) {
  follow(now() + length, [here = place()](Time) { return here; });
}

void Journey::turn(float angle) { turn_by_steps(angle, true); }

void Journey::turn_by_steps(float angle, bool close) {
  const Placement from = place();
  const float size = std::abs(angle);
  const Side inner = angle > 0 ? Side::left : Side::right;
  const double step = stepping.turn_step * gait_.step_seconds;
  const Time start = now();
  Time clock = start + from_seconds(stepping.weight_shift * gait_.step_seconds);
  // The inner foot opens the turn and the outer one follows it round. A wide turn starts with the outer.
  const float pairs = std::ceil(size / (stepping.widest_opening + stepping.widest_toe_in) - 1e-3F);
  const float toe_in = size > stepping.widest_opening ? stepping.widest_toe_in : 0;
  const auto step_to = [&](Side side, float turned_by) {
    add_step(side, clock, clock + from_seconds(0.85 * step),
             {from.position, from.heading + std::copysign(turned_by, angle)});
    clock += from_seconds(step);
  };
  for (int pair = 0; pair < static_cast<int>(pairs); ++pair) {
    if (toe_in > 0) step_to(opposite(inner), size * static_cast<float>(pair) / pairs + toe_in);
    step_to(inner, size * static_cast<float>(pair + 1) / pairs);
  }
  const Time turned_at = clock + from_seconds(close ? 0.7 * step : 0);
  if (close) step_to(opposite(inner), size);
  trailing_ = close ? std::nullopt : std::optional(opposite(inner));
  follow(clock, [&](Time time) {
    return Placement{from.position, from.heading + angle * ease(progress(time, start, turned_at))};
  });
}

void Journey::walk(std::span<const Vector2> points) {
  std::vector<Vector2> curve = {place().position};
  for (const Vector2& point : points) {
    const Vector2 leg = point - curve.back();
    if (leg.norm() < same_place) continue;
    if (curve.size() > 1 &&
        std::abs(wrap_angle(heading_of(leg) - heading_of(curve.back() - curve[curve.size() - 2]))) >
            stepping.sharp_corner) {
      walk_curve(curve);
      curve = {curve.back()};
    }
    curve.push_back(point);
  }
  if (curve.size() > 1) walk_curve(curve);
}

bool Journey::must_go(const WalkAction& way) const {
  return (way.heading && std::abs(wrap_angle(*way.heading - place().heading)) >= same_heading) ||
         std::ranges::any_of(way.points, [&](const Vector2& point) {
           return (point - place().position).norm() >= same_place;
         });
}

void Journey::go(const WalkAction& way) {
  const auto left_to_turn = [&] { return way.heading ? wrap_angle(*way.heading - place().heading) : 0; };
  std::span<const Vector2> points = way.points;
  if (way.halt) {
    const std::size_t before = std::min<std::size_t>(way.halt->after, points.size());
    walk(points.first(before));
    wait(way.halt->length);
    points = points.subspan(before);
  }
  if (way.sidles && !points.empty()) {
    std::vector<Vector2> walked(points.begin(), points.end());
    const std::vector<Vector2> sidled = split_off_end(place().position, walked, longest_sidling(gait_));
    walk(walked);
    sidle_through(sidled, left_to_turn());
    return;
  }
  const float distance = points.size() == 1 ? (points[0] - place().position).norm() : 0;
  if (way.heading && distance >= same_place &&
      distance < stepping.longest_sidle * gait_.speed * gait_.step_seconds) {
    if (std::abs(left_to_turn()) > stepping.turn_while_walking) turn(left_to_turn());
    sidle({points[0], place().heading + left_to_turn()});
    return;
  }
  walk(points);
  if (std::abs(left_to_turn()) >= same_heading) turn(left_to_turn());
}

void Journey::sidle(const Placement& to) {
  const Placement from = place();
  const Vector2 move = turned(to.position - from.position, -to.heading) / (gait_.speed * gait_.step_seconds);
  const float pairs = std::ceil(std::max(move.y() / stepping.sidle_forward,
                                         std::max(std::abs(move.x()), -move.y()) / stepping.sidle_across));
  // The foot on the side of the move, or of the turn, goes first, so that the legs never cross.
  const Side first = move.x() + (to.heading - from.heading) / 4 > 0 ? Side::left : Side::right;
  const double step = gait_.step_seconds;
  const Time start = now();
  Time clock = start + from_seconds(stepping.weight_shift * step);
  for (int pair = 1; pair <= static_cast<int>(pairs); ++pair) {
    for (const Side side : {first, opposite(first)}) {
      add_step(side, clock, clock + from_seconds(0.75 * step),
               between(from, to, static_cast<float>(pair) / pairs));
      clock += from_seconds(0.88 * step);
    }
  }
  follow(clock, [&](Time time) { return between(from, to, ease(progress(time, start, clock))); });
}

void Journey::sidle_through(std::span<const Vector2> points, float turn) {
  const Placement from = place();
  std::vector<Vector2> corners = {from.position};
  std::vector<float> lengths = {0};
  for (const Vector2& point : points) {
    lengths.push_back(lengths.back() + (point - corners.back()).norm());
    corners.push_back(point);
  }
  const auto place_at = [&](float share) -> Placement {
    const float length = share * lengths.back();
    const auto leg = static_cast<std::size_t>(
        std::lower_bound(lengths.begin() + 1, lengths.end() - 1, length) - lengths.begin());
    const float along =
        std::min((length - lengths[leg - 1]) / std::max(lengths[leg] - lengths[leg - 1], 1e-6F), 1.0F);
    return {corners[leg - 1] + along * (corners[leg] - corners[leg - 1]), from.heading + share * turn};
  };
  const float pairs =
      std::ceil(std::max({lengths.back() / (stepping.sidle_pair * gait_.speed * gait_.step_seconds),
                          std::abs(turn) / stepping.widest_opening, 1.0F}));
  const double step = stepping.sidle_step * gait_.step_seconds;
  const Time start = now();
  Time clock = start + from_seconds(stepping.weight_shift * step);
  for (int pair = 0; pair < static_cast<int>(pairs); ++pair) {
    const Placement here = place_at(static_cast<float>(pair) / pairs);
    const Placement there = place_at(static_cast<float>(pair + 1) / pairs);
    // The foot on the side of the move, or of the turn, goes first, so that the legs never cross.
    const Side first = turned(there.position - here.position, -here.heading).x() + turn / pairs / 8 > 0
                           ? Side::left
                           : Side::right;
    for (const Side side : {first, opposite(first)}) {
      add_step(side, clock, clock + from_seconds(0.9 * step), there);
      clock += from_seconds(step);
    }
  }
  follow(clock, [&](Time time) {
    const float along = progress(time, start, clock);
    return place_at(std::lerp(along, ease(along), 1 / pairs));
  });
}

void Journey::shuffle(const Vector2& to) {
  const Placement from = place();
  const Placement there{to, from.heading};
  const Time step = from_seconds(stepping.shuffle_step * gait_.step_seconds);
  const Time start = now();
  Time clock = start;
  // Long steps would straighten the knees, and press the thighs into the seat.
  for (const float share : {0.5F, 1.0F}) {
    for (const Side side : {Side::right, Side::left}) {
      add_step(side, clock + step / 8, clock + step, between(from, there, share));
      clock += step;
    }
  }
  follow(clock, [&](Time time) { return between(from, there, progress(time, start, clock)); });
}

void Journey::walk_curve(std::span<const Vector2> points) {
  const TimedPath path(points, gait_);
  const float direction = path.at(0).heading;
  if (const float angle = wrap_angle(direction - place().heading);
      std::abs(angle) > stepping.turn_while_walking) {
    turn_by_steps(std::copysign(std::max(std::abs(angle) - radians(25), radians(40)), angle), false);
  }
  const float heading = place().heading;
  const float turn_left = wrap_angle(direction - heading);
  const double step = gait_.step_seconds;
  const double moving = std::min(path.seconds(), to_seconds(limits::performance));
  const Time start = now();
  const Time sets_off = start + from_seconds(trailing_ ? 0 : stepping.weight_shift * step / 2);
  const Time arrives = sets_off + from_seconds(moving);
  const Time turned_at = std::min(arrives, start + from_seconds(1.6 * step));
  const auto place_at = [&](Time time) {
    const Placement on_path = path.at(to_seconds(time - sets_off));
    return Placement{on_path.position, heading + (on_path.heading - direction) +
                                           turn_left * ease(progress(time, start, turned_at))};
  };

  const Time first_lift = start + from_seconds(trailing_ ? 0 : stepping.weight_shift * step);
  const Time last_landing =
      std::max(arrives + from_seconds(0.05 * step), first_lift + from_seconds(1.5 * step));
  const double span = to_seconds(last_landing - first_lift) + 0.2 * step;
  const std::int64_t count = std::max<std::int64_t>(2, std::llround(span / step + 0.1));
  const double period = span / static_cast<double>(count);
  Side side = trailing_.value_or(turn_left > 0.1F ? Side::left : Side::right);
  for (std::int64_t left = count; left-- > 0; side = opposite(side)) {
    const Time land = last_landing - from_seconds(period * static_cast<double>(left));
    const double swing = left == 0 || left == count - 1 ? std::min(gait_.swing, 0.8F) : gait_.swing;
    const Time overhead = land + from_seconds(period * (2 - gait_.swing) * stepping.footprint_lead);
    add_step(side, land - from_seconds(period * swing), land, place_at(left < 2 ? last_landing : overhead));
  }
  trailing_.reset();
  follow(last_landing, place_at);
}

void Journey::finish() {
  if (route_.samples.size() == 1) return;
  if (!steps_[Side::left].empty() || !steps_[Side::right].empty()) {
    wait(from_seconds(stepping.settling * gait_.step_seconds));
  }
  for (std::vector<Step>& taken : steps_) {
    for (Step& step : taken) step.planted_until = now();
  }
  // A triangular window, narrowed toward the ends so that they stay exact, takes the jerk out of the route.
  const std::vector<Placement> rough = route_.samples;
  for (std::size_t i = 1; i + 1 < rough.size(); ++i) {
    const std::size_t reach =
        std::min({static_cast<std::size_t>(stepping.smoothing), i, rough.size() - 1 - i});
    Placement& sample = route_.samples[i];
    for (std::size_t k = 1; k <= reach; ++k) {
      const float weight = static_cast<float>(reach + 1 - k) / static_cast<float>((reach + 1) * (reach + 1));
      sample.position += weight * ((rough[i - k].position - rough[i].position) +
                                   (rough[i + k].position - rough[i].position));
      sample.heading +=
          weight * ((rough[i - k].heading - rough[i].heading) + (rough[i + k].heading - rough[i].heading));
    }
  }
}

}  // namespace troupe

#include "runtime/motion/path.h"

namespace troupe {
namespace {

struct PathParameters {
  float station_gap = 0.03F;
  float most_stations = 2000;  ///< Between two points.
  float turn_per_step = radians(58);
  float turn_per_running_step = radians(42);
};

/// The curve's unit direction at one of its points: halfway between the legs that meet there.
Vector2 direction_at(std::span<const Vector2> points, std::size_t i) {
  Vector2 sum = Vector2::Zero();
  if (i > 0) sum += (points[i] - points[i - 1]).normalized();
  if (i + 1 < points.size()) sum += (points[i + 1] - points[i]).normalized();
  return sum.normalized();
}

}  // namespace

TimedPath::TimedPath(std::span<const Vector2> points, const Gait& gait) {
  lay_stations(points);
  time_stations(gait);
}

void TimedPath::lay_stations(std::span<const Vector2> points) {
  constexpr PathParameters parameters;
  stations_.push_back({{points[0], heading_of(direction_at(points, 0))}});
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Vector2 chord = points[i + 1] - points[i];
    // A cubic Bézier piece. Short handles keep a long leg straight, and bend it only near its ends.
    const float handle = std::min(chord.norm() / 3, 1.0F);
    const Vector2 first = direction_at(points, i) * handle;
    const Vector2 second = chord - direction_at(points, i + 1) * handle;
    const int count =
        static_cast<int>(std::clamp(chord.norm() / parameters.station_gap, 8.0F, parameters.most_stations));
    Vector2 reached = Vector2::Zero();
    for (int k = 1; k <= count; ++k) {
      const float u = static_cast<float>(k) / static_cast<float>(count);
      const float v = 1 - u;
      const Vector2 offset = 3 * v * v * u * first + 3 * v * u * u * second + u * u * u * chord;
      const Vector2 tangent = v * v * first + 2 * v * u * (second - first) + u * u * (chord - second);
      const float before = stations_.back().place.heading;
      stations_.push_back({{k == count ? points[i + 1] : Vector2(points[i] + offset),
                            before + wrap_angle(heading_of(tangent) - before)},
                           (offset - reached).norm()});
      reached = offset;
    }
  }
}

void TimedPath::time_stations(const Gait& gait) {
  constexpr PathParameters parameters;
  const float turn_rate =
      (gait.swing > 1 ? parameters.turn_per_running_step : parameters.turn_per_step) / gait.step_seconds;
  const auto reachable = [&](float speed, float gap) {
    return std::sqrt(speed * speed + 2 * gait.acceleration * gap);
  };
  for (std::size_t i = 1; i + 1 < stations_.size(); ++i) {
    Station& station = stations_[i];
    const float turn = std::abs(station.place.heading - stations_[i - 1].place.heading) + 1e-9F;
    station.speed = std::min(
        {gait.speed, turn_rate * station.gap / turn, reachable(stations_[i - 1].speed, station.gap)});
  }
  for (std::size_t i = stations_.size() - 1; i > 0; --i) {
    stations_[i - 1].speed =
        std::min(stations_[i - 1].speed, reachable(stations_[i].speed, stations_[i].gap));
  }
  for (std::size_t i = 1; i < stations_.size(); ++i) {
    stations_[i].seconds =
        stations_[i - 1].seconds + 2 * stations_[i].gap / (stations_[i - 1].speed + stations_[i].speed);
  }
}

Placement TimedPath::at(double seconds) const {
  const auto next = std::ranges::upper_bound(stations_, seconds, {}, &Station::seconds);
  if (next == stations_.begin()) return next->place;
  const Station& last = *std::prev(next);
  if (next == stations_.end()) return last.place;
  const auto elapsed = static_cast<float>((seconds - last.seconds) / (next->seconds - last.seconds));
  const float speed = std::lerp(last.speed, next->speed, elapsed);
  return between(last.place, next->place, elapsed * (last.speed + speed) / (last.speed + next->speed));
}

}  // namespace troupe

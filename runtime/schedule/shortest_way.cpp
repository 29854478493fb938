#include "runtime/schedule/shortest_way.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct WaySearch {
  float tight_length = 0.45F;  ///< Round either end, where a way may be as tight as that end is.
  float widening = 0.4F;       ///< Beyond it, for each metre.
  float probe = 0.02F;
  float way_out = 0.6F;  ///< From a tight end to the points by which it may be left.
  float cost_of_corner = 0.1F;
  std::size_t most_patches = 96;  ///< That one way goes round.
};

constexpr WaySearch way_search;

struct SightLine {
  SightLine(const Vector2& a, const Vector2& b)
      : from(a), direction((b - a).normalized()), length((b - a).norm()) {}

  bool comes_near(const FloorPatch& patch, float margin) const {
    const Vector2 middle = patch.place.position - from;
    const Vector2 nearest = direction * std::clamp(middle.dot(direction), 0.0F, length);
    return (middle - nearest).norm() <= patch.half_size.norm() + patch.radius + margin;
  }

  Vector2 from;
  Vector2 direction;
  float length;
};

/// A patch and a crossing's ends, made ready for the many points of a line to be measured against them.
class PatchGauge {
 public:
  PatchGauge(const Crossing& crossing, const FloorPatch& patch, float margin)
      : patch_(patch),
        ahead_(turned({0, 1}, patch.place.heading)),
        margin_(margin),
        ends_{crossing.from, crossing.to} {
    for (std::size_t i = 0; i < ends_.size(); ++i)
      room_at_ends_[i] = distance_to(ends_[i]) + std::min(margin, 0.0F) - way_search.probe / 4;
  }

  float distance_to(const Vector2& point) const {
    const Vector2 offset = point - patch_.place.position;
    const float x = std::abs(offset.x() * ahead_.y() - offset.y() * ahead_.x()) - patch_.half_size.x();
    const float z = std::abs(offset.dot(ahead_)) - patch_.half_size.y();
    return (x > 0 && z > 0 ? std::sqrt(x * x + z * z) : std::max(x, z)) - patch_.radius;
  }

  /// As `Crossing::slack`, for a point at that distance.
  float slack(const Vector2& point, float distance) const {
    float needed = margin_;
    for (std::size_t i = 0; distance < margin_ && i < ends_.size(); ++i) {
      const float beyond = std::max((point - ends_[i]).norm() - way_search.tight_length, 0.0F);
      needed = std::min(needed, room_at_ends_[i] + way_search.widening * beyond);
    }
    return distance - needed;
  }

  bool is_clear(const SightLine& line) const {
    for (float along = 0;;) {
      const Vector2 point = line.from + line.direction * std::min(along, line.length);
      const float distance = distance_to(point);
      if (slack(point, distance) < 0) return false;
      if (along >= line.length) return true;
      along += std::max(distance - margin_, way_search.probe);
    }
  }

 private:
  const FloorPatch& patch_;
  Vector2 ahead_;
  float margin_;
  std::array<Vector2, 2> ends_;
  std::array<float, 2> room_at_ends_{};
};

/// The corners of an octagon round a patch.
void add_corners(const FloorPatch& patch, float margin, std::vector<Vector2>& corners) {
  const float radius = (patch.radius + margin + way_search.probe) / std::cos(pi / 8);
  for (int eighth = 0; eighth < 8; ++eighth) {
    const Vector2 out = turned({0, 1}, (static_cast<float>(eighth) + 0.5F) * pi / 4);
    corners.emplace_back(
        patch.place.position +
        turned(out.cwiseSign().cwiseProduct(patch.half_size) + radius * out, patch.place.heading));
  }
}

/// A* over the lines of sight between the corners of `patches`, which are some of the crossing's.
std::vector<Vector2> way_round(const Crossing& crossing, std::span<const FloorPatch* const> patches,
                               float margin) {
  std::vector<Vector2> corners = {crossing.from, crossing.to};
  for (const FloorPatch* patch : patches) add_corners(*patch, margin, corners);
  for (const Vector2& end : {crossing.from, crossing.to}) {
    if (std::ranges::any_of(patches,
                            [&](const FloorPatch* patch) { return patch->distance_to(end) < margin; }))
      add_corners({{end}, Vector2::Zero(), way_search.way_out}, 0, corners);
  }
  constexpr float unreached = std::numeric_limits<float>::infinity();
  std::vector<float> costs(corners.size(), unreached);
  std::vector<std::size_t> before(corners.size());
  std::vector<bool> done(corners.size());
  std::vector<PatchGauge> gauges;
  gauges.reserve(patches.size());
  for (const FloorPatch* patch : patches) gauges.emplace_back(crossing, *patch, margin);
  std::size_t last_met = 0;
  const auto is_blocked = [&](const Vector2& a, const Vector2& b) {
    const SightLine line(a, b);
    // What hid one corner most likely hides the next.
    for (std::size_t tried = 0; tried < gauges.size(); ++tried) {
      if (line.comes_near(*patches[last_met], margin) && !gauges[last_met].is_clear(line)) return true;
      if (++last_met == gauges.size()) last_met = 0;
    }
    return false;
  };
  for (std::size_t i = 2; i < corners.size(); ++i) done[i] = is_blocked(corners[i], corners[i]);
  costs[0] = 0;
  while (!done[1]) {
    std::size_t next = 0;
    float least = unreached;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const float hope = costs[i] + (crossing.to - corners[i]).norm();
      if (!done[i] && hope < least) std::tie(least, next) = std::pair(hope, i);
    }
    if (least == unreached) return {};
    done[next] = true;
    for (std::size_t i = 1; i < corners.size(); ++i) {
      const float cost = costs[next] + (corners[i] - corners[next]).norm() + way_search.cost_of_corner;
      if (done[i] || cost >= costs[i] || is_blocked(corners[next], corners[i])) continue;
      costs[i] = cost;
      before[i] = next;
    }
  }
  std::vector<Vector2> way;
  for (std::size_t i = 1; i != 0; i = before[i]) way.push_back(corners[i]);
  std::ranges::reverse(way);
  return way;
}

}  // namespace

float Crossing::slack(const FloorPatch& patch, const Vector2& point, float margin) const {
  const float distance = patch.distance_to(point);
  return distance >= margin ? distance - margin : PatchGauge(*this, patch, margin).slack(point, distance);
}

bool Crossing::is_clear(const FloorPatch& patch, const Vector2& a, const Vector2& b, float margin) const {
  const SightLine line(a, b);
  return !line.comes_near(patch, margin) || PatchGauge(*this, patch, margin).is_clear(line);
}

std::vector<Vector2> shortest_way(const Crossing& crossing, float margin) {
  // Only what a way has run into is searched round, so a large set costs no more than a small one.
  std::vector<const FloorPatch*> met;
  while (met.size() <= way_search.most_patches) {
    std::vector<Vector2> way = way_round(crossing, met, margin);
    const std::size_t known = met.size();
    for (std::size_t leg = 0; leg < way.size(); ++leg) {
      for (const FloorPatch& patch : crossing.patches) {
        if (!crossing.is_clear(patch, leg == 0 ? crossing.from : way[leg - 1], way[leg], margin) &&
            std::ranges::find(met, &patch) == met.end()) {
          met.push_back(&patch);
        }
      }
    }
    if (met.size() == known) return way;
  }
  return {};
}

}  // namespace troupe

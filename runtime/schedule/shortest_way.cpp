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
  for (std::size_t i = 2; i < corners.size(); ++i) {
    done[i] = std::ranges::any_of(patches, [&](const FloorPatch* patch) {
      return !crossing.is_clear(*patch, corners[i], corners[i], margin);
    });
  }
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
      if (done[i] || cost >= costs[i] || !std::ranges::all_of(patches, [&](const FloorPatch* patch) {
            return crossing.is_clear(*patch, corners[next], corners[i], margin);
          })) {
        continue;
      }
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
  float needed = margin;
  for (const Vector2& end : {from, to}) {
    if (distance >= margin) break;
    const float beyond = std::max((point - end).norm() - way_search.tight_length, 0.0F);
    needed = std::min(needed, patch.distance_to(end) + std::min(margin, 0.0F) - way_search.probe / 4 +
                                  way_search.widening * beyond);
  }
  return distance - needed;
}

bool Crossing::is_clear(const FloorPatch& patch, const Vector2& a, const Vector2& b, float margin) const {
  const float length = (b - a).norm();
  const Vector2 direction = (b - a).normalized();
  const Vector2 middle = patch.place.position - a;
  const Vector2 nearest = direction * std::clamp(middle.dot(direction), 0.0F, length);
  if ((middle - nearest).norm() > patch.half_size.norm() + patch.radius + margin) return true;
  float along = 0;
  while (along < length) {
    const Vector2 point = a + direction * along;
    if (slack(patch, point, margin) < 0) return false;
    along += std::max(patch.distance_to(point) - margin, way_search.probe);
  }
  return slack(patch, b, margin) >= 0;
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

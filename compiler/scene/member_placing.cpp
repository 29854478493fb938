#include "compiler/scene/member_placing.h"

#include "compiler/scene/placing.h"
#include "runtime/motion/obstruction.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct MemberPlacing {
  float scattered = 1.55F;  ///< Between two who stand.
  float between_groups = 4.5F;
  float at_table = 0.75F;  ///< The furthest that a seat is from the edge of its table.
  float elbow_room = 0.8F;
  float stool_to_feet = 0.4F;
  float least_ring = 1;
  int most_tries = 20'000;
};
constexpr MemberPlacing member_placing;

bool is_placed(const XmlElement& actor) {
  return std::ranges::any_of(std::array{"x", "z", "at", "sit"},
                             [&](const char* name) { return actor.attribute(name) != nullptr; });
}

class MemberPlacer {
 public:
  MemberPlacer(Lowering& lowering, std::vector<Vector2> taken)
      : lowering_(lowering),
        actors_(lowering.draft.program.actors),
        scenery_(lowering.draft.program.scenery ? *lowering.draft.program.scenery : bare_),
        taken_(std::move(taken)) {}

  /// It is the origin in a built-in set, and may be anywhere in a model.
  Vector2 middle_of_set() const {
    const Place* middle = place_named(&scenery_, "middle");
    return middle != nullptr ? middle->stand.position : Vector2::Zero();
  }

  // A sunflower's seeds, on a floor that is wider than it is deep.
  void scatter(std::span<const std::size_t> loose, const Vector2& middle) {
    for (int seed = 0; seed < member_placing.most_tries && !loose.empty(); ++seed) {
      const auto turns = static_cast<float>(seed);
      const Vector2 point =
          middle + turned({0, 0.25F * std::sqrt(turns)}, 2.39996F * turns).cwiseProduct(Vector2(1.5F, 0.6F));
      if (is_crowded(point, member_placing.scattered) || is_cut_off(point)) continue;
      actors_[loose.front()].start = {point, heading_of(middle + Vector2(0, 3) - point)};
      taken_.push_back(point);
      loose = loose.subspan(1);
    }
  }

  /// At the table with the most free seats, and on stools where those run out.
  void seat(std::span<const std::size_t> loose, Vector2 middle) {
    std::vector<const Place*> seats;
    Vector2 reach =
        Vector2::Constant(std::max(member_placing.least_ring, 0.2F * static_cast<float>(loose.size())));
    for (const Tabletop& table : scenery_.tabletops) {
      std::vector<const Place*> own = free_seats_at(table);
      if (own.size() <= seats.size() || 2 * own.size() < loose.size()) continue;
      seats = std::move(own);
      middle = table.place.position;
      reach = turned(table.half_size, table.place.heading).cwiseAbs() +
              Vector2::Constant(member_placing.stool_to_feet);
    }
    for (std::size_t i = 0; i < seats.size() && !loose.empty(); ++i, loose = loose.subspan(1)) {
      seat_actor(actors_[loose.front()], *seats[i], scenery_, lowering_.assets.library());
      taken_.push_back(actors_[loose.front()].start.position);
    }
    // From the back round both sides, so that the ring stays open toward the audience for as long as it can.
    constexpr int steps = 120;
    for (int step = 0; step < member_placing.most_tries && !loose.empty(); ++step) {
      const int ring = step / steps;
      const int along = (step % steps + 1) / 2 * (step % 2 == 0 ? 1 : -1);
      const Vector2 way = turned({0, -1}, 2 * pi * static_cast<float>(along) / steps);
      const Vector2 feet =
          middle + way.cwiseProduct(reach + Vector2::Constant(0.2F * static_cast<float>(ring)));
      const Vector2 hips = feet + member_placing.stool_to_feet * (feet - middle).normalized();
      if (is_crowded(feet, member_placing.elbow_room) || is_crowded(hips, member_placing.elbow_room) ||
          is_in_furniture(feet, 0.25F) || is_in_furniture(hips, 0.3F))
        continue;
      actors_[loose.front()].start = {feet, heading_of(middle - feet)};
      actors_[loose.front()].seated = SitAction();
      taken_.push_back(feet);
      loose = loose.subspan(1);
    }
  }

 private:
  bool is_crowded(const Vector2& point, float apart) const {
    return std::ranges::any_of(taken_, [&](const Vector2& other) { return (other - point).norm() < apart; });
  }

  bool is_in_furniture(const Vector2& point, float margin, float least_top = 0) const {
    return std::ranges::any_of(scenery_.obstacles, [&](const Obstacle& obstacle) {
      return obstacle.bottom < 2 && obstacle.top > least_top &&
             patch_of(obstacle).distance_to(point) < margin;
    });
  }

  /// In furniture, or behind something tall as seen from the middle of the set.
  bool is_cut_off(const Vector2& point) const {
    constexpr int steps = 16;
    const Vector2 from = middle_of_set();
    for (int step = 0; step < steps; ++step) {
      if (is_in_furniture(from + (point - from) * static_cast<float>(step) / steps, 0.2F, 1)) return true;
    }
    return is_in_furniture(point, 0.5F);
  }

  std::vector<const Place*> free_seats_at(const Tabletop& table) const {
    std::vector<const Place*> seats;
    for (const Place& place : scenery_.places) {
      const Prop* chair = prop_named(&scenery_, place.name);
      const Vector2 drawn_in =
          place.stand.position + turned({0, chair != nullptr ? chair->pull : 0}, place.stand.heading);
      const auto is_on_it = [&](const Actor& actor) {
        return actor.seated && actor.seated->seat == place.name;
      };
      if (place.seat_height && distance_to(table, drawn_in) < member_placing.at_table &&
          std::ranges::none_of(actors_, is_on_it))
        seats.push_back(&place);
    }
    return seats;
  }

  Lowering& lowering_;
  std::vector<Actor>& actors_;
  Scenery bare_;
  const Scenery& scenery_;
  std::vector<Vector2> taken_;
};

}  // namespace

void place_members(const AgentCast& cast, Lowering& lowering) {
  const Program& program = lowering.draft.program;
  if (!program.society || cast.scene->child("Pair") != nullptr) return;
  const bool is_meeting = program.society->model.parameters.one_floor;
  const XmlElement* dialogue = cast.scene->child("Dialogue");
  const bool opens_on_dialogue =
      dialogue != nullptr && dialogue->attribute("start") == nullptr &&
      (dialogue->children.empty() || dialogue->children.front().attribute("start") == nullptr);
  if (opens_on_dialogue && !is_meeting) return;

  std::vector<std::vector<std::size_t>> loose(cast.groups.size());
  std::vector<Vector2> taken;
  std::size_t actor = 0;
  for (const XmlElement& element : cast.scene->children_named("Actor")) {
    const auto group = std::ranges::find_if(cast.groups, [&](std::optional<std::uint32_t> place) {
      return place && part_of(cast, actor, program.society->groups[*place]);
    });
    if (group != cast.groups.end() && !is_placed(element) && program.actors[actor].is_present) {
      loose[static_cast<std::size_t>(group - cast.groups.begin())].push_back(actor);
    } else {
      taken.push_back(program.actors[actor].start.position);
    }
    ++actor;
  }
  MemberPlacer placer(lowering, std::move(taken));
  for (std::size_t i = 0; i < loose.size(); ++i) {
    const float aside = static_cast<float>(i) - static_cast<float>(loose.size() - 1) / 2;
    const Vector2 middle = placer.middle_of_set() + Vector2(member_placing.between_groups * aside, 0);
    is_meeting ? placer.seat(loose[i], middle) : placer.scatter(loose[i], middle);
  }
}

}  // namespace troupe

#include "compiler/scene/placing.h"

#include <fmt/core.h>

#include "compiler/scene/formation.h"
#include "runtime/base/text.h"
#include "runtime/motion/affect.h"
#include "runtime/motion/preparing.h"
#include "runtime/motion/sitting.h"
#include "runtime/social/nonverbal/proxemics.h"

namespace troupe {
namespace {

/// What the author settled about one actor.
struct Given {
  bool position = false;
  bool heading = false;
};

struct HeldPair {
  std::size_t a, b;
  float distance;
  Span span;
};

class Placing {
 public:
  explicit Placing(Lowering& lowering)
      : lowering_(lowering),
        actors_(lowering.draft.program.actors),
        scenery_(lowering.draft.program.scenery ? *lowering.draft.program.scenery : empty_) {}

  void place(const XmlElement& scene, const Direction& direction) {
    for (const XmlElement& element : scene.children_named("Actor")) read_actor(element);
    gather_the_rest(scene, spacing_of(scene, direction));
    hold_pairs(read_pairs(scene));
    face_each_other();
  }

 private:
  const Place* find_place(const XmlValue& name, bool seat) {
    std::vector<std::string> names;
    for (const Place& place : scenery_.places) {
      if (seat && !place.seat_height) continue;
      if (place.name == name.text) return &place;
      names.push_back(place.name);
    }
    Diagnostic& diagnostic = lowering_.diagnostics.report(
        Code::unknown_place, name.span,
        fmt::format("there is no {} '{}' here", seat ? "seat" : "place", excerpt(name.text)));
    diagnostic.suggest(name.span, name.text, names);
    if (names.empty()) diagnostic.hint(R"(add one, such as <Prop id="chair1" kind="chair" x="0" z="0"/>)");
    return nullptr;
  }

  void take_place(const XmlValue& name, bool seat, Actor& actor) {
    const Place* place = find_place(name, seat);
    if (place == nullptr) return;
    if (const auto [first, is_new] = occupied_.emplace(place->name, name.span); !is_new) {
      lowering_.diagnostics
          .report(Code::bad_placing, name.span, fmt::format("'{}' is already taken", place->name))
          .note(first->second, "it is first taken here")
          .hint("an actor with no place stands near those who have one");
    }
    actor.start = place->stand;
    if (!place->seat_height) return;
    if (seat) return seat_actor(actor, *place, scenery_, lowering_.assets.library());
    // One who stands at a chair that is under a table stands behind it.
    const Prop* chair = prop_named(&scenery_, place->name);
    const float ahead = feet_ahead_of_seat(skeleton_of(actor, lowering_.assets.library()));
    actor.start.position += turned(
        {0, chair != nullptr && chair->pull > 0 ? chair->pull - 0.6F : ahead + 0.15F}, actor.start.heading);
  }

  void read_actor(const XmlElement& element) {
    Actor& actor = actors_[given_.size()];
    if (!actor.is_present) {
      given_.push_back({true, true});
      actor.start = entrance_of(nullptr, scenery_);
      return;
    }
    const XmlValue* sit = element.value("sit");
    const XmlValue* named = sit != nullptr ? sit : element.value("at");
    const bool has_coordinates = element.value("x") != nullptr || element.value("z") != nullptr;
    const XmlValue* heading = element.value("heading");
    given_.push_back({named != nullptr || has_coordinates, named != nullptr || heading != nullptr});
    if (named != nullptr && (has_coordinates || (sit != nullptr && element.value("at") != nullptr))) {
      lowering_.diagnostics.report(Code::conflicting_values, named->span,
                                   "an actor is placed by one of 'sit', 'at', or 'x' and 'z'");
    } else if (named != nullptr) {
      take_place(*named, sit != nullptr, actor);
    } else {
      actor.start.position = {element.number_or("x", 0), element.number_or("z", 0)};
    }
    if (heading != nullptr && sit != nullptr) {
      lowering_.diagnostics.report(Code::conflicting_values, heading->span,
                                   "a seated actor faces as the seat does; turn the seat instead");
    } else if (heading != nullptr) {
      actor.start.heading = radians(static_cast<float>(heading->number()));
    }
  }

  Vector2 middle() const {
    const auto found = std::ranges::find(scenery_.places, "middle", &Place::name);
    return found != scenery_.places.end() ? found->stand.position : Vector2::Zero();
  }

  /// Whether the scene has that actor walk to the middle, or to one who has no place.
  bool comes_to_the_rest(const XmlElement& element, const std::string& walker, bool is_own = false) const {
    const std::string by = element.text_or(element.name == "AML" ? "body_id" : "by");
    is_own = by.empty() ? is_own : by == walker;
    if (element.name != "Walk" && element.name != "WalkingAction")
      return std::ranges::any_of(element.children, [&](const XmlElement& child) {
        return comes_to_the_rest(child, walker, is_own);
      });
    const std::string goal = element.text_or(element.name == "Walk" ? "to" : "Target");
    const auto met = std::ranges::find(actors_, goal, &Actor::id);
    return is_own && (met != actors_.end() ? !given_[static_cast<std::size_t>(met - actors_.begin())].position
                                           : goal == "middle");
  }

  /// The distance that those with no place agree on, as a share of the usual one.
  float spacing_of(const XmlElement& scene, const Direction& direction) const {
    constexpr double mood_share = 0.3;
    double wanted = 0;
    double willpower = 0;
    std::size_t actor = 0;
    for (const XmlElement& element : scene.children_named("Actor")) {
      const social::Style style = direction.style_of(actor);
      if (given_[actor++].position) continue;
      const Affect* mood = affect_named(element.text_or("mood"));
      const double immediacy = mood != nullptr ? std::lerp(0.5, mood->scores.immediacy, mood_share) : 0.5;
      const double by_mood = social::pair_distance(immediacy) / social::pair_distance(0.5);
      wanted += style.willpower * social::wanted_distance(usual_talking_distance * by_mood, style);
      willpower += style.willpower;
    }
    return willpower > 0 ? static_cast<float>(wanted / willpower / usual_talking_distance) : 1;
  }

  void gather_the_rest(const XmlElement& scene, float spacing) {
    const auto unplaced = static_cast<std::size_t>(std::ranges::count(given_, false, &Given::position));
    if (unplaced == 0) return;
    std::vector<Placement> placed;
    std::vector<Obstacle> obstacles = scenery_.obstacles;
    for (std::size_t i = 0; i < actors_.size(); ++i) {
      const Placement& start = actors_[i].start;
      if (!given_[i].position || !actors_[i].is_present) continue;
      if (comes_to_the_rest(scene, actors_[i].id)) {
        obstacles.push_back(room_taken_at(start.position));
        continue;
      }
      // One who may face any way is joined from the side, so that both can be seen.
      placed.push_back({start.position, given_[i].heading                   ? start.heading
                                        : start.position.x() > middle().x() ? -pi / 2
                                                                            : pi / 2});
    }
    const auto points = formation(unplaced, middle(), placed, obstacles, spacing);
    if (!points) {
      lowering_.diagnostics.report(
          Code::bad_placing, scene.name_span,
          "there is no free floor for the actors who have no place; give them 'x' and 'z'");
      return;
    }
    auto point = points->begin();
    for (std::size_t i = 0; i < actors_.size(); ++i) {
      if (!given_[i].position) actors_[i].start.position = *point++;
    }
  }

  std::vector<HeldPair> read_pairs(const XmlElement& scene) {
    std::vector<HeldPair> pairs;
    for (const XmlElement& pair : scene.children_named("Pair")) {
      if (pair.faulty) continue;
      const std::optional<Id<Actor>> a = lowering_.find_actor(*pair.value("a"));
      const std::optional<Id<Actor>> b = lowering_.find_actor(*pair.value("b"));
      if (a && a == b) {
        lowering_.diagnostics.report(Code::bad_placing, pair.value("b")->span,
                                     "a pair is two different actors");
      } else if (a && b) {
        pairs.push_back({a->index, b->index, pair.number_or("distance", 1), pair.value("distance")->span});
      }
    }
    return pairs;
  }

  /// Moves those who have no place of their own until every pair is at its distance.
  void hold_pairs(const std::vector<HeldPair>& pairs) {
    constexpr int most_rounds = 200;
    constexpr float near_enough = 0.005F;
    const auto apart = [&](const HeldPair& pair) -> Vector2 {
      return actors_[pair.b].start.position - actors_[pair.a].start.position;
    };
    for (int round = 0; round < most_rounds; ++round) {
      for (const HeldPair& pair : pairs) {
        const float movers =
            (given_[pair.a].position ? 0.0F : 1.0F) + (given_[pair.b].position ? 0.0F : 1.0F);
        const Vector2 mend =
            apart(pair).normalized() * (apart(pair).norm() - pair.distance) / std::max(movers, 1.0F);
        if (!given_[pair.a].position) actors_[pair.a].start.position += mend;
        if (!given_[pair.b].position) actors_[pair.b].start.position -= mend;
      }
    }
    const auto broken = std::ranges::find_if(pairs, [&](const HeldPair& pair) {
      return std::abs(apart(pair).norm() - pair.distance) > near_enough;
    });
    if (broken == pairs.end()) return;
    lowering_.diagnostics.report(
        Code::bad_placing, broken->span,
        fmt::format("their places and the other pairs put '{}' and '{}' {:.2f} m apart",
                    actors_[broken->a].id, actors_[broken->b].id, apart(*broken).norm()));
  }

  /// Each turns to those nearby, and partly toward the camera, as actors on a stage do.
  void face_each_other() {
    constexpr float cheat = radians(40);
    for (std::size_t i = 0; i < actors_.size(); ++i) {
      if (given_[i].heading) continue;
      Vector2 toward = Vector2::Zero();
      for (const Actor& other : actors_) {
        if (!other.is_present) continue;
        const Vector2 way = other.start.position - actors_[i].start.position;
        toward += way.normalized() / (1 + std::pow(way.norm() / 2.4F, 6.0F));
      }
      const float heading = toward.isZero(0) ? 0 : heading_of(toward);
      actors_[i].start.heading = heading - cheat * std::sin(heading);
    }
  }

  Lowering& lowering_;
  std::vector<Actor>& actors_;
  Scenery empty_;
  const Scenery& scenery_;
  std::vector<Given> given_;
  std::map<std::string, Span> occupied_;
};

}  // namespace

void seat_actor(Actor& actor, const Place& seat, const Scenery& scenery, const Library& library) {
  const Prop* chair = prop_named(&scenery, seat.name);
  actor.seated = sitting_on(seat, scenery);
  actor.start = seat.stand;
  // The place of a seat is its middle, and an actor's is that of the feet.
  const float ahead = feet_ahead_of_seat(skeleton_of(actor, library)) + (chair != nullptr ? chair->pull : 0);
  actor.start.position += turned({0, ahead}, actor.start.heading);
}

void place_actors(const XmlElement& scene, const Direction& direction, Lowering& lowering) {
  Placing(lowering).place(scene, direction);
}

}  // namespace troupe

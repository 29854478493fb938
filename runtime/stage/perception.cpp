#include "runtime/stage/perception.h"

#include "runtime/motion/gesture_timing.h"
#include "runtime/program/cast.h"
#include "runtime/schedule/shortest_way.h"

namespace troupe {
namespace {

struct Zone {
  std::string_view name;
  float within;  ///< Metres.
};

struct Senses {
  float half_view = radians(100);          ///< From the way that the body faces.
  Time posture = std::chrono::seconds(1);  ///< For which one that lasts is noticed.
  /// Hall's distances.
  std::array<Zone, 3> zones = {{{"intimate", 0.45F}, {"personal", 1.2F}, {"social", 3.6F}}};
};

constexpr Senses senses;

bool can_see(const Performance& performance, Id<Actor> actor, Id<Actor> other, Time time) {
  const Vector3 from = performance.presence(actor.index).eyes_at(time);
  const Vector3 to = performance.presence(other.index).eyes_at(time);
  const float heading = performance.ground(actor.index).place_at(time).heading;
  if (std::abs(wrap_angle(heading_of(on_floor(to - from)) - heading)) > senses.half_view) return false;
  return is_view_clear(performance.program().scenery.get(), from, to);
}

/// What a cue of `other` that is under way brings to `actor`.
std::optional<std::pair<Sense, std::string>> sensed_in(const Cue& cue, const Library& library,
                                                       Id<Actor> actor, float distance, bool is_seen,
                                                       Time time) {
  if (const auto* speech = std::get_if<SpeechAction>(&cue.action)) {
    if (distance >= earshot && std::ranges::count(speech->listeners, actor) == 0) return std::nullopt;
    return std::pair(Sense::hears, speech->request ? speech->request->text : "");
  }
  if (time < time_of(cue, Point::stroke) ||
      (cue.interruption && cue.interruption->time < time_of(cue, Point::stroke)))
    return std::nullopt;
  if (const auto* touch = std::get_if<TouchAction>(&cue.action); touch != nullptr && touch->partner == actor)
    return std::pair(Sense::touch, describe(cue, library));
  if (!is_seen) return std::nullopt;
  if (const auto* gaze = std::get_if<GazeAction>(&cue.action)) {
    if (gaze->target.actor == actor && gaze->offset.isZero(0)) return std::pair(Sense::watched, "");
  }
  if (std::holds_alternative<PointAction>(cue.action)) return std::pair(Sense::point, describe(cue, library));
  if (as_gesture(cue.action) != nullptr && is_deliberate(cue))
    return std::pair(Sense::gesture, describe(cue, library));
  return std::nullopt;
}

}  // namespace

bool is_view_clear(const Scenery* scenery, const Vector3& from, const Vector3& to) {
  const Crossing sight{on_floor(from), on_floor(to)};
  return scenery == nullptr || std::ranges::none_of(scenery->obstacles, [&](const Obstacle& obstacle) {
           return obstacle.bottom < std::min(from.y(), to.y()) && obstacle.top > std::max(from.y(), to.y()) &&
                  !sight.is_clear(patch_of(obstacle), sight.from, sight.to, 0);
         });
}

std::string words_spoken(const Cue& cue) {
  const auto& speech = std::get<SpeechAction>(cue.action);
  if (!speech.request) return "";
  if (!cue.interruption) return speech.request->text;
  std::size_t length = 0;
  for (const TimedWord& word : speech.timing.words) {
    if (cue.start + word.start <= cue.interruption->time) length = word.offset + word.length;
  }
  return speech.request->text.substr(0, length);
}

std::set<Percept> percepts_at(const Performance& performance, Time time) {
  const Program& program = performance.program();
  std::set<Percept> percepts;
  const std::vector<Id<Actor>> cast = cast_of(program);
  for (const Id<Actor> other : cast) {
    const bool is_there = performance.ground(other.index).is_present_at(time);
    std::vector<const Cue*> under_way;
    for (const Cue& cue : program.actors[other.index].cues) {
      if (cue.start <= time && time < cue.end + (is_lasting(cue.action) ? senses.posture : Time()))
        under_way.push_back(&cue);
    }
    const Vector2 there = body_middle(performance.presence(other.index), time);
    for (const Id<Actor> actor : cast) {
      if (actor == other || !performance.ground(actor.index).is_present_at(time)) continue;
      const float distance = (there - body_middle(performance.presence(actor.index), time)).norm();
      const auto* const zone = std::ranges::upper_bound(senses.zones, distance, {}, &Zone::within);
      if (zone != senses.zones.end()) percepts.insert({actor, Sense::near, other, std::string(zone->name)});
      const bool is_seen = is_there && can_see(performance, actor, other, time);
      if (is_seen) percepts.insert({actor, Sense::sees, other});
      for (const Cue* cue : under_way) {
        // A voice from off the stage is heard all over it.
        if (auto sensed = sensed_in(*cue, program.library, actor, is_there ? distance : 0, is_seen, time)) {
          percepts.insert({actor, sensed->first, other, std::move(sensed->second),
                           sensed->first == Sense::watched ? Time() : cue->start});
        }
      }
    }
  }
  return percepts;
}

std::optional<std::string> words_before_cut(const Program& program, const Percept& percept) {
  if (percept.sense != Sense::hears) return std::nullopt;
  for (const Cue& cue : program.actors[percept.other.index].cues) {
    if (std::holds_alternative<SpeechAction>(cue.action) && cue.start == percept.since && cue.interruption)
      return words_spoken(cue);
  }
  return std::nullopt;
}

}  // namespace troupe

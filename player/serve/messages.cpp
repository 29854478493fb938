#include "player/serve/messages.h"

#include <fmt/core.h>

#include "compiler/source/printing.h"
#include "runtime/json/parsing.h"
#include "runtime/motion/carrying.h"
#include "runtime/motion/mood.h"
#include "runtime/program/cast.h"

namespace troupe::live {
namespace {

double rounded(double value, double parts) { return std::round(value * parts) / parts + 0.0; }

Json props_held(const Presence& presence, Time time) {
  Json held = Json::array();
  for (const Carried& each : presence.carried) {
    if (each.from <= time && time < each.until) held.push_back(each.prop);
  }
  return held;
}

Json props_json(const Performance& performance, Time time) {
  const Program& program = performance.program();
  Json props = Json::array();
  for (const Prop& prop : props_of(program.scenery.get())) {
    const PropState& state = change_at(performance.track(prop), time).state;
    const Vector3 base = prop_pose(performance, prop, time).frame.position;
    Json& entry = props.emplace_back(Json{{"id", prop.id},
                                          {"x", rounded(base.x(), 1e4)},
                                          {"y", rounded(base.y(), 1e4)},
                                          {"z", rounded(base.z(), 1e4)}});
    if (state.holder) entry["holder"] = program.actors[state.holder->index].id;
    if (prop.hinge) entry["open"] = state.is_open;
  }
  return props;
}

/// The place of a prop that has been carried off is where that now rests. One in a hand has none.
Json places_json(const Performance& performance, Time time) {
  constexpr float same_spot = 0.02F;
  const Scenery* scenery = performance.program().scenery.get();
  Json places = Json::array();
  for (const Place& place : scenery != nullptr ? std::span(scenery->places) : std::span<const Place>()) {
    Vector2 spot = place.stand.position;
    if (const Prop* prop = prop_named(scenery, place.name); prop != nullptr && prop->grip) {
      if (change_at(performance.track(*prop), time).state.holder) continue;
      const Vector2 now = on_floor(prop_pose(performance, *prop, time).frame.position);
      if ((now - on_floor(place.sight)).norm() > same_spot) spot = now;
    }
    places.push_back({{"name", place.name},
                      {"x", rounded(spot.x(), 1e4)},
                      {"z", rounded(spot.y(), 1e4)},
                      {"seat", place.seat_height.has_value()}});
  }
  return places;
}

}  // namespace

Json message(std::string_view type, const Json& fields) { return reply(type, nullptr, fields); }

Json reply(std::string_view type, const Json& id, const Json& fields) {
  Json made{{"type", type}};
  if (!id.is_null()) made["id"] = id;
  made.update(fields);
  return made;
}

std::string line_of(const Json& message) { return json_line(message) + '\n'; }

double seconds_of(Time time) { return rounded(to_seconds(time), 1e6); }

Json ground_json(const GroundTrack& ground, Time time) {
  const Placement place = ground.place_at(time);
  return {{"x", rounded(place.position.x(), 1e4)},
          {"z", rounded(place.position.y(), 1e4)},
          {"heading", rounded(wrap_angle(place.heading) / radians(1), 100)},
          {"seated", rounded(ground.seating_at(time).depth, 1000)},
          {"present", ground.is_present_at(time)}};
}

Json cue_json(const Cue& cue, const Actor& actor) {
  Json made{{"index", cue.arrival.place}, {"actor", actor.id}, {"kind", name_of(cue.action)}};
  if (!cue.id.empty()) made["cue"] = cue.id;
  return made;
}

std::vector<SyncPoint> sync_points_of(const Cue& cue, Time end) {
  std::vector<SyncPoint> points;
  for (const Point point : {Point::start, Point::ready, Point::stroke, Point::relax})
    points.push_back({std::string(point_names[point]), time_of(cue, point)});
  if (const auto* speech = std::get_if<SpeechAction>(&cue.action)) {
    for (const Mark& mark : speech->marks) points.push_back({mark.name, cue.start + mark.time});
    const std::string_view text = speech->request ? std::string_view(speech->request->text) : "";
    int number = 0;
    for (const TimedWord& word : speech->timing.words) {
      points.push_back({fmt::format("word({})", ++number), cue.start + word.start,
                        std::string(text.substr(std::min(word.offset, text.size()), word.length))});
    }
  }
  const Time last = cue.interruption ? cue.interruption->time : cue.end;
  std::erase_if(points, [&](const SyncPoint& point) { return point.time > last; });
  points.push_back({"end", end});
  std::ranges::stable_sort(points, {}, &SyncPoint::time);
  return points;
}

Json diagnostic_list(std::span<const Diagnostic> diagnostics) {
  return diagnostics.empty() ? Json::array() : Json::parse(diagnostics_json(diagnostics))["diagnostics"];
}

void add_timing(const Revision& revision, Time origin, Json& accepted) {
  const Program& program = revision.timeline.program();
  Json cues = Json::array();
  Time end = origin;
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) {
      if (cue.arrival.script != revision.timeline.scripts() || is_automatic(cue)) continue;
      Json& timed = cues.emplace_back(cue_json(cue, actor));
      timed["summary"] = describe(cue, program.library);
      for (const SyncPoint& point : sync_points_of(cue, cue.end))
        timed["points"][point.name] = seconds_of(point.time);
      end = std::max(end, cue.end);
    }
  }
  accepted["start"] = seconds_of(origin);
  accepted["end"] = seconds_of(end);
  accepted["cues"] = std::move(cues);
}

Json accepted_without_cues(const Json& id, Time now) {
  return reply("accepted", id,
               {{"start", seconds_of(now)},
                {"end", seconds_of(now)},
                {"cues", Json::array()},
                {"diagnostics", Json::array()}});
}

void add_state(const StageFrame& frame, Json& state) {
  const Program& program = frame.program();
  state["frame"] = frame.number;
  state["time"] = seconds_of(frame.time());
  state["actors"] = Json::array();
  const Performance& performance = frame.revision->performance;
  const std::vector<Id<Actor>> cast = cast_of(program);
  for (const Id<Actor> id : cast) {
    const Actor& actor = program.actors[id.index];
    Json entry{{"id", actor.id}};
    entry.update(ground_json(performance.ground(id.index), frame.time()));
    Json doing = Json::array();
    Time busy_until = frame.time();
    for (const Cue& cue : actor.cues) {
      if (is_automatic(cue) || frame.revision->end_of(cue) <= frame.time()) continue;
      busy_until = std::max(busy_until, frame.revision->end_of(cue));
      if (cue.start <= frame.time())
        doing.push_back({{"kind", name_of(cue.action)}, {"summary", describe(cue, program.library)}});
    }
    const std::optional<SpokenEmotion> mood = feeling_at(actor, program.library, frame.time());
    entry["holds"] = props_held(performance.presence(id.index), frame.time());
    entry["mood"] = mood ? Json(mood->name) : Json();
    entry["doing"] = std::move(doing);
    entry["busy_until"] = seconds_of(busy_until);
    state["actors"].push_back(std::move(entry));
  }
  state["has_narrator"] = cast.size() < program.actors.size();
  state["places"] = places_json(performance, frame.time());
  state["props"] = props_json(performance, frame.time());
}

}  // namespace troupe::live

#include "player/serve/messages.h"

#include <fmt/core.h>

#include "compiler/source/printing.h"
#include "runtime/json/parsing.h"
#include "runtime/motion/holding.h"

namespace troupe::live {
namespace {

double rounded(double value, double parts) { return std::round(value * parts) / parts + 0.0; }

Json props_held(const Program& program, std::size_t actor, Time time) {
  Json held = Json::array();
  const std::vector<PropTrack> tracks = prop_tracks(program);
  for (std::size_t prop = 0; prop < tracks.size(); ++prop) {
    const std::optional<Id<Actor>>& holder = change_at(tracks[prop], time).state.holder;
    if (holder && holder->index == actor) held.push_back(program.scenery->props[prop].id);
  }
  return held;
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
          {"seated", rounded(ground.seating_at(time).depth, 1000)}};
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

void add_state(const StageFrame& frame, Json& state) {
  const Program& program = frame.program();
  state["frame"] = frame.number;
  state["time"] = seconds_of(frame.time());
  for (std::size_t index = 0; index < program.actors.size(); ++index) {
    const Actor& actor = program.actors[index];
    Json entry{{"id", actor.id}};
    entry.update(ground_json(frame.revision->performance.ground(index), frame.time()));
    Json doing = Json::array();
    Time busy_until = frame.time();
    for (const Cue& cue : actor.cues) {
      if (is_automatic(cue) || frame.revision->end_of(cue) <= frame.time()) continue;
      busy_until = std::max(busy_until, frame.revision->end_of(cue));
      if (cue.start <= frame.time())
        doing.push_back({{"kind", name_of(cue.action)}, {"summary", describe(cue, program.library)}});
    }
    entry["holds"] = props_held(program, index, frame.time());
    entry["doing"] = std::move(doing);
    entry["busy_until"] = seconds_of(busy_until);
    state["actors"].push_back(std::move(entry));
  }
  Json& places = state["places"] = Json::array();
  for (const Place& place : program.scenery ? std::span(program.scenery->places) : std::span<const Place>()) {
    if (const Prop* prop = prop_named(program.scenery.get(), place.name); prop != nullptr && prop->holder)
      continue;
    places.push_back({{"name", place.name},
                      {"x", rounded(place.stand.position.x(), 1e4)},
                      {"z", rounded(place.stand.position.y(), 1e4)},
                      {"seat", place.seat_height.has_value()}});
  }
}

}  // namespace troupe::live

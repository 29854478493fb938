#include "player/serve/progress.h"

namespace troupe::live {

void Progress::follow(const Revision& revision, const Json& id) {
  Followed followed{id};
  for (const Actor& actor : revision.timeline.program().actors) {
    for (const Cue& cue : actor.cues) {
      if (cue.arrival.script == revision.timeline.scripts() && !is_automatic(cue)) ++followed.unfinished;
    }
  }
  scripts_.emplace(revision.timeline.scripts(), std::move(followed));
}

std::set<std::uint64_t> Progress::scripts_of(const Json& id) const {
  std::set<std::uint64_t> found;
  for (const auto& [number, script] : scripts_) {
    if (script.id == id) found.insert(number);
  }
  return found;
}

std::string Progress::report(const StageFrame& frame) {
  if (scripts_.empty()) return {};
  const Time now = frame.time();
  std::multimap<Time, Json> events;
  for (const Actor& actor : frame.program().actors) {
    for (const Cue& cue : actor.cues) {
      const auto found = scripts_.find(cue.arrival.script);
      if (found == scripts_.end() || is_automatic(cue)) continue;
      Followed& script = found->second;
      const Time end = frame.revision->end_of(cue);
      script.goes_on = script.goes_on || end > now;
      if (cue.start > now || end <= script.told_until) continue;
      for (const SyncPoint& point : sync_points_of(cue, end)) {
        if (point.time <= script.told_until || point.time > now) continue;
        Json& event = events.emplace(point.time, reply("progress", script.id))->second;
        event.update(cue_json(cue, actor));
        event["point"] = point.name;
        event["time"] = seconds_of(point.time);
        if (!point.word.empty()) event["word"] = point.word;
        if (point.name == "end") event["interrupted"] = cue.interruption.has_value();
      }
      if (end <= now) script.end = std::max(script.end.value_or(end), end);
      if (end <= now && !cue.interruption) --script.unfinished;
    }
  }
  std::string lines;
  for (const auto& [time, event] : events) lines += line_of(event);
  for (auto each = scripts_.begin(); each != scripts_.end();) {
    Followed& script = each->second;
    script.told_until = std::max(script.told_until, now);
    if (std::exchange(script.goes_on, false)) {
      ++each;
      continue;
    }
    lines += line_of(
        reply("done", script.id,
              {{"time", seconds_of(script.end.value_or(now))}, {"interrupted", script.unfinished > 0}}));
    each = scripts_.erase(each);
  }
  return lines;
}

}  // namespace troupe::live

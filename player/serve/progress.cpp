#include "player/serve/progress.h"

namespace troupe::live {

void Progress::follow(const Revision& revision, Time origin, const Json& id) {
  Followed followed{id, origin - Time(1), origin};
  for (const Actor& actor : revision.timeline.program().actors) {
    for (const Cue& cue : actor.cues) {
      if (cue.arrival.script == revision.timeline.scripts() && !is_automatic(cue)) ++followed.unfinished;
    }
  }
  scripts_.emplace(revision.timeline.scripts(), std::move(followed));
}

std::string Progress::report(const Frame& frame) {
  if (scripts_.empty()) return {};
  const Time now = frame.time();
  std::multimap<Time, Json> events;
  for (const Actor& actor : frame.program().actors) {
    for (const Cue& cue : actor.cues) {
      const auto found = scripts_.find(cue.arrival.script);
      if (found == scripts_.end() || is_automatic(cue)) continue;
      Followed& script = found->second;
      script.goes_on = script.goes_on || cue.end > now;
      if (cue.start > now || cue.end <= script.told_until) continue;
      for (const SyncPoint& point : sync_points_of(cue)) {
        if (point.time <= script.told_until || point.time > now) continue;
        Json& event = events.emplace(point.time, message("progress", script.id))->second;
        event.update(cue_json(cue, actor));
        event["point"] = point.name;
        event["time"] = seconds_of(point.time);
        if (!point.word.empty()) event["word"] = point.word;
        if (point.name == "end") event["interrupted"] = cue.interruption.has_value();
      }
      if (cue.end <= now) script.end = std::max(script.end, cue.end);
      if (cue.end <= now && !cue.interruption) --script.unfinished;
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
    Json done = message("done", script.id);
    done["time"] = seconds_of(std::min(script.end, now));
    done["interrupted"] = script.unfinished > 0;
    lines += line_of(done);
    each = scripts_.erase(each);
  }
  return lines;
}

}  // namespace troupe::live

#include "player/serve/progress.h"

namespace troupe::live {
namespace {

std::string done_line(const ScriptLabel& label, Time time, bool is_interrupted) {
  Json done = label.message("done");
  done.update({{"time", seconds_of(time)}, {"interrupted", is_interrupted}});
  return line_of(done);
}

}  // namespace

Json ScriptLabel::message(std::string_view type) const {
  Json made = reply(type, id);
  if (name) made["stream"] = *name;
  return made;
}

void Progress::end_stream(const ScriptLabel& label, bool is_interrupted) {
  FollowedStream& stream = streams_[label.number.value_or(RequestNumber())];
  stream.label = label;
  stream.is_interrupted = stream.is_interrupted || is_interrupted;
  stream.has_ended = true;
}

void Progress::follow(const Revision& revision, const ScriptLabel& label) {
  Followed followed{label};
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
    if (script.label.id == id || (script.label.name && key_of_stream(*script.label.name) == id))
      found.insert(number);
  }
  return found;
}

std::string Progress::report(const StageFrame& frame) {
  if (is_idle()) return {};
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
        Json& event = events.emplace(point.time, script.label.message("progress"))->second;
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
    if (script.label.number) {
      FollowedStream& stream = streams_[*script.label.number];
      stream.end = std::max(stream.end, script.end);
      stream.is_interrupted = stream.is_interrupted || script.unfinished > 0;
    } else {
      lines += done_line(script.label, script.end.value_or(now), script.unfinished > 0);
    }
    each = scripts_.erase(each);
  }
  return lines + report_streams(now);
}

std::string Progress::report_streams(Time now) {
  std::string lines;
  std::erase_if(streams_, [&](const auto& each) {
    const FollowedStream& stream = each.second;
    const auto is_its_clause = [&](const auto& script) { return script.second.label.number == each.first; };
    if (!stream.has_ended || std::ranges::any_of(scripts_, is_its_clause)) return false;
    lines += done_line(stream.label, stream.end.value_or(now), stream.is_interrupted);
    return true;
  });
  return lines;
}

}  // namespace troupe::live

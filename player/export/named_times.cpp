#include "player/export/named_times.h"

#include <fmt/core.h>

#include "runtime/base/text.h"
#include "runtime/base/time_text.h"
#include "runtime/program/film.h"

namespace troupe {
namespace {

using TimesByName = std::multimap<std::string, Time>;

void add_points(const Program& program, const std::string& prefix, Time start, TimesByName& times) {
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) {
      const auto* touch = std::get_if<TouchAction>(&cue.action);
      if (cue.id.empty() || cue.id.starts_with("_between") || (touch != nullptr && !touch->leads)) continue;
      const auto add = [&](std::string_view point, Time time) {
        times.emplace(fmt::format("{}{}.{}", prefix, cue.id, point), start + time);
      };
      for (const Point point : all_values<Point, 5>())
        add(point_names[point], std::min(time_of(cue, point), cue.end));
      const auto* speech = std::get_if<SpeechAction>(&cue.action);
      if (speech == nullptr) continue;
      for (const Mark& mark : speech->marks) add(mark.name, cue.start + mark.time);
      for (std::size_t i = 0; i < speech->timing.words.size(); ++i)
        add(fmt::format("word({})", i + 1), cue.start + speech->timing.words[i].start);
    }
  }
}

TimesByName times_in(const Program& program, FrameRate rate) {
  TimesByName times;
  add_points(program, "", Time(), times);
  if (!program.film) return times;
  const std::vector<std::int64_t> firsts = first_frames(*program.film, rate);
  for (std::size_t i = 0; const FilmScene& scene : program.film->scenes) {
    const std::string prefix = scene.program.name + ".";
    const Time start = rate.time_of(firsts[i++]);
    times.insert({{prefix + "start", start}, {prefix + "end", rate.time_of(firsts[i])}});
    for (const std::string& each : {prefix, std::string()}) add_points(scene.program, each, start, times);
  }
  return times;
}

}  // namespace

Result<Time> named_time(std::string_view text, const Program& program, FrameRate rate) {
  Time offset{};
  for (std::size_t sign = 0; (sign = text.find_last_of("+-")) != std::string_view::npos;
       text = text.substr(0, sign)) {
    const Result<Time> shift = parse_time(trim(text.substr(sign + 1)));
    if (!shift) break;
    offset += text[sign] == '+' ? *shift : -*shift;
  }
  const std::string name(trim(text));
  const TimesByName times = times_in(program, rate);
  if (times.count(name) == 1) return std::max(times.find(name)->second + offset, Time());
  if (times.contains(name))
    return usage_error(fmt::format("several scenes have '{0}'; write SCENE.{0}", excerpt(name)));
  std::vector<std::string> names;
  for (const auto& entry : times) names.push_back(entry.first);
  return usage_error(fmt::format(
      "there is no time '{}'{}", excerpt(name),
      suggestion(name, names, "write seconds, or the id of a line and a point, as in hello.start")));
}

}  // namespace troupe

#include "runtime/camera/sheet_frames.h"

#include <map>
#include <set>

#include "runtime/camera/business.h"
#include "runtime/camera/coverage.h"
#include "runtime/camera/turns.h"

namespace troupe {
namespace {

struct Tiling {
  Time inside_door = std::chrono::milliseconds(700);
  Time least_apart = std::chrono::milliseconds(500);
  Time before_rest = std::chrono::milliseconds(150);
  double most_on_actions = 0.75;  ///< A share of the tiles. The rest are left to what is said.
};

constexpr Tiling tiling;

/// How much of the story a moment tells, from most to least.
enum class Weight : std::uint8_t { event, handling, aside, line };

using TellingMoments = std::map<Weight, std::vector<Time>>;

void add_telling_moment(const Cue& cue, TellingMoments& moments) {
  const auto* handle = std::get_if<HandleAction>(&cue.action);
  const auto* sit = std::get_if<SitAction>(&cue.action);
  if (const std::optional<Business> business = business_of(cue)) {
    if (handle != nullptr && handle->kind == Handling::attend) return;
    moments[handle == nullptr    ? Weight::event
            : handle->is_implied ? Weight::aside
                                 : Weight::handling]
        .push_back(business->telling);
  } else if (sit != nullptr) {
    moments[sit->stance == Stance::sit ? Weight::handling : Weight::event].push_back(cue.end -
                                                                                     tiling.before_rest);
  } else if (std::holds_alternative<JumpAction>(cue.action)) {
    moments[Weight::event].push_back(time_of(cue, Point::stroke));
  } else if (handle == nullptr && !is_automatic(cue) && traits_of(cue.action).has_stroke) {
    moments[Weight::aside].push_back(time_of(cue, Point::stroke));
  }
}

TellingMoments telling_moments(const Program& program) {
  TellingMoments moments;
  if (!program.scenery && !program.shots) return moments;
  const Attendance attendance(program);
  for (const Setup& setup : program.shots ? setups_of(program, *program.shots) : std::vector<Setup>()) {
    if (setup.insert) moments[Weight::event].push_back(*setup.insert);
  }
  for (const ThresholdCrossing& each : attendance.crossings())
    moments[Weight::event].push_back(each.time + (each.is_entrance ? tiling.inside_door : Time()));
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) {
      const auto* touch = std::get_if<TouchAction>(&cue.action);
      if (cue.end > cue.start && (touch == nullptr || touch->leads)) add_telling_moment(cue, moments);
    }
  }
  // Between actions, a line tells more than a moment of walking. A scene of talk alone is sampled evenly.
  for (const SpokenTurn& turn :
       moments.empty() ? std::vector<SpokenTurn>() : spoken_turns(program, attendance))
    moments[Weight::line].push_back((turn.span.start + turn.span.end) / 2);
  return moments;
}

/// Gives each further tile to the gap in which tiles are then farthest apart.
std::vector<std::int64_t> with_gaps_filled(const std::vector<std::int64_t>& fixed, std::int64_t count) {
  std::vector<std::int64_t> parts(fixed.size() - 1, 1);
  const auto spacing = [&](std::size_t gap) {
    return static_cast<double>(fixed[gap + 1] - fixed[gap]) / static_cast<double>(parts[gap] + 1);
  };
  for (std::int64_t placed = std::ssize(fixed); placed < count; ++placed) {
    std::size_t widest = 0;
    for (std::size_t gap = 1; gap < parts.size(); ++gap)
      widest = spacing(gap) > spacing(widest) ? gap : widest;
    ++parts[widest];
  }
  std::vector<std::int64_t> frames = {fixed.front()};
  for (std::size_t gap = 0; gap < parts.size(); ++gap) {
    for (std::int64_t part = 1; part <= parts[gap]; ++part)
      frames.push_back(fixed[gap] +
                       (2 * part * (fixed[gap + 1] - fixed[gap]) + parts[gap]) / (2 * parts[gap]));
  }
  return frames;
}

}  // namespace

std::vector<std::int64_t> sheet_frames(const Program& program, FrameRate rate, std::int64_t first,
                                       std::int64_t last, std::int64_t count) {
  count = std::min(count, last - first + 1);
  if (count < 2) return {first};
  const std::int64_t apart = std::max<std::int64_t>(rate.frames_in(tiling.least_apart), 1);
  const std::int64_t for_actions =
      std::min(count - 2, static_cast<std::int64_t>(tiling.most_on_actions * static_cast<double>(count)));
  std::set<std::int64_t> fixed = {first, last};
  for (auto& [weight, times] : telling_moments(program)) {
    std::ranges::sort(times);
    std::vector<std::int64_t> frames;
    for (const Time time : times) {
      const std::int64_t frame = rate.frames_in(std::max(time, Time()));
      const auto next = fixed.upper_bound(frame - apart);
      if (frame > first && frame < last && *next >= frame + apart &&
          (frames.empty() || frame >= frames.back() + apart))
        frames.push_back(frame);
    }
    // Of too many, some are taken from all through the scene.
    const std::int64_t room = (weight == Weight::line ? count : for_actions + 2) - std::ssize(fixed);
    const std::int64_t taken = std::min(room, std::ssize(frames));
    for (std::int64_t i = 0; i < taken; ++i)
      fixed.insert(frames[static_cast<std::size_t>((2 * i + 1) * std::ssize(frames) / (2 * taken))]);
  }
  return with_gaps_filled({fixed.begin(), fixed.end()}, count);
}

}  // namespace troupe

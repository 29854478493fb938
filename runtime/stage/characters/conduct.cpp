#include "runtime/stage/characters/conduct.h"

#include <fmt/core.h>

#include "runtime/base/interval_index.h"
#include "runtime/stage/perception.h"

namespace troupe::characters {
namespace {

struct Courtesy {
  Time between_lines = std::chrono::milliseconds(250);
  Time patience = std::chrono::seconds(60);
};

constexpr Courtesy courtesy;

}  // namespace

Conduct::Conduct(const Characters& characters, const Character& character, TimelineEditor& stage,
                 const Voices& voices, Time curtain)
    : characters_(characters),
      actor_(character.actor),
      stage_(stage),
      maker_(characters, character, stage, voices),
      curtain_(curtain) {}

void Conduct::forget() {
  next_step_ = 0;
  beat_.reset();
  latest_ = {};
  scripts_.clear();
  moved_.clear();
}

void Conduct::stop() {
  stage_.stop(std::vector(moved_.begin(), moved_.end()), scripts_);
  forget();
}

bool Conduct::was_interrupted() const {
  if (latest_.end <= stage_.now() + tick) return false;
  bool is_there = false;
  for (const Cue& cue : stage_.cues(actor_)) {
    if (cue.arrival.script != latest_.script) continue;
    if (cue.interruption) return true;
    is_there = true;
  }
  return !is_there;
}

std::optional<Time> Conduct::start_of(const Beat& beat) const {
  const Time now = stage_.now();
  Time start = std::max(now, latest_.end);
  if (beat.moves.empty()) return start == now ? std::optional(start) : std::nullopt;
  if (stage_.freedom(actor_) < (beat.travels ? roles::Reach::feet : roles::Reach::body) ||
      stage_.travels_until(actor_) > now + tick)
    return std::nullopt;
  start = std::max(start, stage_.travels_until(actor_));
  if (beat.touches &&
      (stage_.freedom(*beat.touches) < roles::Reach::feet || stage_.travels_until(*beat.touches) > start))
    return std::nullopt;
  if (beat.speaks_for == Time()) return start;
  std::vector<Interval> lines;
  for (Id<Actor> other; other.index < stage_.program().actors.size(); ++other.index) {
    for (const Cue& cue : stage_.cues(other)) {
      const auto* speech = std::get_if<SpeechAction>(&cue.action);
      if (speech == nullptr ||
          (stage_.distance(actor_, other) > earshot && std::ranges::count(speech->listeners, actor_) == 0))
        continue;
      // Whoever has the floor may go on, and the others wait to hear if they do.
      if (cue.end <= (other == actor_ ? start : now))
        start = std::max(start, cue.end + courtesy.between_lines);
      lines.push_back({cue.start, cue.end});
    }
  }
  const auto overlaps = [&](const Interval& line) {
    return line.end > start && line.start < start + beat.speaks_for;
  };
  return start + beat.speaks_for > curtain_ || std::ranges::any_of(lines, overlaps) ? std::nullopt
                                                                                    : std::optional(start);
}

Result<bool> Conduct::begin_beat(roles::Mind& mind, std::span<const RoleStep> steps, Aftermath& aftermath) {
  const roles::Intention& intention = *mind.intention();
  if (!beat_) {
    Result<Beat> made = maker_.make(steps, intention.match.bindings);
    if (!made) return made.error();
    beat_ = std::move(*made);
    waiting_since_ = stage_.now();
  }
  const std::optional<Time> start = start_of(*beat_);
  if (!start && stage_.now() < waiting_since_ + courtesy.patience) return false;
  if (!start) return Error{"it has waited a minute for its turn"};
  if (!beat_->moves.empty()) {
    const roles::Behaviour& behaviour = characters_.book.behaviours[intention.behaviour];
    const Reason reason{
        .director = std::string(roles_director),
        .rule = fmt::format("{}: {}", characters_.book.roles[behaviour.role].name, behaviour.name)};
    const Result<Entry> entry = stage_.add(actor_, beat_->moves, reason, *start);
    if (!entry) return entry.error();
    latest_ = *entry;
    scripts_.insert(entry->script);
    moved_.insert({actor_, beat_->touches.value_or(actor_)});
  }
  for (Message& message : beat_->messages) aftermath.messages.emplace_back(actor_, std::move(message));
  for (const GroupAct& act : beat_->acts) aftermath.acts.emplace_back(*start, actor_, act);
  beat_.reset();
  return true;
}

void Conduct::go_on(roles::Mind& mind, Aftermath& aftermath) {
  if (!mind.intention()) return;
  const Time now = stage_.now();
  aftermath.busy_until = std::max(aftermath.busy_until, now);
  if (was_interrupted()) {
    mind.give_up(now, roles::Happening::stops, "it was interrupted");
    return stop();
  }
  const Id<roles::Behaviour> behaviour = mind.intention()->behaviour;
  const std::span<const RoleStep> steps = characters_.deeds[behaviour.index];
  while (next_step_ < steps.size() && latest_.end <= now + tick) {
    std::size_t count = 1;
    while (next_step_ + count < steps.size() && steps[next_step_ + count].is_simultaneous) ++count;
    const Result<bool> begun = begin_beat(mind, steps.subspan(next_step_, count), aftermath);
    if (!begun) {
      aftermath.failures.push_back({now, actor_, behaviour, next_step_, begun.error()});
      mind.give_up(now, roles::Happening::fails,
                   fmt::format("'{}': {}", steps[next_step_].written, begun.error().message));
      return forget();
    }
    if (!*begun) return;
    next_step_ += count;
  }
  if (next_step_ < steps.size() || latest_.end > now) return;
  mind.finish(now);
  forget();
}

}  // namespace troupe::characters

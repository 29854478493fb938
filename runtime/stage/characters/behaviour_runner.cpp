#include "runtime/stage/characters/behaviour_runner.h"

#include <fmt/core.h>

#include "runtime/base/interval_index.h"
#include "runtime/program/gathering_cues.h"
#include "runtime/stage/perception.h"

namespace troupe::characters {
namespace {

struct Courtesy {
  Time between_lines = std::chrono::milliseconds(250);
  Time patience = std::chrono::seconds(60);
  float own_circle = 1.8F;  ///< Metres. In a gathering, one talks over those who are further off.
};

constexpr Courtesy courtesy;

}  // namespace

BehaviourRunner::BehaviourRunner(const Characters& characters, const Character& character,
                                 TimelineEditor& editor, const Voices& voices, Time end_time)
    : characters_(characters),
      actor_(character.actor),
      editor_(editor),
      maker_(characters, character, editor, voices),
      end_time_(end_time) {}

void BehaviourRunner::forget() {
  next_step_ = 0;
  beat_.reset();
  latest_ = {};
  scripts_.clear();
  moved_.clear();
}

void BehaviourRunner::stop() {
  editor_.stop(std::vector(moved_.begin(), moved_.end()), scripts_);
  forget();
}

std::optional<Id<Actor>> BehaviourRunner::awaited() const {
  if (!beat_ || beat_->touches) return beat_ ? beat_->touches : std::nullopt;
  for (const Move& move : beat_->moves) {
    if (const auto* speech = std::get_if<SpeechAction>(&move.action))
      return speech->listeners.empty() ? actor_ : speech->listeners.front();
  }
  return std::nullopt;
}

bool BehaviourRunner::was_interrupted() const {
  if (latest_.end <= editor_.now() + director_tick) return false;
  bool is_there = false;
  for (const Cue& cue : editor_.cues(actor_)) {
    if (cue.arrival.script != latest_.script) continue;
    if (cue.interruption) return true;
    is_there = true;
  }
  return !is_there;
}

std::optional<Time> BehaviourRunner::start_of(const Beat& beat) const {
  const Time now = editor_.now();
  Time start = std::max(now, latest_.end);
  if (beat.moves.empty()) return start == now ? std::optional(start) : std::nullopt;
  if (editor_.freedom(actor_) < (beat.travels ? roles::Reach::feet : roles::Reach::body) ||
      editor_.travels_until(actor_) > now + director_tick)
    return std::nullopt;
  start = std::max(start, editor_.travels_until(actor_));
  if (beat.touches &&
      (editor_.freedom(*beat.touches) < roles::Reach::feet || editor_.travels_until(*beat.touches) > start))
    return std::nullopt;
  if (beat.speaks_for == Time()) return start;
  if (editor_.custody(awaited().value_or(actor_)).is_promised) return std::nullopt;
  std::vector<Interval> lines;
  for (Id<Actor> other; other.index < editor_.program().actors.size(); ++other.index) {
    for (const Cue& cue : editor_.cues(other)) {
      const auto* speech = std::get_if<SpeechAction>(&cue.action);
      if (speech == nullptr ||
          (!editor_.is_in_earshot(other, actor_) && std::ranges::count(speech->listeners, actor_) == 0))
        continue;
      const auto concerns = [&](Id<Actor> party) {
        return party == other || std::ranges::count(speech->listeners, party) > 0;
      };
      if (is_of_gathering(cue) && !concerns(actor_) && !concerns(awaited().value_or(actor_)) &&
          editor_.distance(other, actor_) > courtesy.own_circle)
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
  return start + beat.speaks_for > end_time_ || std::ranges::any_of(lines, overlaps) ? std::nullopt
                                                                                     : std::optional(start);
}

Result<bool> BehaviourRunner::begin_beat(roles::Mind& mind, std::span<const RoleStep> steps,
                                         BehaviourResults& behaviour_results) {
  const roles::Intention& intention = *mind.intention();
  if (!beat_) {
    Result<Beat> made = maker_.make(steps, intention.match.bindings);
    if (!made) return made.error();
    if (made->awaits_voice) return false;
    beat_ = std::move(*made);
    waiting_since_ = editor_.now();
  }
  const std::optional<Time> start = start_of(*beat_);
  if (!start && editor_.now() < waiting_since_ + courtesy.patience) return false;
  if (!start) return Error{"it has waited a minute for its turn"};
  if (!beat_->moves.empty()) {
    const roles::Behaviour& behaviour = characters_.book.behaviours[intention.behaviour];
    const Reason reason{
        .director = std::string(roles_director),
        .rule = fmt::format("{}: {}", characters_.book.roles[behaviour.role].name, behaviour.name)};
    const Result<AddedScript> entry = editor_.add(actor_, beat_->moves, reason, *start);
    if (!entry) return entry.error();
    latest_ = *entry;
    scripts_.insert(entry->script);
    moved_.insert({actor_, beat_->touches.value_or(actor_)});
  }
  for (Message& message : beat_->messages)
    behaviour_results.messages.emplace_back(actor_, std::move(message));
  for (const GroupAct& act : beat_->acts) behaviour_results.acts.emplace_back(actor_, act);
  beat_.reset();
  return true;
}

void BehaviourRunner::go_on(roles::Mind& mind, BehaviourResults& behaviour_results) {
  if (!mind.intention()) return;
  const Time now = editor_.now();
  behaviour_results.busy_until = std::max(behaviour_results.busy_until, now);
  if (was_interrupted()) {
    mind.give_up(now, roles::Happening::stops, "it was interrupted");
    return stop();
  }
  const Id<roles::Behaviour> behaviour = mind.intention()->behaviour;
  const std::span<const RoleStep> steps = characters_.deeds[behaviour.index];
  while (next_step_ < steps.size() && latest_.end <= now + director_tick) {
    std::size_t count = 1;
    while (next_step_ + count < steps.size() && steps[next_step_ + count].is_simultaneous) ++count;
    const Result<bool> begun = begin_beat(mind, steps.subspan(next_step_, count), behaviour_results);
    if (!begun) {
      behaviour_results.failures.push_back({now, actor_, behaviour, next_step_, begun.error()});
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

#include "runtime/stage/story.h"

#include <fmt/core.h>

#include "runtime/base/limits.h"
#include "runtime/program/adoption.h"
#include "runtime/stage/directors.h"

namespace troupe {
namespace {

using characters::Failure;
using characters::RuleFault;

constexpr Time lead_out = std::chrono::milliseconds(1200);
constexpr Time least_lull = std::chrono::seconds(4);

Program undirected(Program program) {
  program.direction.reset();
  return program;
}

/// A timeline whose clock is the director's, and that keeps all its cues.
class OfflineVenue final : public Venue {
 public:
  explicit OfflineVenue(const Program& program)
      : whole_(program),
        timeline_(std::make_shared<const Timeline>(undirected(without_deferred_cues(program)))) {
    for (Actor& actor : whole_.actors) actor.cues.clear();
    whole_.scenery = timeline_->program().scenery;
  }

  std::shared_ptr<const Timeline> timeline() const override { return timeline_; }
  bool is_live() const override { return false; }

  bool change(const std::function<bool(Timeline&, Time)>& edit) override {
    Timeline timeline = *timeline_;
    const Program ended = timeline.fold(now);
    if (!edit(timeline, now)) return false;
    kept_ += copy_cues(ended, whole_);
    timeline_ = std::make_shared<const Timeline>(std::move(timeline));
    return true;
  }

  bool is_full() const { return kept_ + timeline_->scripts() > limits::cues; }

  Program finish(Time duration) {
    copy_cues(timeline_->unfinished(), whole_);
    whole_.duration = duration;
    for (Actor& actor : whole_.actors) {
      std::erase_if(actor.cues, [&](const Cue& cue) { return is_automatic(cue) && cue.start >= duration; });
      std::ranges::sort(actor.cues, {}, &Cue::arrival);
      for (Cue& cue : actor.cues) cue.arrival = {};
    }
    return std::move(whole_);
  }

  Time now{};

 private:
  Program whole_;
  std::shared_ptr<const Timeline> timeline_;
  std::size_t kept_ = 0;
};

/// How long nothing must happen for the scene to be over.
Time lull_of(const roles::RoleBook& book) {
  Time lull{};
  for (const roles::Behaviour& behaviour : book.behaviours) {
    lull =
        std::max(lull, behaviour.needs > roles::Reach::thought ? behaviour.every.value_or(Time()) : Time());
    for (const roles::Condition& condition : behaviour.conditions) {
      if (condition.test == roles::Test::waited) lull = std::max(lull, from_seconds(condition.number));
    }
  }
  return std::min(lull, longest_open_scene) + least_lull;
}

/// The last time of day that a behaviour waits for, and that a scene with no duration can reach.
Time last_alarm_of(const Characters& characters) {
  Time last{};
  for (const roles::Behaviour& behaviour : characters.book.behaviours) {
    for (const roles::Condition& condition : behaviour.conditions) {
      const Time time = from_seconds(condition.number) - characters.time_of_day;
      if (condition.test == roles::Test::after && time < longest_open_scene) last = std::max(last, time);
    }
  }
  return last;
}

void collect(SocietyDirector& society, const StoryOptions& options, Story& story) {
  if (options.keeps_trace) std::ranges::move(society.trace(), std::back_inserter(story.trace));
  society.trace().clear();
  for (gatherings::Director& gathering : society.gatherings()) {
    if (!gathering.status()) story.fault = RuleFault{gathering.status().error()};
  }
  if (society.characters() == nullptr) return;
  characters::Director& director = *society.characters();
  for (Failure& failure : std::exchange(director.behaviour_results().failures, {})) {
    if (failure.why.fault == Fault::machine) story.fault = {failure.why};
    const auto is_same_line = [&](const Failure& other) {
      return other.behaviour == failure.behaviour && other.step == failure.step;
    };
    if (std::ranges::none_of(story.failures, is_same_line)) story.failures.push_back(std::move(failure));
  }
}

RuleFault never_at_rest(const characters::Director& director) {
  RuleFault fault{{"the roles have not come to rest after ten minutes; give the scene a duration"}};
  if (const std::optional<Id<roles::Behaviour>> last = director.last_chosen()) fault.behaviours = {*last};
  return fault;
}

/// Adds their body language, and what they have made of the society.
void close_gatherings(SocietyDirector& director, Story& story) {
  Program& program = story.program;
  Direction rest = dialogue_only(*program.direction);
  if (!director.gatherings().empty()) {
    social::Society society = *program.society;
    rest.gathered.resize(program.actors.size());
    for (gatherings::Director& gathering : director.gatherings())
      story.logs.push_back(gathering.finish(program, society, rest.gathered));
    society.standings = story.logs.front().standings;
    program.society = std::make_shared<const social::Society>(std::move(society));
  }
  program.direction = std::make_shared<const Direction>(std::move(rest));
}

}  // namespace

Story play_out(const Program& program, const Voices& voices, const StoryOptions& options) {
  const Characters* characters = characters_of(program);
  const bool may_grow =
      characters != nullptr && characters->is_open_ended && program.duration < longest_open_scene;
  const Time lull = may_grow ? lull_of(characters->book) : Time();
  const Time last_alarm = may_grow ? last_alarm_of(*characters) : Time();
  OfflineVenue venue(program);
  SocietyDirector director(
      program, venue, voices,
      {may_grow ? Time::max() : program.duration, options.is_live, options.is_mute, options.engine});
  const auto busy_until = [&] {
    return may_grow ? director.characters()->behaviour_results().busy_until : Time();
  };
  const DeferredCues& deferred = director.deferred();

  Story story;
  const auto goes_on = [&] {
    if (!may_grow && venue.now >= options.until) return false;
    const bool has_more_written =
        !deferred.pending().empty() && deferred.pending().front().cue->start < program.duration;
    return has_more_written || venue.now < std::max({program.duration, busy_until(), last_alarm}) + lull;
  };
  for (; !story.fault && goes_on(); venue.now += director_tick) {
    if (options.before_tick) options.before_tick(venue.now, venue, director);
    story.fault = director.step(venue.now);
    collect(director, options, story);
    if (busy_until() >= longest_open_scene) story.fault = never_at_rest(*director.characters());
    if (venue.is_full()) story.fault = {{"the scene is past the limit of 1,000,000 cues"}};
  }

  const Time duration = std::max(
      {program.duration, deferred.last_end(), busy_until() > Time() ? busy_until() + lead_out : Time()});
  std::erase_if(story.trace, [&](const roles::TraceEntry& entry) { return entry.time > duration; });
  if (characters != nullptr) story.profiles = director.characters()->changed_profiles(options.saves_into);
  for (const auto& [action, why] : deferred.failures()) {
    story.unperformed.push_back(fmt::format("'{}' cannot do what is written on line {}: {}",
                                            program.actors[action.actor.index].id, action.cue->reason.line,
                                            why));
  }
  story.program = venue.finish(duration);
  close_gatherings(director, story);
  return story;
}

}  // namespace troupe

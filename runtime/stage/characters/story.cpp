#include "runtime/stage/characters/story.h"

#include "runtime/base/limits.h"
#include "runtime/program/adoption.h"
#include "runtime/program/supplied_acts.h"

namespace troupe::characters {
namespace {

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
      : whole_(program), timeline_(std::make_shared<const Timeline>(undirected(program))) {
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

void hand_acts_to_gathering(const BehaviourResults& behaviour_results, Program& program) {
  std::vector<SuppliedAct> acts;
  acts.reserve(behaviour_results.acts.size());
  for (const auto& [time, actor, act] : behaviour_results.acts)
    acts.push_back({time, actor, act.to, act.category});
  supply_acts(program, acts);
}

void collect(Director& director, const StoryOptions& options, Story& story) {
  if (options.keeps_trace) std::ranges::move(director.trace(), std::back_inserter(story.trace));
  director.trace().clear();
  for (Failure& failure : std::exchange(director.behaviour_results().failures, {})) {
    if (failure.why.fault == Fault::machine) story.fault = {failure.why};
    const auto is_same_line = [&](const Failure& other) {
      return other.behaviour == failure.behaviour && other.step == failure.step;
    };
    if (std::ranges::none_of(story.failures, is_same_line)) story.failures.push_back(std::move(failure));
  }
}

RuleFault never_at_rest(const Director& director) {
  RuleFault fault{{"the roles have not come to rest after ten minutes; give the scene a duration"}};
  if (const std::optional<Id<roles::Behaviour>> last = director.last_chosen()) fault.behaviours = {*last};
  return fault;
}

}  // namespace

const Characters* characters_of(const Program& program) {
  return program.direction ? program.direction->characters.get() : nullptr;
}

Program without_characters(Program program) {
  if (characters_of(program) == nullptr) return program;
  Direction rest = *program.direction;
  rest.characters.reset();
  program.direction = std::make_shared<const Direction>(std::move(rest));
  return program;
}

Story play_out(const Program& program, const Voices& voices, const StoryOptions& options) {
  const Characters& characters = *program.direction->characters;
  const bool may_grow = characters.is_open_ended && program.duration < longest_open_scene;
  const Time lull = lull_of(characters.book);
  const Time last_alarm = last_alarm_of(characters);
  OfflineVenue venue(program);
  Director director(program, venue, voices, may_grow ? Time::max() : program.duration);
  const Time& busy_until = director.behaviour_results().busy_until;
  Story story;
  const auto goes_on = [&] {
    return venue.now < (may_grow ? std::max({program.duration, busy_until, last_alarm}) + lull
                                 : std::min(program.duration, options.until));
  };
  for (; !story.fault && goes_on(); venue.now += tick) {
    if (options.before_tick) options.before_tick(venue.now, venue, director);
    story.fault = director.step(venue.now);
    collect(director, options, story);
    if (may_grow && busy_until >= longest_open_scene) story.fault = never_at_rest(director);
    if (venue.is_full()) story.fault = {{"the scene is past the limit of 1,000,000 cues"}};
  }
  const Time duration =
      may_grow && busy_until > Time() ? std::max(program.duration, busy_until + lead_out) : program.duration;
  std::erase_if(story.trace, [&](const roles::TraceEntry& entry) { return entry.time > duration; });
  story.profiles = director.changed_profiles(options.saves_into);
  story.program = venue.finish(duration);
  hand_acts_to_gathering(director.behaviour_results(), story.program);
  story.program = without_characters(std::move(story.program));
  return story;
}

}  // namespace troupe::characters

#include "player/preview/retake.h"

#include "compiler/driver/addition.h"
#include "player/preview/gathering_trials.h"
#include "runtime/base/limits.h"
#include "runtime/stage/directors.h"
#include "runtime/stage/story.h"

namespace troupe::preview {
namespace {

constexpr Time after_a_script = std::chrono::milliseconds(500);
constexpr Time for_an_answer = std::chrono::seconds(10);
constexpr Time for_an_encounter = std::chrono::seconds(30);

/// Merges a script with what is under way or, where it cannot be, lets it wait.
TrialOutcome add_tried(const LiveScript& script, Timeline& timeline, Time time, const Compiler& compiler) {
  const std::unique_ptr<const Addition> addition =
      Addition::of(compiler, compiler.voices(), script, stage_at(timeline.program(), time));
  std::optional<std::string> refusal;
  for (const Joining joining : {Joining::merge, Joining::append}) {
    const Entrance entrance{addition->actors(false), joining, addition->is_dialogue(), time};
    Backdrop backdrop = timeline.prepare(entrance);
    const Time origin = backdrop.origin;
    Compilation placed = addition->place(std::move(backdrop));
    if (placed.program) {
      timeline.add(std::move(*placed.program), entrance, origin);
      return {.waits_until = joining == Joining::append ? std::optional(origin) : std::nullopt};
    }
    for (const Diagnostic& each : placed.diagnostics) {
      if (!refusal && info_of(each.code).severity == Severity::error) refusal = each.message;
    }
  }
  return {refusal};
}

/// Applies what the user has tried while characters and gatherings decide, so that they notice and answer.
class TrialApplier {
 public:
  TrialApplier(std::span<const Trial> trials, std::optional<Time> saves_group_at, const Compiler& compiler,
               Retake& result)
      : trials_(trials), saves_group_at_(saves_group_at), compiler_(compiler), result_(result) {
    if (gathering_of(result.program) != nullptr) gathering_.emplace(trials, compiler, result);
    if (characters_of(result.program) != nullptr) result.readings.resize(result.program.actors.size());
  }

  Result<> play() {
    Story story = play_out(result_.program, compiler_.voices(),
                           {.is_live = true,
                            .engine = gathering_ ? &gathering_->engine() : nullptr,
                            .before_tick = std::bind_front(&TrialApplier::apply_due, this)});
    if (story.fault) return story.fault->error;
    gathering_.reset();
    result_.program = std::move(story.program);
    return {};
  }

 private:
  const demeanour::Network& network() const { return characters_of(result_.program)->network; }

  void apply_due(Time now, Venue& venue, SocietyDirector& director) {
    for (; !trials_.empty() && trials_.front().at <= now; trials_ = trials_.subspan(1)) {
      result_.last = {};
      if (const auto* performed = std::get_if<Performed>(&trials_.front().what))
        perform(performed->script, venue);
      if (const auto* adjusted = std::get_if<Adjusted>(&trials_.front().what)) adjust(*adjusted, director);
      director.editor().look(now);
      if (const Result<> applied = gathering_ ? gathering_->apply(trials_.front(), director) : Result<>();
          !applied)
        result_.last.refusal = applied.error().message;
    }
    if (gathering_) gathering_->follow(now, saves_group_at_);
    for (Id<Actor> actor; actor.index < result_.readings.size(); ++actor.index) {
      std::vector<DialReading>& readings = result_.readings[actor.index];
      std::vector<live::Dial> dials = live::dials_of(network(), director.characters()->attitudes_of(actor));
      if (readings.empty() || dials != readings.back().dials) readings.push_back({now, std::move(dials)});
    }
  }

  void perform(LiveScript script, Venue& venue) {
    if (characters_of(result_.program) != nullptr) script.commands = command_texts(network());
    // The directors of dialogue act on the whole scene afterwards.
    script.automatic = false;
    venue.change([&](Timeline& timeline, Time time) {
      result_.last = add_tried(script, timeline, time, compiler_);
      return !result_.last.refusal;
    });
  }

  void adjust(const Adjusted& adjusted, SocietyDirector& director) const {
    for (Id<demeanour::Term> id; director.characters() != nullptr && network().terms.contains(id);
         ++id.index) {
      if (network().terms[id].name == adjusted.dial.name)
        director.characters()->adjust(adjusted.actor, {id, adjusted.dial.value});
    }
  }

  std::span<const Trial> trials_;
  std::optional<Time> saves_group_at_;
  const Compiler& compiler_;
  Retake& result_;
  std::optional<GatheringTrials> gathering_;
};

/// Nobody answers them, so they are laid over the directed program.
void lay_scripts_over(std::span<const Trial> trials, const Compiler& compiler, Retake& result) {
  std::optional<Timeline> timeline;
  for (const auto& [at, what] : trials) {
    result.last = {};
    const auto* performed = std::get_if<Performed>(&what);
    if (performed == nullptr) continue;
    if (!timeline) timeline.emplace(result.program);
    result.last = add_tried(performed->script, *timeline, at, compiler);
  }
  if (!timeline) return;
  result.program.actors = timeline->program().actors;
  result.program.library = timeline->program().library;
  for (const Actor& actor : result.program.actors) {
    for (const Cue& cue : actor.cues) {
      if (cue.arrival.script > 0)
        result.program.duration = std::max(result.program.duration, cue.end + after_a_script);
    }
  }
}

}  // namespace

Result<Retake> retake(Program program, std::span<const Trial> trials, const Compiler& compiler,
                      std::optional<Time> saves_group_at) {
  const bool is_answered = has_deciders(program);
  const Gathering* gathering = gathering_of(program);
  for (const Trial& trial : is_answered ? trials : std::span<const Trial>()) {
    program.duration = std::clamp<Time>(trial.at + (gathering != nullptr ? for_an_encounter : for_an_answer),
                                        program.duration, limits::performance);
  }
  Retake result{.program = std::move(program), .is_endless = gathering != nullptr && !gathering->length};
  Result<> directed =
      is_answered ? TrialApplier(trials, saves_group_at, compiler, result).play() : Result<>();
  if (directed) directed = direct(result.program, compiler.voices());
  if (!directed) return directed.error();
  if (!is_answered) lay_scripts_over(trials, compiler, result);
  return result;
}

}  // namespace troupe::preview

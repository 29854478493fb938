#include "player/preview/retake.h"

#include "compiler/driver/addition.h"
#include "player/preview/user_member.h"
#include "runtime/base/limits.h"
#include "runtime/stage/characters/story.h"
#include "runtime/stage/directors.h"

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

/// Applies what the user has tried while actors with roles or attitudes decide, so that they notice and
/// answer.
class TrialApplier {
 public:
  TrialApplier(const Characters& characters, std::span<const Trial> trials, const Compiler& compiler,
               Retake& result)
      : network_(characters.network), trials_(trials), compiler_(compiler), result_(result) {}

  void apply_due(Time now, characters::Venue& venue, characters::Director& director) {
    for (; !trials_.empty() && trials_.front().at <= now; trials_ = trials_.subspan(1)) {
      result_.last = {};
      if (const auto* performed = std::get_if<Performed>(&trials_.front().what))
        perform(performed->script, venue);
      if (const auto* adjusted = std::get_if<Adjusted>(&trials_.front().what)) adjust(*adjusted, director);
    }
    for (Id<Actor> actor; actor.index < result_.readings.size(); ++actor.index) {
      std::vector<DialReading>& readings = result_.readings[actor.index];
      std::vector<live::Dial> dials = live::dials_of(network_, director.attitudes_of(actor));
      if (readings.empty() || dials != readings.back().dials) readings.push_back({now, std::move(dials)});
    }
  }

 private:
  void perform(LiveScript script, characters::Venue& venue) {
    script.commands = command_texts(network_);
    // The directors of dialogue act on the whole scene afterwards.
    script.automatic = false;
    venue.change([&](Timeline& timeline, Time time) {
      result_.last = add_tried(script, timeline, time, compiler_);
      return !result_.last.refusal;
    });
  }

  void adjust(const Adjusted& adjusted, characters::Director& director) const {
    for (Id<demeanour::Term> id; network_.terms.contains(id); ++id.index) {
      if (network_.terms[id].name == adjusted.dial.name)
        director.adjust(adjusted.actor, {id, adjusted.dial.value});
    }
  }

  const demeanour::Network& network_;
  std::span<const Trial> trials_;
  const Compiler& compiler_;
  Retake& result_;
};

Result<> play_characters(std::span<const Trial> trials, const Compiler& compiler, Retake& result) {
  result.readings.resize(result.program.actors.size());
  TrialApplier applier(*characters::characters_of(result.program), trials, compiler, result);
  characters::Story story =
      characters::play_out(result.program, compiler.voices(),
                           {.before_tick = std::bind_front(&TrialApplier::apply_due, &applier)});
  if (story.fault) return story.fault->error;
  result.program = std::move(story.program);
  return {};
}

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

Result<Retake> retake(Program program, std::span<const Trial> trials, bool has_user,
                      const Compiler& compiler) {
  const bool has_characters = characters::characters_of(program) != nullptr;
  for (const Trial& trial : trials) {
    if (has_characters || !std::holds_alternative<Performed>(trial.what))
      program.duration =
          std::clamp<Time>(trial.at + (gathering_of(program) != nullptr ? for_an_encounter : for_an_answer),
                           program.duration, limits::performance);
  }
  Retake result{std::move(program)};
  if (gathering_of(result.program) != nullptr) {
    if (has_user) result.user = admit_user(result.program);
    brief_gathering(result.program, trials);
    for (const CastMember& part : gathering_of(result.program)->cast) result.members.push_back(part.actor);
  }
  Result<> directed = has_characters ? play_characters(trials, compiler, result) : Result<>();
  if (directed) directed = direct(result.program, compiler.voices());
  if (!directed) return directed.error();
  if (!has_characters) lay_scripts_over(trials, compiler, result);
  return result;
}

}  // namespace troupe::preview

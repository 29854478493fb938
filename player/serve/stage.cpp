#include "player/serve/stage.h"

#include <fmt/core.h>
#include <ranges>

#include "player/serve/hosted_directors.h"
#include "player/serve/hosted_group.h"
#include "player/serve/live_view.h"
#include "runtime/motion/travel.h"
#include "runtime/program/adoption.h"
#include "runtime/program/direction.h"
#include "runtime/program/gathering_cues.h"
#include "runtime/stage/directors.h"
#include "runtime/stage/story.h"

namespace troupe::live {
namespace {

/// Every change goes through all that is waiting, so these keep one client from slowing the others.
constexpr std::size_t most_waiting_cues = 5'000;
constexpr Time farthest_ahead = std::chrono::hours(1);

std::size_t sent_cues(const Program& program) {
  std::size_t count = 0;
  for (const Actor& actor : program.actors)
    count += static_cast<std::size_t>(std::ranges::count_if(
        actor.cues, [](const Cue& cue) { return cue.arrival.script > 0 && !is_of_gathering(cue); }));
  return count;
}

bool ends_too_late(const Program& placed, const Program& before, Time now) {
  for (std::size_t actor = 0; actor < placed.actors.size(); ++actor) {
    for (const Cue& cue : std::span(placed.actors[actor].cues).subspan(before.actors[actor].cues.size())) {
      if (cue.end > now + farthest_ahead) return true;
    }
  }
  return false;
}

Program without_gathering(Program program) {
  if (!program.direction) return program;
  Direction rest = *program.direction;
  rest.gatherings.clear();
  program.direction = std::make_shared<const Direction>(std::move(rest));
  program.society.reset();
  return program;
}

StageFrame first_of(Program opening) {
  return {-1, std::make_shared<const Revision>(Timeline(live_opening_of(std::move(opening))), -1)};
}

}  // namespace

Revision::Revision(Timeline changed, std::int64_t frame)
    : timeline(std::move(changed)), performance(timeline.program()), changed_after(frame) {
  const Program& program = performance.program();
  for (std::size_t index = 0; index < program.actors.size(); ++index) {
    const Actor& actor = program.actors[index];
    const auto halts_feet = [](const Cue& cue) { return cue.interruption && may_travel(cue.action); };
    if (std::ranges::none_of(actor.cues, halts_feet)) continue;
    const TravelPlan plan = plan_travel(actor, program.library, performance.skeleton(index));
    for (std::size_t i = 0; i < actor.cues.size(); ++i) {
      if (halts_feet(actor.cues[i])) halts[actor.cues[i].arrival] = plan.travels[i].stepping.end;
    }
  }
}

Time Revision::end_of(const Cue& cue) const {
  const auto halt = halts.find(cue.arrival);
  return halt != halts.end() ? std::max(cue.end, halt->second) : cue.end;
}

Stage::Stage(Program opening, const Compiler& compiler, std::unique_ptr<LiveGroup> group)
    : compiler_(compiler),
      now_(first_of(group ? without_gathering(opening) : opening)),
      archive_(now_.program()),
      view_(std::make_unique<LiveView>(opening, sounds_, compiler.voices())) {
  const Gathering* gathering = group ? nullptr : gathering_of(opening);
  if (gathering != nullptr)
    group = std::make_unique<LiveGroup>(opening, opening.society->groups[gathering->group], gathering->mode,
                                        compiler);
  LiveGroup* gathered = gathering != nullptr ? group.get() : nullptr;
  if (group) group_ = std::make_unique<HostedGroup>(std::move(group), gathered != nullptr, opening, *this);
  if (gathered == nullptr) opening = without_gathering(std::move(opening));
  if (has_deciders(opening))
    hosted_directors_ = std::make_unique<HostedDirectors>(std::move(opening), *this, gathered);
}

Stage::~Stage() = default;

StageFrame Stage::now() const {
  const std::scoped_lock lock(showing_);
  return now_;
}

void Stage::show_next_frame() {
  const std::scoped_lock lock(showing_);
  ++now_.number;
  for (const std::shared_ptr<FrameReceiver>& each : receivers_) each->show(now_);
  now_.events.acts.reset();
  now_.events.words_wanted.reset();
  now_.events.chat.reset();
}

void Stage::update_directors(Voicing voicing) {
  if (hosted_directors_) hosted_directors_->act(voicing);
  if (group_) group_->keep_up();
}

void Stage::edit_next_events(const std::function<void(FrameEvents&)>& edit) {
  const std::scoped_lock lock(showing_);
  edit(now_.events);
}

void Stage::let_receivers_catch_up() {
  std::unique_lock lock(showing_);
  const std::vector<std::shared_ptr<FrameReceiver>> present = receivers_;
  lock.unlock();
  for (const std::shared_ptr<FrameReceiver>& each : present) each->catch_up();
}

void Stage::admit(const std::shared_ptr<FrameReceiver>& receivers) {
  const std::scoped_lock lock(showing_);
  receivers_.push_back(receivers);
}

void Stage::dismiss(const FrameReceiver& receivers) {
  const std::scoped_lock lock(showing_);
  std::erase_if(receivers_,
                [&](const std::shared_ptr<FrameReceiver>& each) { return each.get() == &receivers; });
}

bool Stage::change(const std::function<bool(Timeline&, Time)>& edit,
                   const std::function<void(const Revision&)>& announce) {
  // The first try holds nobody up, and most that fail do so there. Later ones keep other changes out.
  std::unique_lock turn(changing_, std::defer_lock);
  std::int64_t lead = 0;
  for (bool is_first = true;; is_first = false) {
    const StageFrame seen = now();
    const StageFrame last_kept{std::max(seen.number + lead, seen.revision->changed_after), seen.revision};
    Timeline timeline = seen.revision->timeline;
    const Program ended = timeline.fold(seen.time());
    if (!edit(timeline, last_kept.time())) return false;
    auto revision = std::make_shared<const Revision>(std::move(timeline), last_kept.number);
    if (is_first) turn.lock();
    std::unique_lock lock(showing_);
    if (now_.revision == seen.revision && now_.program().rate.time_of(now_.number) <= last_kept.time()) {
      now_.revision = std::move(revision);
      announce(*now_.revision);
      lock.unlock();
      archive_.add(ended);
      return true;
    }
    // One frame may have come by chance; more say how long the work takes.
    const std::int64_t passed = now_.number - seen.number;
    lead = is_first && passed <= 1 ? 0 : passed + passed / 2 + 1;
  }
}

std::shared_ptr<PendingScript> Stage::register_pending(RequestNumber number, std::set<Id<Actor>> actors) {
  auto script = std::make_shared<PendingScript>(number, std::move(actors));
  const std::scoped_lock lock(expecting_);
  std::erase_if(pending_, [](const std::weak_ptr<PendingScript>& each) { return each.expired(); });
  pending_.push_back(script);
  return script;
}

void Stage::stop_pending(std::span<const Id<Actor>> actors, RequestNumber before) {
  const std::scoped_lock lock(expecting_);
  // The latest first, so that none begins when the one before it gives up.
  for (const std::weak_ptr<PendingScript>& each : pending_ | std::views::reverse) {
    if (const std::shared_ptr<PendingScript> script = each.lock(); script && script->number() < before)
      script->stop(actors);
  }
}

void Stage::cancel_pending() {
  const std::scoped_lock lock(expecting_);
  for (const std::weak_ptr<PendingScript>& each : pending_) {
    if (const std::shared_ptr<PendingScript> script = each.lock()) script->cancel();
  }
}

std::optional<std::vector<Diagnostic>> Stage::perform(LiveScript script, std::optional<Joining> joining,
                                                      const PendingScript& pending, const Acceptance& accept,
                                                      const std::optional<Sequel>& sequel) {
  const std::stop_token cancellation = pending.cancellation();
  if (cancellation.stop_requested()) return std::vector<Diagnostic>();
  script.commands = commands();
  script.files = &sounds_;
  // BML times its walks from where the actor is expected to set off.
  const StageFrame seen = now();
  const Time expected = joining == Joining::replace ? seen.time() : seen.time() + farthest_ahead;
  const StoppableVoices voices(compiler_.voices(), cancellation, SpeechNeed::sound);
  const std::unique_ptr<const Addition> addition =
      Addition::of(compiler_, voices, script, stage_at(seen.program(), expected));
  const Joining chosen = joining.value_or(addition->joining());
  std::vector<Diagnostic> diagnostics;
  const auto refuse = [&](std::string message) {
    diagnostics = {{Code::limit_exceeded, std::move(message), {script.name}}};
    return false;
  };
  Time origin{};
  const auto add = [&](Timeline& timeline, Time time) {
    diagnostics.clear();
    if (cancellation.stop_requested()) return false;
    const Entrance entrance{addition->actors(chosen == Joining::append), chosen, addition->is_dialogue(),
                            time, sequel};
    Backdrop backdrop = timeline.prepare(entrance);
    if (sent_cues(timeline.program()) + addition->cue_count() > most_waiting_cues)
      return refuse("with this script the stage is past the limit of 5,000 waiting cues");
    origin = backdrop.origin;
    Compilation placed = addition->place(std::move(backdrop));
    diagnostics = std::move(placed.diagnostics);
    if (!placed.program) return false;
    if (ends_too_late(*placed.program, timeline.program(), time))
      return refuse("this script ends past the limit of an hour from now");
    timeline.add(std::move(*placed.program), entrance, origin);
    return true;
  };
  std::uint64_t number = 0;
  const auto announce = [&](const Revision& revision) {
    number = revision.timeline.scripts();
    accept(revision, origin, diagnostics);
  };
  if (!change(add, announce)) return diagnostics;
  // A stop that came too early to find the script on the stage has left its mark here.
  if (const std::vector<Id<Actor>> stopped = pending.stopped(); !stopped.empty()) stop(stopped, {{number}});
  if (chosen == Joining::replace) stop_pending(addition->actors(false), pending.number());
  return std::nullopt;
}

std::vector<std::string> Stage::commands() const {
  return hosted_directors_ ? hosted_directors_->commands() : std::vector<std::string>();
}

Compilation Stage::compile_alone(LiveScript script) const {
  script.commands = commands();
  const StageFrame seen = now();
  const Program stage = stage_at(seen.program(), seen.time() + farthest_ahead);
  const EstimatedVoices voices;
  return Addition::of(compiler_, voices, script, stage)
      ->place({.program = stage, .feet_free = std::vector<Time>(stage.actors.size())});
}

std::vector<Diagnostic> Stage::faults_of(LiveScript script) const {
  Compilation compiled = compile_alone(std::move(script));
  return compiled.program ? std::vector<Diagnostic>() : std::move(compiled.diagnostics);
}

Result<> Stage::attend(const dialogue::Attending& attending, const Path& folder) {
  // Only the compiler can load the pose, and the rules by which a listener nods.
  const Compilation loaded =
      compile_alone({(folder / "<attend>").lexically_normal(),
                     fmt::format("<ABML><BodyAnimationTrack><GestureAction><Name>{}</Name></GestureAction></"
                                 "BodyAnimationTrack></ABML>",
                                 attending.state == dialogue::Attention::thinking ? "think" : "attentive"),
                     attending.actor, true});
  if (!loaded.program) return Error{loaded.diagnostics.front().message};
  const Program& rules = *loaded.program;
  const auto show = [&](Timeline& timeline, Time time) {
    Program seen = timeline.program();
    Action pose = rules.actors[attending.actor.index].cues.back().action;
    Adoption(rules.library, seen.library).adopt(pose);
    seen.direction =
        dialogue_part_of(rules.direction ? *rules.direction : Direction(), rules.library, seen.library);
    timeline.amend(dialogue::attention_of(seen, attending, std::get<GestureAction>(pose).gesture, time),
                   seen.library, nullptr, time);
    return true;
  };
  change(show, [](const Revision&) {});
  return {};
}

void Stage::stop(std::span<const Id<Actor>> actors, const std::optional<std::set<std::uint64_t>>& scripts) {
  const auto cut = [&](Timeline& timeline, Time time) {
    timeline.stop(actors, scripts, time);
    return true;
  };
  change(cut, [](const Revision&) {});
}

Result<Program> Stage::whole_run() {
  std::unique_lock turn(changing_);
  const Archive archive = archive_;
  const StageFrame last = now();
  turn.unlock();
  Program unfinished = last.revision->timeline.unfinished();
  unfinished.duration = unfinished.rate.time_of(last.number + 1);
  for (const auto& [cue, halt] : last.revision->halts)
    unfinished.duration = std::max(unfinished.duration, halt);
  return archive.whole(unfinished);
}

}  // namespace troupe::live

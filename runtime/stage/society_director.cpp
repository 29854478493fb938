#include "runtime/stage/society_director.h"

namespace troupe {

const Characters* characters_of(const Program& program) {
  return program.direction ? program.direction->characters.get() : nullptr;
}

const Gathering* gathering_of(const Program& program) {
  return program.direction && !program.direction->gatherings.empty()
             ? program.direction->gatherings.front().get()
             : nullptr;
}

bool has_deciders(const Program& program) {
  return characters_of(program) != nullptr || gathering_of(program) != nullptr;
}

SocietyDirector::SocietyDirector(const Program& opening, Venue& venue, const Voices& voices,
                                 const SocietyOptions& options)
    : editor_(opening, venue), deferred_(opening) {
  editor_.look(Time());
  if (characters_of(opening) != nullptr) characters_.emplace(editor_, trace_, voices, options.end_time);
  for (const auto& gathering : opening.direction->gatherings) {
    social::GroupEngine& engine =
        gatherings_.empty() && options.engine != nullptr
            ? *options.engine
            : engines_.emplace_back(opening.society->groups[gathering->group], opening.society->model,
                                    gathering->mode, opening.seed);
    const bool is_aloud = !options.is_mute && (options.is_live || !gathering->is_aloud_only_live);
    gatherings_.emplace_back(*gathering, engine, editor_, deferred_, trace_, is_aloud ? &voices : nullptr);
  }
}

gatherings::Director* SocietyDirector::gathering_with(Id<Actor> actor) {
  const auto found =
      std::ranges::find_if(gatherings_, [&](const gatherings::Director& each) { return each.has(actor); });
  return found != gatherings_.end() ? &*found : nullptr;
}

void SocietyDirector::hand_over_acts() {
  for (const auto& [from, act] : std::exchange(characters_->behaviour_results().acts, {})) {
    if (gatherings::Director* gathering = gathering_with(from))
      gathering->supply({from, act.to, act.category, std::nullopt, "its role asks for it"});
  }
}

std::optional<characters::RuleFault> SocietyDirector::step(Time now) {
  editor_.look(now);
  deferred_.release(editor_, trace_);
  const std::vector<Stimulus> stimuli = stimuli_.due(editor_);
  std::optional<characters::RuleFault> fault;
  if (characters_) {
    fault = characters_->step(stimuli);
    hand_over_acts();
  }
  for (gatherings::Director& gathering : gatherings_) gathering.step(stimuli);
  for (social::GroupEngine& engine : engines_) {
    while (engine.take_act()) {
    }
  }
  return fault;
}

void SocietyDirector::drive(Id<Actor> actor, bool is_driven) {
  if (characters_) characters_->drive(actor, is_driven);
  editor_.custody(actor).is_driven = is_driven;
}

}  // namespace troupe

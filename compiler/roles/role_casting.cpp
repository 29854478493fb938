#include "compiler/roles/role_casting.h"

#include <fmt/core.h>

#include "compiler/optimiser/linked_script.h"
#include "compiler/roles/steps.h"
#include "compiler/rule_text/amounts.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/speech/formatting.h"
#include "runtime/speech/prompt.h"

namespace troupe::roles {
namespace {

/// Lowers the AML that behaviours play, once for each actor who may play it.
class ScriptShelf {
 public:
  explicit ScriptShelf(Lowering& lowering) : lowering_(lowering) {}

  const std::vector<Move>& moves_of(const DraftStep& step, Id<Actor> actor) {
    const auto [root, is_unread] = roots_.try_emplace(*step.script, nullptr);
    if (auto bytes =
            is_unread ? lowering_.assets.read(*step.script, limits::source_bytes, step.span) : std::nullopt)
      root->second = lowering_.documents.read(*step.script, std::move(*bytes), {"AML", "AFML", "ABML"},
                                              &lowering_.parameters);
    const bool has_target = !step.step.target.empty();
    const auto [moves, is_new] = moves_.try_emplace({*step.script, actor, has_target});
    const std::size_t errors = lowering_.diagnostics.error_count();
    if (is_new && root->second != nullptr) moves->second = lower(*root->second, actor, has_target);
    // The next actor would only get the same messages.
    if (lowering_.diagnostics.error_count() > errors) root->second = nullptr;
    return moves->second;
  }

 private:
  std::vector<Move> lower(const XmlElement& root, Id<Actor> actor, bool has_target) const {
    Lowering alone{static_cast<const FrontEnd&>(lowering_)};
    alone.draft.program = {.actors = lowering_.draft.program.actors,
                           .scenery = lowering_.draft.program.scenery};
    alone.root_folder = root.name_span.file->path().parent_path();
    alone.names = lowering_.names;
    alone.commands = lowering_.commands;
    if (has_target)
      alone.names[std::string(step_target)] = {Vector3::Zero(), std::nullopt, std::string(step_target)};
    lower_script(root, actor, actor, alone);
    std::vector<std::uint32_t> counts(alone.draft.program.actors.size());
    std::vector<CueId> ids;
    std::map<CueId, Id<Move>> places;
    for (const DraftCue& cue : alone.draft.cues) {
      places[{cue.actor, counts[cue.actor]}] = {static_cast<std::uint32_t>(ids.size())};
      ids.push_back({cue.actor, counts[cue.actor]++});
    }
    alone.draft.program.library = lowering_.assets.library();
    const LinkedScript linked = link(std::move(alone.draft), lowering_.diagnostics);
    std::vector<Move> moves;
    for (const CueId id : ids) {
      const Cue& cue = linked.cue(id);
      const Constraint& when = linked.script.constraints[id.actor][id.cue];
      Move& move = moves.emplace_back(Move{cue.action, fmt::format("roles script {}", cue.track_number),
                                           cue.priority * role_priority, cue.mask, when.own});
      if (when.after) move.after = places.at(*when.after);
      move.after_point = when.after_point;
      move.offset = to_seconds(std::clamp(when.offset, -limits::performance, limits::performance));
      if (when.cut_at != Time::max()) move.cut_at = when.cut_at;
      if (id.actor != actor.index) move.actor = {id.actor};
    }
    return moves;
  }

  Lowering& lowering_;
  std::map<Path, const XmlElement*> roots_;
  std::map<std::tuple<Path, Id<Actor>, bool>, std::vector<Move>> moves_;
};

void check_speakable(const DraftStep& line, const std::set<std::string>& voices, const Lowering& lowering) {
  std::string text = line.step.words[0];
  const bool has_commands = !demeanour::take_commands(text, lowering.commands).empty();
  for (const std::string& voice : voices) {
    SpeechRequest request = lowering.performer().speaker.request_for(text, voice);
    read_formatting(request);
    const Result<Utterance> spoken = EstimatedVoices().speak(request);
    if (spoken || voice.empty() || !has_words(text, voice, has_commands)) continue;
    lowering.diagnostics.report(Code::unspeakable_text, line.span, spoken.error().message);
    return;
  }
}

void check_things(const RoleDraft& draft, const std::vector<std::vector<const Character*>>& players,
                  Lowering& lowering) {
  std::vector<std::string> known;
  known.reserve(lowering.names.size());
  for (const auto& [name, target] : lowering.names) known.push_back(lower_case(name));
  std::ranges::sort(known);
  std::set<std::pair<const SourceFile*, std::size_t>> checked;
  for (std::size_t role = 0; role < players.size(); ++role) {
    for (const XmlValue& thing : players[role].empty() ? std::span<const XmlValue>() : draft.things[role]) {
      if (!checked.emplace(thing.span.file, thing.span.begin).second || lowering.diagnostics.is_full() ||
          std::ranges::binary_search(known, thing.text))
        continue;
      lowering.unknown_names.report(Code::unknown_target, thing,
                                    fmt::format("there is no actor, prop or place '{}'", excerpt(thing.text)),
                                    known, lowering.diagnostics);
    }
  }
  std::set<std::string> warned = {std::string(oneself)};
  for (const XmlValue& variable : draft.variables) {
    const std::string lower = lower_case(variable.text);
    const auto is_it = [&](const Actor& actor) { return lower_case(actor.id) == lower; };
    if (std::ranges::none_of(lowering.draft.program.actors, is_it) || !warned.insert(variable.text).second)
      continue;
    lowering.diagnostics
        .report(Code::unlikely_value, variable.span,
                fmt::format("with its capital, '{}' stands for anyone, and not for the actor of that name",
                            variable.text))
        .fix(variable.span, lower, false);
  }
}

}  // namespace

Personality personality_of(const XmlElement& actor, RoleDraft& draft, Diagnostics& diagnostics) {
  Personality personality;
  for (const auto& [name, weight] : rule_text::weighted_names(actor.value("roles"), 0.01, 100, diagnostics)) {
    if (const auto role = draft.roles.use(name)) personality.roles.push_back({{*role}, weight});
  }
  for (const auto& [name, weight] : rule_text::weighted_names(actor.value("values"), 0, 1, diagnostics)) {
    if (draft.values.use(name)) personality.values.push_back({name.text, weight});
  }
  return personality;
}

std::vector<std::vector<Span>> cast_roles(RoleDraft& draft, Characters& characters, Lowering& lowering) {
  std::vector<std::vector<const Character*>> players(draft.book.roles.size());
  for (const Character& character : characters.cast) {
    std::set<Id<Role>> played;
    for (const WeightedRole& each : character.personality.roles) {
      for (const Ancestor& ancestor : lineage_of(draft.book, each.role)) played.insert(ancestor.role);
    }
    for (const Id<Role> role : played) players[role.index].push_back(&character);
  }
  check_things(draft, players, lowering);
  ScriptShelf shelf(lowering);
  std::vector<std::vector<Span>> spans(draft.deeds.size());
  characters.deeds.resize(draft.deeds.size());
  for (Id<Behaviour> id; draft.book.behaviours.contains(id); ++id.index) {
    Behaviour& behaviour = draft.book.behaviours[id];
    const std::vector<const Character*>& cast = players[behaviour.role.index];
    std::set<std::string> voices;
    for (const Character* character : cast) voices.insert(character->voice);
    std::vector<RoleStep>& steps = characters.deeds[id.index];
    for (const DraftStep& each : cast.empty() ? std::span<const DraftStep>() : draft.deeds[id.index]) {
      if (each.step.kind == StepKind::say) check_speakable(each, voices, lowering);
      for (std::size_t i = 0; i < (each.script ? cast.size() : 1); ++i) {
        RoleStep& step = steps.emplace_back(each.step);
        if (!each.script) continue;
        step.only_for = cast[i]->actor;
        step.is_simultaneous |= i > 0;
        step.moves = shelf.moves_of(each, cast[i]->actor);
        behaviour.needs = std::max(behaviour.needs, reach_of(step));
      }
      spans[id.index].resize(steps.size(), each.span);
    }
  }
  characters.book = draft.book;
  return spans;
}

}  // namespace troupe::roles

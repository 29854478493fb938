#include "compiler/scene/character_lowering.h"

#include <fmt/core.h>

#include "compiler/aml/voice_lowering.h"
#include "compiler/roles/role_casting.h"
#include "compiler/scene/gathering_lowering.h"
#include "runtime/base/text.h"
#include "runtime/base/time_text.h"
#include "runtime/stage/story.h"

namespace troupe {
namespace {

/// Where each behaviour and each of its steps is written.
struct RuleSpans {
  std::shared_ptr<const rule_text::RuleFiles> files;
  Span scene;
  std::vector<Span> behaviours;
  std::vector<std::vector<Span>> steps;
  UnknownNames names;
};

void rehearse(Program program, const RuleSpans& spans, const FrontEnd& front_end) {
  Diagnostics& diagnostics = front_end.diagnostics;
  program.seed = front_end.options.seed.value_or(0);
  const Story story = play_out(program, front_end.voices, {.until = longest_open_scene});
  for (const std::string& message : story.unperformed)
    diagnostics.report(Code::failed_action, spans.scene, message);
  for (const characters::Failure& failure : story.failures) {
    if (failure.why.fault == Fault::machine) continue;
    spans.names.note_declarations(diagnostics.report(
        Code::failed_action, spans.steps[failure.behaviour.index][failure.step],
        fmt::format("'{}' cannot do this at {}: {}", program.actors[failure.actor.index].id,
                    format_time(failure.time), failure.why.message)));
  }
  if (!story.fault) return;
  const std::vector<Id<roles::Behaviour>>& culprits = story.fault->behaviours;
  Diagnostic& diagnostic = diagnostics.report(
      story.fault->error.fault == Fault::machine ? Code::speech_failed : Code::rule_loop,
      culprits.empty() ? spans.scene : spans.behaviours[culprits.front().index], story.fault->error.message);
  for (const Id<roles::Behaviour> other : culprits | std::views::drop(1) | std::views::take(5))
    diagnostic.note(spans.behaviours[other.index], "this is one of them");
}

/// A profile may be for people and roles of other scenes, so only what seems a slip is reported.
void warn_of_slips(std::span<const XmlValue> names, const std::vector<std::string>& known,
                   Diagnostics& diagnostics) {
  for (const XmlValue& name : names) {
    const auto meant =
        std::ranges::count(known, name.text) == 0 ? nearest_name(name.text, known) : std::nullopt;
    if (!meant) continue;
    diagnostics.report(Code::unlikely_value, name.span, fmt::format("this scene has no '{}'", name.text))
        .offer(name.span, name.text, *meant, false);
  }
}

void cast_characters(const XmlElement& scene, bool has_network, roles::RoleDraft& roles,
                     demeanour::NetworkDraft& network, Characters& characters, Lowering& lowering) {
  std::vector<std::string> ids;
  for (const XmlElement& actor : scene.children_named("Actor")) {
    Character character{{static_cast<std::uint32_t>(ids.size())}};
    ids.push_back(lower_case(actor.text_or("id")));
    character.personality = roles::personality_of(actor, roles, lowering.diagnostics);
    if (has_network) character.profile = profile_of(actor, network, lowering.diagnostics);
    if (character.personality.roles.empty() && !character.profile) continue;
    lowering.actor = character.actor;
    if (!character.personality.roles.empty())
      character.voice = speaking_voice_of({.name_span = actor.name_span}, lowering);
    characters.cast.push_back(std::move(character));
  }
  std::erase_if(network.people, [&](const XmlValue& name) { return lowering.unknown_names.repeats(name); });
  warn_of_slips(network.people, ids, lowering.diagnostics);
  std::erase_if(ids, [&](const std::string& id) { return network.profiles.contains(id); });
  warn_of_slips(network.profile_names, ids, lowering.diagnostics);
  warn_of_slips(network.roles, roles.roles.all(), lowering.diagnostics);
}

/// False where an attribute needs a kind of file that is not imported.
bool has_imports_for(const XmlElement& scene, const Imports& imports, Diagnostics& diagnostics) {
  const auto lacks = [&](const XmlElement& element, const char* attribute, const rule_text::RuleFiles& files,
                         const char* example) {
    const XmlValue* value = element.value(attribute);
    if (value == nullptr || files.is_used() || value->text == "none") return false;
    if (imports.is_whole) {
      diagnostics
          .report(Code::missing_element, value->span,
                  fmt::format("no {} file is imported", extension_of(example)))
          .hint(fmt::format(R"(add <Import file="{}"/>)", example));
    }
    return true;
  };
  const auto lacks_any = [&](const XmlElement& actor) {
    return lacks(actor, "roles", *imports.roles, "mine.roles") ||
           lacks(actor, "values", *imports.roles, "mine.roles") ||
           lacks(actor, "demeanour", *imports.networks, "attitudes.demeanour");
  };
  return !lacks(scene, "situation", *imports.networks, "attitudes.demeanour") &&
         std::ranges::none_of(scene.children_named("Actor"), lacks_any);
}

void cast_deciders(const XmlElement& scene, const Imports& imports, demeanour::NetworkDraft& network,
                   Direction& direction, RuleSpans& spans, Lowering& lowering) {
  roles::RoleDraft roles = roles::lower_roles(*imports.roles, lowering);
  Characters characters{
      .network = network.network, .signals = network.signals, .is_open_ended = !lowering.draft.duration};
  if (const XmlValue* time = scene.value("time_of_day"))
    characters.time_of_day = rule_text::time_of_day_in(*time, lowering.diagnostics);
  if (const XmlValue* situation = scene.value("situation")) {
    characters.situation = lower_case(situation->text);
    network.situation_names.use({characters.situation, situation->span});
  }
  cast_characters(scene, imports.networks->is_used(), roles, network, characters, lowering);
  spans.behaviours = roles.behaviour_spans;
  spans.steps = cast_roles(roles, characters, lowering);
  for (std::size_t i = 0; i < characters.deeds.size() && characters.phrases.empty(); ++i) {
    const auto act = std::ranges::find(characters.deeds[i], StepKind::act, &RoleStep::kind);
    if (act == characters.deeds[i].end()) continue;
    characters.phrases =
        phrases_for(scene, spans.steps[i][static_cast<std::size_t>(act - characters.deeds[i].begin())],
                    imports, lowering);
    break;
  }
  if (characters.cast.empty()) return;
  direction.characters = std::make_shared<const Characters>(std::move(characters));
}

/// Only roles, and written travel among people who move by themselves, can fail as the scene is played.
bool may_go_wrong(const Program& program) {
  if (const Characters* characters = characters_of(program);
      characters != nullptr && characters->book.behaviours.size() > 0)
    return true;
  return std::ranges::any_of(DeferredCues(program).pending(),
                             [](const DeferredCues::Pending& each) { return is_travel(each.cue->action); });
}

}  // namespace

demeanour::NetworkDraft lower_scene_network(const Imports& imports, Lowering& lowering) {
  demeanour::NetworkDraft draft = demeanour::lower_network(*imports.networks, false, lowering);
  lowering.commands = command_texts(draft.network);
  return draft;
}

void lower_characters(const XmlElement& scene, const Imports& imports, demeanour::NetworkDraft& network,
                      Direction& direction, Lowering& lowering) {
  RuleSpans spans{imports.roles, scene.name_span};
  if (has_imports_for(scene, imports, lowering.diagnostics) &&
      (imports.roles->is_used() || imports.networks->is_used()))
    cast_deciders(scene, imports, network, direction, spans, lowering);
  spans.names = lowering.unknown_names;
  lowering.draft.reviews.emplace_back(
      [spans = std::move(spans), front_end = static_cast<const FrontEnd&>(lowering)](const Program& program) {
        if (front_end.diagnostics.error_count() == 0 && may_go_wrong(program))
          rehearse(program, spans, front_end);
      });
}

bool is_rule_file(const Path& path) {
  return extension_of(path) == roles::language.extension ||
         extension_of(path) == demeanour::language.extension;
}

Draft draft_of_rule_file(const Path& path, std::string bytes, const FrontEnd& front_end) {
  const bool has_roles = extension_of(path) == roles::language.extension;
  rule_text::RuleFiles files(has_roles ? roles::language : demeanour::language);
  files.add(path, std::move(bytes), front_end);
  Lowering lowering{front_end};
  has_roles ? void(roles::lower_roles(files, lowering))
            : void(demeanour::lower_network(files, true, front_end));
  Draft draft{.duration = std::chrono::seconds(3)};
  draft.program.name = path.stem();
  draft.program.actors.push_back({.appearance = *appearance_from({})});
  return draft;
}

}  // namespace troupe

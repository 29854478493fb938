#include "compiler/scene/scene_lowering.h"

#include "compiler/aml/mood_lowering.h"
#include "compiler/aml/unused_names.h"
#include "compiler/bml/bml_lowering.h"
#include "compiler/scene/casting.h"
#include "compiler/scene/character_lowering.h"
#include "compiler/scene/dialogue_lowering.h"
#include "compiler/scene/direction_lowering.h"
#include "compiler/scene/directions.h"
#include "compiler/scene/finishing_lowering.h"
#include "compiler/scene/gathering_lowering.h"
#include "compiler/scene/member_placing.h"
#include "compiler/scene/narration.h"
#include "compiler/scene/placing.h"
#include "compiler/scene/scenery_lowering.h"
#include "compiler/scene/shot_lowering.h"
#include "compiler/scene/spelling_out.h"
#include "compiler/scene/start_checks.h"
#include "runtime/base/limits.h"
#include "runtime/program/scenery.h"

namespace troupe {
namespace {

/// The actor whom one side of an inline script is for: the one named for it, or else for the other side.
std::optional<Id<Actor>> owner_of(const XmlElement& aml, const char* own, const char* other,
                                  Lowering& lowering) {
  const XmlValue* name = aml.value(own) != nullptr ? aml.value(own) : aml.value(other);
  return lowering.choose_actor(name, aml) ? std::optional(lowering.actor) : std::nullopt;
}

/// A script that was written to stand alone keeps its own `<Figure>` and ids, which the scene overrides.
void lower_script_file(const XmlElement& script, Lowering& lowering) {
  const XmlValue* name = script.value("file");
  const std::optional<Id<Actor>> actor =
      script.value("actor") != nullptr ? lowering.find_actor(*script.value("actor")) : std::nullopt;
  const std::optional<Path> path =
      name != nullptr ? lowering.assets.find(*name, lowering.search_path(script)) : std::nullopt;
  std::optional<std::string> bytes =
      path ? lowering.assets.read(*path, limits::source_bytes, name->span) : std::nullopt;
  lowering.draft.lacks_a_file |= !bytes || !actor;
  if (bytes && is_bml(*bytes)) {
    lowering.actor = actor.value_or(Id<Actor>());
    if (actor) add_bml(*path, std::move(*bytes), BmlCasting::present_actor, lowering);
    return;
  }
  const XmlElement* root =
      bytes ? lowering.documents.read(*path, std::move(*bytes), {"AML", "AFML", "ABML"}, &lowering.parameters)
            : nullptr;
  lowering.draft.lacks_a_file |= root == nullptr;
  if (root != nullptr && actor) lower_script(*root, *actor, *actor, lowering);
}

}  // namespace

void name_places(Lowering& lowering) {
  if (!lowering.draft.program.scenery) return;
  for (const Place& place : lowering.draft.program.scenery->places)
    lowering.names.emplace(place.name, Target{place.sight, std::nullopt, place.name});
}

void lower_inline_script(const XmlElement& aml, Lowering& lowering) {
  const std::optional<Id<Actor>> body = owner_of(aml, "body_id", "face_id", lowering);
  const bool differ =
      aml.text_or("face_id", aml.text_or("body_id")) != aml.text_or("body_id", aml.text_or("face_id"));
  const std::optional<Id<Actor>> face = differ ? owner_of(aml, "face_id", "body_id", lowering) : body;
  if (const XmlElement* figure = aml.child("Figure")) {
    lowering.diagnostics.report(Code::conflicting_values, figure->name_span,
                                "in a scene, an actor's looks are attributes of its <Actor>, not a <Figure>");
  }
  if (body && face) lower_script(aml, *face, *body, lowering);
}

std::optional<Draft> lower_scene(const XmlElement& root, const FrontEnd& front_end) {
  return lower_scene(root, read_imports(root, front_end), front_end);
}

std::optional<Draft> lower_scene(const XmlElement& written, const Imports& imports,
                                 const FrontEnd& front_end) {
  Lowering lowering{front_end};
  const AgentCast cast = cast_agents(written, imports, front_end.diagnostics);
  const CastVoices voices = voices_in(imports.casts, written.text_or("lang"), front_end.options.voices);
  const std::shared_ptr<const XmlElement> in_full = spelt_out(*cast.scene, voices, front_end.diagnostics);
  const XmlElement& root = in_full ? *in_full : *cast.scene;
  // The other reviews refer to their elements.
  lowering.draft.reviews.emplace_back([kept = cast.copy, in_full](const Program&) {});
  lowering.draft.program.society = imports.society;
  const Path& path = root.name_span.file->path();
  lowering.root_folder = path.parent_path();
  Draft& draft = lowering.draft;
  draft.program.name = root.text_or("name", path.stem().string());
  if (const XmlValue* duration = root.value("duration")) {
    draft.duration = duration->time();
    draft.duration_span = duration->span;
    if (duration->time() > limits::performance)
      lowering.diagnostics.report(Code::limit_exceeded, duration->span,
                                  "the scene is past the limit of 24 hours");
  }
  const bool needs_cast = root.child("Actor") != nullptr || !is_narrated(root);
  if (needs_cast && !cast_actors(root, imports.casts, lowering)) return std::nullopt;
  lower_scenery(root, lowering);
  name_places(lowering);
  Direction direction{.styles = read_styles(cast, imports, lowering)};
  const std::size_t errors = lowering.diagnostics.error_count();
  settle_presence(root, lowering);
  place_actors(root, direction, lowering);
  place_members(cast, lowering);
  if (lowering.diagnostics.error_count() == errors) check_starts(root, lowering);
  cast_narrator(root, voices, lowering);
  lower_opening_moods(root, lowering);
  demeanour::NetworkDraft network = lower_scene_network(imports, lowering);
  for (const XmlElement& child : root.children) {
    if (child.name == "AML") lower_inline_script(child, lowering);
    if (child.name == "Script") lower_script_file(child, lowering);
    lowering.root_folder = path.parent_path();
  }
  lower_dialogue(root, lowering);
  choose_first_hands(lowering);
  lower_shots(root, lowering);
  lower_finishing(root, lowering);
  lower_gathering(cast, imports, direction, lowering);
  lower_characters(root, imports, network, direction, lowering);
  lower_direction(root, std::move(direction), lowering);
  review_unused_names(root, lowering);
  const XmlValue* fps = root.value("fps");
  draft.program.rate = fps != nullptr ? FrameRate(fps->number()) : lowering.rate.value_or(FrameRate());
  return std::move(draft);
}

}  // namespace troupe

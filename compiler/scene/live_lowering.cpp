#include "compiler/scene/live_lowering.h"

#include "compiler/bml/bml_lowering.h"
#include "compiler/scene/dialogue_lowering.h"
#include "compiler/scene/direction_lowering.h"
#include "compiler/scene/scene_lowering.h"
#include "runtime/base/text.h"
#include "runtime/program/cast.h"

namespace troupe {

std::optional<LiveDraft> lower_live_script(const LiveScript& script, Program stage,
                                           const FrontEnd& front_end) {
  Lowering lowering{front_end};
  lowering.root_folder = script.name.parent_path();
  lowering.commands = script.commands;
  lowering.actor = script.actor.value_or(Id<Actor>());
  lowering.assets.library().avatars = stage.library.avatars;
  for (const Id<Actor> id : cast_of(stage))
    lowering.names.emplace(stage.actors[id.index].id, Target{Vector3::Zero(), id, stage.actors[id.index].id});
  lowering.draft.program = std::move(stage);
  name_places(lowering);
  for (Id<Actor> id; id.index < lowering.draft.program.actors.size(); ++id.index) {
    const Actor& actor = lowering.draft.program.actors[id.index];
    const auto comings = std::ranges::count_if(
        actor.cues, [](const Cue& cue) { return std::holds_alternative<PresenceAction>(cue.action); });
    if (actor.is_present != (comings % 2 == 0)) lowering.absent.insert(id);
  }

  LiveDraft live;
  const bool is_block = is_bml(script.text);
  const XmlElement* root =
      is_block ? add_bml(script.name, script.text,
                         script.actor ? BmlCasting::present_actor : BmlCasting::by_character_id, lowering)
               : lowering.documents.read(script.name, script.text, {"AML", "AFML", "ABML", "Dialogue"},
                                         &lowering.parameters);
  if (root == nullptr) return std::nullopt;
  live.is_dialogue = root->name == "Dialogue";
  if (script.actor && !live.is_dialogue &&
      !lowering.find_actor({lowering.draft.program.actors[script.actor->index].id, root->name_span}))
    return std::nullopt;
  if (is_block) {
    live.joining =
        find_name(joining_names, lower_case(root->text_or("composition"))).value_or(Joining::merge);
  } else if (live.is_dialogue) {
    lower_live_dialogue(*root, lowering);
  } else if (script.actor) {
    lower_script(*root, *script.actor, *script.actor, lowering);
  } else {
    lower_inline_script(*root, lowering);
  }
  if (script.automatic.value_or(live.is_dialogue)) lower_direction(*root, {}, lowering);
  live.actor = lowering.actor;
  live.draft = std::move(lowering.draft);
  return live;
}

}  // namespace troupe

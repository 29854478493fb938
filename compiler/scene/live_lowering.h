#pragma once

#include "compiler/aml/aml_lowering.h"
#include "runtime/stage/timeline.h"

namespace troupe {

/// AML, BML or a `<Dialogue>`, for a stage that is already playing.
struct LiveScript {
  Path name;  ///< Its files are sought beside this.
  std::string text;
  std::optional<Id<Actor>> actor;  ///< In place of the one that AML or BML names.
  std::optional<bool> automatic;   ///< Whether the directors act on its speech; by default, only on dialogue.
  std::map<std::string, std::string> values;  ///< Of `${name}`.
  std::vector<std::string> commands;          ///< Of the stage's Demeanour network.
  const FileSystem* files = nullptr;          ///< In place of the compiler's.
};

struct LiveDraft {
  Draft draft;
  Joining joining = Joining::append;  ///< What the script itself asks for.
  bool is_dialogue = false;
  Id<Actor> actor;  ///< Whom it is for, unless it is a dialogue.
};

/// `stage` has the cast and the scenery, and no cues. The draft's library is still with the assets.
std::optional<LiveDraft> lower_live_script(const LiveScript& script, Program stage,
                                           const FrontEnd& front_end);

}  // namespace troupe

#pragma once

#include "runtime/stage/timeline_editor.h"

namespace troupe::characters {

/// What one action line of a behaviour is about, once its variables stand for something.
struct Particulars {
  Id<Actor> actor;
  std::optional<Target> target;
  std::vector<std::string> names;  ///< In lower case: the prop and what it is put on, or the way in or out.
};

/// The action as it is then done, after all that it needs first. An error says why it cannot be.
Result<std::vector<Action>> settled(const Action& action, const Particulars& about,
                                    const TimelineEditor& editor);

}  // namespace troupe::characters

#pragma once

#include <memory>

#include "player/serve/dial.h"
#include "player/simulation/group_snapshot.h"
#include "runtime/stage/gatherings/talk.h"

namespace troupe::live {

/// An act with its parties' names. They are members of a group with no bodies, or actors of a gathering.
struct NamedAct {
  std::string by;
  std::optional<std::string> to;  ///< None stands for the whole group.
  social::Act act;
};

/// Adds to a list of what has come since the frame before.
template <class T>
void add_events(std::shared_ptr<const std::vector<T>>& list, std::vector<T> more) {
  if (more.empty()) return;
  if (list) more.insert(more.begin(), list->begin(), list->end());
  list = std::make_shared<const std::vector<T>>(std::move(more));
}

/// What a frame brings besides poses. Each part may be null, and is replaced when it changes.
struct FrameEvents {
  std::shared_ptr<const std::vector<NamedAct>> acts;  ///< Those that ended since the frame before.
  std::shared_ptr<const std::vector<gatherings::WordsWanted>> words_wanted;  ///< Likewise.
  std::shared_ptr<const std::vector<std::string>> chat;  ///< Likewise: what users have typed.
  std::shared_ptr<const GroupSnapshot> group;
  std::shared_ptr<const Dials> dials;
  std::optional<Time> gathering_ends;
};

}  // namespace troupe::live

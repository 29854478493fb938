#pragma once

#include <map>

#include "runtime/base/interval_index.h"
#include "runtime/motion/layer.h"
#include "runtime/program/library.h"

namespace troupe {

/// Fits gestures to one body. Each key is solved once, however often it is used.
class Gesturing {
 public:
  Gesturing(const Library& library, const Skeleton& skeleton) : library_(library), skeleton_(skeleton) {}

  /// Adds a gesture or a posture. A lasting posture gives way during `replaced`.
  void add(const Cue& cue, const Interval& replaced, Layers& layers);

 private:
  using SolvedKey = std::shared_ptr<const BodyPose>;

  SolvedKey solved(const KeyPose& key, const GestureAction& action);

  const Library& library_;
  const Skeleton& skeleton_;
  std::map<std::tuple<const KeyPose*, Hands, float, float>, SolvedKey> solved_;
};

}  // namespace troupe

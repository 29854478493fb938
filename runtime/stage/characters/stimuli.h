#pragma once

#include "runtime/stage/characters/timeline_editor.h"

namespace troupe::characters {

/// A moment of a cue that others may notice.
struct Stimulus {
  enum class Kind : std::uint8_t { begins_to_speak, command, has_spoken, gesture, touch };

  Kind kind;
  Time time{};
  Id<Actor> actor;
  Arrival cue;
  std::string what;           ///< The command, the words, or the name of the gesture or the touch.
  std::vector<Id<Actor>> to;  ///< With none, it is for everyone.
  std::string act;
};

/// Gives each stimulus once, as its time comes.
class StimulusWatch {
 public:
  std::vector<Stimulus> due(const TimelineEditor& editor);

 private:
  std::shared_ptr<const Timeline> timeline_;
  std::vector<Stimulus> coming_;  ///< The latest first.
  Time given_until_ = Time::min();
};

}  // namespace troupe::characters

#pragma once

#include "runtime/stage/timeline_editor.h"

namespace troupe {

/// A moment of a cue that others may notice.
struct Stimulus {
  enum class Kind : std::uint8_t { begins_to_speak, command, has_spoken, gesture, touch };

  Kind kind;
  Time time{};
  Id<Actor> actor;
  Arrival cue;
  std::string what;                     ///< The command, the words, or the name of the gesture or the touch.
  std::vector<Id<Actor>> to;            ///< With none, it is for everyone.
  std::optional<social::Category> act;  ///< Of a line that has ended, or of a touch.
  bool is_stated = false;               ///< The act was named, and not inferred.
  bool is_of_gathering = false;
  Time began{};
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

}  // namespace troupe

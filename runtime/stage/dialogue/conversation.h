#pragma once

#include "runtime/base/interval_index.h"
#include "runtime/motion/affect.h"
#include "runtime/stage/dialogue/rulebook.h"

namespace troupe::dialogue {

/// An expression that the author gave a speaker.
struct ShownEmotion {
  Interval span;
  std::string name;
  const Affect* affect = nullptr;
};

/// One speech, as the directors see it.
struct Line {
  std::size_t speaker = 0;
  Interval span;
  std::vector<std::size_t> addressees;  ///< With none, it is said to the camera.
  bool is_to_camera = false;            ///< The author says so.
  bool is_off_screen = false;           ///< The speaker is not present, and is only heard.
  std::string language;
  std::string act;  ///< In lower case.
  std::vector<Word> words;
  std::vector<ShownEmotion> emotions;

  bool addresses(std::size_t actor) const { return std::ranges::find(addressees, actor) != addressees.end(); }
};

/// Who says what to whom, and where everyone is. It holds only what the author wrote.
struct Conversation {
  explicit Conversation(const Program& scheduled);

  /// Whether the actor is present, and is a line's addressee or near enough to follow it.
  bool hears(std::size_t actor, const Line& line) const;

  /// Radians to the actor's left of straight ahead. With no `other`, of the camera.
  float bearing(std::size_t actor, std::optional<std::size_t> other, Time time) const;

  /// The rule by which a line's emotion is heard; null where there is none.
  const DialogueRule* rule_for_hearing(const Line& line, const ShownEmotion& emotion) const;

  /// Whether the actor is there at any time of a span.
  bool is_present(std::size_t actor, const Interval& span) const;

  const Program& program;
  Rulebook rules;
  std::vector<Presence> cast;
  std::vector<Line> lines;  ///< By start. Nobody on the stage hears a narrator, so those are left out.
  int first_free_track = 0;
};

}  // namespace troupe::dialogue

#pragma once

#include "runtime/motion/affect.h"
#include "runtime/stage/cue_writer.h"
#include "runtime/stage/dialogue/commitments.h"
#include "runtime/stage/dialogue/conversation.h"
#include "runtime/stage/dice.h"

namespace troupe::dialogue {

/// The tracks of automatic cues. Each is also the name of its director.
enum class Channel : std::uint8_t { hands, head, face, stance, gaze, following, feeling };
inline constexpr EnumNames<Channel, 7> channel_names = {
    {"hands", "head", "face", "stance", "gaze", "following", "feeling"}};

/// One actor's part in a conversation, which the directors add to.
struct Participant {
  Participant(const Conversation& conversation, std::size_t place);

  RandomStream stream(std::string_view purpose) const { return {talk.program.seed, actor.id, purpose}; }
  float dial(Automatic kind) const { return actor.manner.dials[kind]; }
  social::Style style() const;

  CueWriter writer(Channel channel) const;

  /// A cue whose `point` falls at `time`, kept off the joints that the author is using. It is not yet added.
  Cue cue_for(Channel channel, Action action, Point point, Time time, std::string rule) const;

  /// Whether the author leaves free all that a gesture's cue would move.
  bool may_make(const Cue& cue) const;

  /// Adds a gesture that has no hands, unless the head is taken.
  void move_head(const RuleMove& move, Time stroke, Dice& dice, std::string rule);

  /// Adds a face that is at its height through `span`, as far as the author's own faces leave room.
  void show_face(Id<Expression> face, float intensity, const Interval& span, Time onset,
                 const std::string& rule);

  /// Makes the faces that have been added so far a part of what the actor feels.
  void take_in_faces();

  Feeling feeling_at(Time time) const { return affect_.at(time); }

  /// Whether a face is a warm one, and the actor then feels cold.
  bool goes_against_feeling(Id<Expression> face, Time time) const;

  /// The rule of that kind for what the actor feels; null where there is none, or the feeling is faint.
  const DialogueRule* rule_for(Occasion occasion, const Feeling& feeling) const;

  const Conversation& talk;
  std::size_t index;
  const Actor& actor;
  Commitments authored;
  Spans speaking;
  Spans head_moving;
  std::string language;  ///< Of the actor's first line.
  std::vector<Cue> cues;

 private:
  std::unique_ptr<Actor> felt_;  ///< With only the cues that `affect_` refers to.
  AffectTrack affect_;
};

/// Lets a cue that starts before those ahead of it have ended take over from them.
class Relay {
 public:
  void pass_to(Cue& cue);

 private:
  Time covered_ = Time::min();
  double priority_ = 0;
};

bool uses_hands(const Gesture& gesture);

/// Chooses among a rule's moves by their weights and the actor's own likings, and avoids the latest ones.
class Chooser {
 public:
  Chooser(const Participant& participant, std::string_view purpose);

  /// Null where the rule has none that suits. `aim` is where the addressee stands; `any` rules aimed ones
  /// out.
  const RuleMove* gesture(const DialogueRule& rule, MoveAim aim = MoveAim::any);
  const RuleMove* face(const DialogueRule& rule);

  /// The last gesture that was chosen could not be made, so it does not count as a recent one.
  void take_back() { latest_ = std::exchange(earlier_, {}); }

 private:
  const Participant& participant_;
  Dice dice_;
  std::array<std::optional<Id<Gesture>>, 2> latest_;
  std::array<std::optional<Id<Gesture>>, 2> earlier_;
};

}  // namespace troupe::dialogue

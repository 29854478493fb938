#pragma once

#include "runtime/social/groups/engine.h"
#include "runtime/stage/gatherings/doorway.h"
#include "runtime/stage/gatherings/pastimes.h"
#include "runtime/stage/gatherings/talk.h"

namespace troupe::gatherings {

/// The parts of a gathering's director that work on the floor.
struct Crew {
  Crew(const Attendees& attendees, social::GroupEngine& of, const DeferredCues& deferred,
       const Voices* voices);

  const social::GroupEngine::Engagement* engagement_of(std::size_t person) const {
    return engine.engagement_of(people.member_index(person));
  }

  const Attendees& people;
  social::GroupEngine& engine;
  Log log;
  FloorPlan floor;
  Talk talk;
  Mingling mingling;
  Agenda agenda;
  Meetings meetings;
  Strolling strolling;
  Pastimes pastimes;
  Doorway doorway;
};

/// Acts out what the engine has begun: each act is a turn, from the approach until its words are over. An act
/// that cannot be performed is taken back, so that the group feels only what is seen.
class Turns {
 public:
  explicit Turns(Crew& crew) : crew_(crew), people_(crew.people) {}

  /// Ends those that are over, or that something has stopped.
  void review(Time now);
  /// Takes up a person's act if it has a new one, with `why` for one that was supplied. Returns when it is to
  /// speak, where the act can be staged.
  std::optional<Time> take_up(std::size_t person, Time earliest, std::string_view why = "");
  /// Has those speak whose moment has come.
  void speak(Time now);
  void drop_all(Time now);

  /// The supplied acts that had to give way to a loan, and are still owed.
  std::vector<social::Act> take_postponed() { return std::exchange(postponed_, {}); }

  bool has_turn(std::size_t person) const { return turns_.contains(person); }
  /// The last thing said to it was a question.
  bool was_asked(std::size_t person) const { return asked_.contains(person); }
  /// After an act that it had to give up, it does not try again before this.
  Time next_try(std::size_t person) const;

 private:
  struct Turn {
    std::int64_t serial = 0;
    People hearers;
    social::Act act;  ///< Its times are those of the words.
    std::string why;
    bool is_greeting = false;
    bool has_touched = false;
    std::optional<Time> end;  ///< Known once the words have begun.

    social::ActPart part() const { return {social::Role::initiator, act.category, act.success}; }
  };

  bool is_current(std::size_t person, const Turn& turn) const;
  /// Whether the timeline still has its words, whole; nothing where it has none of them.
  std::optional<bool> are_words_whole(std::size_t person, const Turn& turn) const;
  void end(std::size_t person, Time now, bool is_cut_short);
  void abandon(std::size_t person, Time now, std::string why);
  void give_way(std::size_t person, Time now);
  void release(std::size_t person, const Turn& turn, Time now);
  void begin_words(std::size_t person, Turn& turn, SpeechAction speech, Time now);
  std::string title_of(const Turn& turn) const;

  Crew& crew_;
  const Attendees& people_;
  std::map<std::size_t, Turn> turns_;  ///< By initiator.
  std::vector<social::Act> postponed_;
  std::set<std::size_t> asked_;
  std::map<std::size_t, Time> next_tries_;
};

/// Tells the trace how an act has moved two people's liking, from what it was `before`.
void note_feelings(const Attendees& people, const social::PairTable<social::Bond>& before, std::size_t by,
                   const People& hearers, social::Category category);

}  // namespace troupe::gatherings

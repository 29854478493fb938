#pragma once

#include "runtime/motion/journey.h"
#include "runtime/motion/travel.h"

namespace troupe {

/// Gives one actor's ground track to its cues in turn. After a change it goes back only to the last moment
/// before it at which the actor stood still.
class TravelPlanner {
 public:
  /// A cue's turn. The earliest goes first, then the strongest.
  struct Claim {
    Time sets_off;
    Time start;
    double weakness;
    bool is_optional;
    std::uint32_t cue;

    auto operator<=>(const Claim&) const = default;
  };

  /// It keeps `ground` and `travels` up to date, and plans no cue until it is told of it.
  TravelPlanner(const Actor& actor, const Library& library, const Skeleton& skeleton, GroundTrack& ground,
                std::vector<Travel>& travels);

  /// A cue is new or has changed. One that cannot move the feet is passed over.
  void note_change(std::uint32_t cue);

  /// Returns the claims that were planned afresh.
  std::span<const Claim> plan();

  /// All that may move the actor at `time` or later.
  std::span<const Claim> claims_from(Time time) const;

 private:
  struct State {
    std::optional<std::size_t> owner;  ///< The cue of the latest journey.
    Time settled = Time::min();        ///< Up to here the ground is given out.
    Time halted = Time::min();         ///< When the latest journey that was cut came to rest.
    const Cue* touch =
        nullptr;  ///< The latest to keep its ground, during which nobody turns to look or point.
    Time lag{};
  };

  /// All that is needed to go on from a claim that found the actor standing still.
  struct Rest {
    Time time;
    std::size_t claim;
    State state;
    std::size_t stretches;
    PerSide<std::size_t> steps;
    std::size_t seat_changes;
    std::size_t presence_changes;
  };

  Rest rest_at(Time time, std::size_t claim) const;
  std::size_t go_back_before(Time time);
  Gait gait_of(const Action& action) const;
  float turn_for(const Cue& cue, const Placement& place) const;
  bool under_way(Time time) const;
  void advance_to(Time time);
  void add_clip(std::size_t index);
  std::optional<std::size_t> stronger_than(const Cue& cue, Time start) const;
  Journey begin_journey(const Gait& gait, Time start);
  std::vector<SeatChange> manoeuvre(const Cue& cue, Journey& journey, const Gait& gait) const;
  void add_presence(std::size_t index, Time start);
  void add_journey(std::size_t index);
  void make_journey(std::size_t index, Time start);
  void commit(const Journey& journey);

  const std::vector<Cue>& cues_;
  const Library& library_;
  const Skeleton& skeleton_;
  GroundTrack& ground_;
  std::vector<Travel>& travels_;
  std::vector<Claim> claims_;
  std::vector<std::optional<Time>> claimed_at_;  ///< By cue.
  std::optional<Time> changed_from_;
  std::vector<Rest> rests_;
  State state_;
  std::vector<std::size_t> clips_;  ///< Travelling clips that have started and not ended.
};

}  // namespace troupe

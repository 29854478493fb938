#pragma once

#include "runtime/stage/gatherings/turns.h"

namespace troupe::gatherings {

/// The bodies of a group between its acts: who can address whom, and who stays, parts, joins or wanders off.
class Conduct final : public social::Bodies {
 public:
  Conduct(Crew& crew, const Turns& turns)
      : crew_(crew), people_(crew.people), turns_(turns), doings_(people_.size()) {}

  /// For the last of the cast, who has just been added.
  void admit() { doings_.resize(people_.size()); }
  /// Those who begin near each other have already met.
  void open(Time now);
  /// Takes in who has come, gone, been borrowed or been given back. It comes first in a tick.
  void follow_changes(Time now);
  /// Moves those who have no act. It comes last.
  void pass_time();

  /// No act of the engine's own choosing begins for that person in this tick.
  void reserve(std::size_t person) { reserved_.push_back(person); }
  /// A walk runs its course, and the latest goal that was given during it comes next.
  void send(std::size_t person, const Vector2& goal) { doings_[person].goal = goal; }

  bool can_address(std::size_t from, std::size_t to) const override;
  std::vector<std::size_t> audience(std::size_t from, std::vector<std::size_t> free) const override;
  bool are_together(std::size_t a, std::size_t b) const override;
  EnumArray<social::Area, double, social::area_count> inclination(std::size_t from,
                                                                  std::size_t to) const override;
  double distance(std::size_t a, std::size_t b) const override;

  bool is_supplying = false;  ///< The act that is being begun has been asked for, and needs no leave.

 private:
  struct Doings {
    std::optional<bool> was_present;
    bool was_on_stage = true;
    Time used_until{};  ///< Till then the group keeps routines from the body.
    People companions;
    Time visit_began{};                   ///< When those last changed.
    std::optional<std::size_t> has_left;  ///< Its last companion.
    Time left_at{};
    std::optional<Time> next_whim;  ///< Absent while it is with others.
    Time next_approach{};           ///< To keep an appointment.
    std::optional<Time> spoke_at;
    std::optional<Vector2> goal;
    std::array<int, 2> leaning{};  ///< Its disposition in steps, as the rates last took it.
  };

  void follow_presence(std::size_t person);
  void follow_loan(std::size_t person);
  void follow_companions(std::size_t person);
  void follow_disposition(std::size_t person);
  void follow_goal(std::size_t person);
  void keep_appointment(std::size_t person);
  void note_custody(std::size_t person);
  void pass_time(std::size_t person);
  void pass_time_alone(std::size_t person);

  bool is_free(std::size_t person, Time ahead) const;
  bool is_at_leisure(std::size_t person) const;
  bool has_had_enough(std::size_t a, std::size_t b) const;
  /// Whether it dislikes the other, or one of the other's circle.
  bool keeps_away(std::size_t person, std::size_t from) const;
  bool can_talk_on(std::size_t a, std::size_t b) const;

  Crew& crew_;
  const Attendees& people_;
  const Turns& turns_;
  std::vector<Doings> doings_;
  People reserved_;
  Time now_{};
};

}  // namespace troupe::gatherings

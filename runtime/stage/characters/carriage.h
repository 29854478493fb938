#pragma once

#include "runtime/social/demeanour/controller.h"
#include "runtime/social/roles/trace.h"
#include "runtime/stage/characters/stagehand.h"
#include "runtime/stage/participant.h"

namespace troupe::characters {

/// Turns the outputs of one actor's network into cues.
class Carriage {
 public:
  Carriage(const Characters& characters, const Character& character, const Library& library,
           Stagehand& stage);

  /// Whom the actor attends to.
  struct Company {
    std::optional<Id<Actor>> partner;
    bool is_conversing = false;  ///< And not merely near.
    bool may_step = false;
    bool has_free_hands = true;
  };

  /// `weights` are by output. Returns a few words for each thing that is new.
  std::vector<std::string> show(std::span<const double> weights, const Company& company);

  /// Returns when what it asks for is over.
  Time perform(const demeanour::Command& command);

 private:
  /// A posture or a face that is being held, or a gesture that is being made.
  struct Shown {
    Entry entry;
    double weight = 0;
    Time since{};
  };

  std::optional<std::string> hold(Id<demeanour::Output> id, double weight, bool is_barred);
  void make_gesture(Id<demeanour::Output> id, double weight);
  bool needs_hands(Id<demeanour::Output> id) const;
  void look(double share, const Company& company);
  std::optional<std::string> keep_distance(double wanted, const Company& company);
  Move move_for(const demeanour::Signal& signal, double weight, Time length) const;
  Entry add(const Move& move, std::string_view director, const std::string& rule, Time delay = {});

  const Characters& characters_;
  Id<Actor> actor_;
  const Library& library_;
  Stagehand& stage_;
  acting::Dice gestures_;
  acting::Dice glances_;
  Hands main_hand_;
  std::vector<Shown> shown_;  ///< By output.
  Time arms_free_{};
  Time next_glance_{};
  double owed_gaze_ = 0;  ///< Seconds by which the looks at the partner fall short of their share.
  std::optional<Id<Actor>> placed_for_;
  double placed_at_ = 0;  ///< The distance that was wanted at the last step.
  int approaches_left_ = 0;
  Time next_step_{};
};

}  // namespace troupe::characters

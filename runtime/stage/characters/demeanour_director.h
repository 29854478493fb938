#pragma once

#include "runtime/social/demeanour/controller.h"
#include "runtime/social/roles/trace.h"
#include "runtime/stage/dialogue/participant.h"
#include "runtime/stage/gaze_model.h"
#include "runtime/stage/timeline_editor.h"

namespace troupe::characters {

/// Turns the outputs of one actor's network into cues.
class DemeanourDirector {
 public:
  DemeanourDirector(const Characters& characters, const Character& character, const Library& library,
                    TimelineEditor& editor);

  /// Whom the actor attends to.
  struct Situation {
    std::optional<Id<Actor>> partner;
    bool is_conversing = false;  ///< And not merely near.
    bool may_step = false;
    bool has_free_hands = true;
  };

  /// `weights` are by output. Returns a few words for each thing that is new.
  std::vector<std::string> show(std::span<const double> weights, const Situation& situation);

  /// Returns when what it asks for is over.
  Time perform(const demeanour::Command& command);

 private:
  /// A posture or a face that is being held, or a gesture that is being made.
  struct Shown {
    AddedScript entry;
    double weight = 0;
    Time since{};
  };

  std::optional<std::string> hold(Id<demeanour::Output> id, double weight, bool is_barred);
  void make_gesture(Id<demeanour::Output> id, double weight);
  bool needs_hands(Id<demeanour::Output> id) const;
  void look(double share, const Situation& situation);
  std::optional<std::string> keep_distance(double wanted, const Situation& situation);
  Move move_for(const demeanour::Signal& signal, double weight, Time length) const;
  AddedScript add(const Move& move, std::string_view director, const std::string& rule, Time delay = {});

  const Characters& characters_;
  Id<Actor> actor_;
  const Library& library_;
  TimelineEditor& editor_;
  Dice gestures_;
  Dice glances_;
  Hands main_hand_;
  std::vector<Shown> shown_;  ///< By output.
  Time arms_free_{};
  Time next_glance_{};
  ContactBalance contact_;
  std::optional<Id<Actor>> placed_for_;
  double placed_at_ = 0;  ///< The distance that was wanted at the last step.
  int approaches_left_ = 0;
  Time next_step_{};
};

}  // namespace troupe::characters

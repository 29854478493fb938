#pragma once

#include <deque>

#include "runtime/social/groups/motivation.h"
#include "runtime/social/groups/rates.h"
#include "runtime/social/groups/turn_taking.h"

namespace troupe::social {

/// Runs one group, a step at a time. The same group, model, mode and seed give the same acts. It refers to
/// the group and the model, and keeps no history.
class GroupEngine {
 public:
  GroupEngine(const Group& group, const GroupModel& model, Mode mode, std::uint64_t seed);

  /// From now on the bodies decide who can reach whom and carry out the group's events, and an act lasts
  /// until it is concluded. It counts only once it has been performed.
  void embody(const Bodies& bodies);
  /// Starts from the relationships that earlier scenes have left.
  void take_moved_bonds(const Society& society, std::uint32_t group);

  /// An act that is under way.
  struct Engagement {
    Act act;
    std::int64_t serial = 0;
    std::vector<std::size_t> hearers;
    bool is_supplied = false;
    std::string_view reason;  ///< Why it has the floor of a meeting; otherwise these three say why it began.
    double proactive = 0;
    double reactive = 0;
    double head_start = 0;
  };

  /// Null where the member is free.
  const Engagement* engagement_of(std::size_t member) const { return engaged_[member]; }

  /// Ends a member's act: as acted out, or as if it had never begun.
  void conclude(std::size_t member) { end(*engaged_[member]); }
  void abandon(std::size_t member);
  void note_performed(std::size_t member) { engaged_[member]->is_performed = true; }
  /// Has the group feel an act that it did not choose, and that is over. One that is `pointed` leaves an
  /// impression.
  void feel(const Act& act, std::span<const std::size_t> hearers, bool is_pointed);

  /// By their start.
  std::vector<Act> under_way() const;

  /// These five change the group between two steps. Whoever has changed the model's parameters or theories
  /// calls the first.
  void follow_model();
  void set_mode(Mode mode);
  void set_present(std::size_t member, bool is_there);

  /// Begins an event's act now, if its parties are there.
  void supply(const Event& act);

  /// Carries on with the same group and one more member, its last, who is a stranger to all.
  void grow_into(const Group& larger, std::uint64_t seed);

  /// The time of the next step.
  Time now() const { return now_; }
  Time step_length() const { return step_; }

  void step();

  /// Ends the acts that are under way, as if they had run their course.
  void finish();

  /// The next act by its start, once it has ended.
  std::optional<Act> take_act();

  const GroupState& state() const { return state_; }
  Mode mode() const { return mode_; }

  /// As the file and the traits give them.
  const RateTable& asked() const { return asked_.rates; }

  /// After the stages, the theories and the limit on the load.
  const RateTable& working() const { return working_; }

  /// What that limit has scaled each member's rates by.
  const std::vector<double>& load_scales() const { return load_scales_; }

  /// Goes up whenever one of those three changes.
  std::uint64_t rates_revision() const { return rates_revision_; }

 private:
  struct Encounter : Engagement {
    bool is_performed = false;
    bool has_ended = false;
  };

  struct Proposal {
    double energy;
    std::size_t from;
    std::size_t to;
    Category category;
  };

  struct Streams {
    RandomStream success;
    RandomStream interruption;
  };

  void equip(std::size_t member, std::uint64_t seed);
  void warm_up(std::uint64_t seed);
  void refresh_rates();
  void admit_and_dismiss();
  void start_supplied_acts();
  void negotiate();
  void give_out_floor();
  bool can_address(std::size_t from, std::size_t to) const;
  bool clear_the_way(const Proposal& proposal);
  Encounter& begin(std::size_t from, std::size_t to, Category category);
  void release(std::size_t member);
  void interrupt(Encounter& encounter);
  void end(Encounter& encounter);
  void take_effect(const Act& act, std::size_t receiver, bool is_pointed);
  double head_start(std::size_t from, std::size_t to) const;
  std::vector<std::size_t> audience_of(std::size_t from) const;

  GroupState state_;
  Mode mode_;
  Time step_;
  Time now_{};
  AskedRates asked_;
  RateTable working_;
  std::vector<double> load_scales_;
  std::uint64_t rates_revision_ = 0;
  bool are_rates_stale_ = false;
  bool has_rift_changed_ =
      false;  ///< Some relationship has come apart further, or mended, since the last step.
  std::int64_t noise_interval_ = 0;
  std::vector<Motivation> motivations_;
  std::vector<Streams> streams_;
  std::deque<Encounter> encounters_;  ///< By their start.
  std::vector<Encounter*> engaged_;   ///< For each member; null where it is free.
  std::int64_t begun_ = 0;
  std::size_t next_move_ = 0;  ///< Among the group's events, as is the next.
  std::size_t next_supplied_ = 0;
  std::vector<Proposal> proposals_;
  TurnTaking turns_;
};

}  // namespace troupe::social

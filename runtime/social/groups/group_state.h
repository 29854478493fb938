#pragma once

#include "runtime/social/groups/bodies.h"
#include "runtime/social/groups/model.h"

namespace troupe::social {

/// A value for each member toward each other member, and toward the whole group.
template <class T>
class PairTable {
 public:
  explicit PairTable(std::size_t members = 0, const T& value = {})
      : members_(members), values_(members * (members + 1), value) {}

  /// Stands for the whole group as a receiver.
  std::size_t everyone() const { return members_; }

  T& operator()(std::size_t from, std::size_t to) { return values_[from * (members_ + 1) + to]; }
  const T& operator()(std::size_t from, std::size_t to) const { return values_[from * (members_ + 1) + to]; }
  T& operator()(Id<Member> from, std::optional<Id<Member>> to) { return (*this)(from.index, column_of(to)); }
  const T& operator()(Id<Member> from, std::optional<Id<Member>> to) const {
    return (*this)(from.index, column_of(to));
  }

 private:
  std::size_t column_of(std::optional<Id<Member>> to) const { return to ? to->index : members_; }

  std::size_t members_;
  std::vector<T> values_;
};

/// In units of 360 acts an hour.
using RateTable = PairTable<PerCategory<double>>;

/// The seconds in which a rate of 1 gives one act.
inline constexpr double rate_period = 10;

/// Who is there, and where their relationships stand. It refers to its group and model.
struct GroupState {
  /// With everyone present.
  GroupState(const Group& of, const GroupModel& by);

  std::size_t size() const { return group->members.size(); }
  const Member& member(std::size_t index) const { return group->members[index]; }
  const GroupParameters& parameters() const { return model->parameters; }

  bool is_present(std::size_t index) const;
  void set_present(std::size_t index, bool is_there);

  /// That of their bodies or, where both have given one, the mean of those.
  std::optional<double> given_distance(std::size_t a, std::size_t b) const;
  double distance(std::size_t a, std::size_t b) const;

  /// Calls `visit(from, to)` for each two who are present, both ways round.
  template <class Visit>
  void for_each_pair(Visit visit) const {
    for (const std::size_t from : present) {
      for (const std::size_t to : present) {
        if (from != to) visit(from, to);
      }
    }
  }

  /// Over those pairs; 0 where there are none.
  double mean_of(double Bond::*dimension) const;

  const Group* group;
  const GroupModel* model;
  std::vector<std::size_t> present;  ///< In rising order.
  PairTable<Bond> bonds;
  PairTable<const Tie*> ties;  ///< Null between strangers.
  Id<Stage> stage;             ///< Among the model's stages of a group.
  const Bodies* bodies = nullptr;
};

/// Gives a state the relationships that have moved in the group at that place of the society.
void take_moved_bonds(const Society& society, std::uint32_t group, GroupState& state);
/// The reverse: notes each relationship that is not as the SIML has it.
void note_moved_bonds(const GroupState& state, std::uint32_t group, Society& society);

/// Who is there before the first step.
GroupState state_at_start(const Group& group, const GroupModel& model);

}  // namespace troupe::social

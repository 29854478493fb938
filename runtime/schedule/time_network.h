#pragma once

#include <span>
#include <vector>

#include "runtime/base/time.h"

namespace troupe {

/// How long the stretch between two neighbouring moments of an action may be.
struct PhaseLength {
  static constexpr Time unbounded = Time::max();

  Time least{};
  Time preferred{};
  Time greatest = unbounded;
  int give = 0;  ///< Spare time goes to the phases in which this is highest.
};

/// Moments, and the least times between them: a system of difference constraints that is kept solved.
/// Every moment is always as early as the bounds allow.
class TimeNetwork {
 public:
  using Node = std::size_t;
  static constexpr Node origin = 0;  ///< Time zero.

  /// `to` is at least `gap` after `from`. A negative gap limits how much later `from` is.
  struct Bound {
    Node from;
    Node to;
    Time gap;
    std::size_t cause;  ///< The caller's own number.
  };

  /// Adds the moments of an action, which starts no sooner than `earliest`. Returns the first; the rest
  /// follow it in number.
  Node add_action(std::span<const PhaseLength> phases, Time earliest, std::size_t cause);

  /// Adds a bound if it can be met. Otherwise nothing changes, and the result is a circle of bounds, this one
  /// first, whose gaps add up to more than zero.
  [[nodiscard]] std::vector<Bound> add(const Bound& bound);

  /// Fixes an action's phases as near their preferred lengths as the bounds allow. A shortage is shared in
  /// proportion to what each can spare. Actions that are settled first have first choice.
  void settle(Node first, std::span<const PhaseLength> phases, std::size_t cause);

  Time time_of(Node node) const { return nodes_[node].time; }

 private:
  struct NodeState {
    Time time{};
    Node group = origin;  ///< Leads to the node that stands for all that bounds join it to, the origin aside.
    std::vector<std::size_t> leaving;  ///< Places in `bounds_`.
    std::vector<std::size_t> arriving;
    Time slack = Time::max();  ///< Of the tightest chain that the last search found to it.
    std::size_t by = 0;        ///< The last bound of that chain.
  };

  /// Follows bounds from `source`, along or against them, while their slack adds up to less than `budget`.
  /// It keeps to one group: the origin never moves, so no other group has a bearing.
  void search(Node source, bool along, Time budget, Node group);
  Node group_of(Node node);
  void keep(const Bound& bound);
  Time choose_length(Node first, std::span<const PhaseLength> phases);

  std::vector<NodeState> nodes_{1};
  std::vector<Bound> bounds_;
  std::vector<Node> reached_;
};

}  // namespace troupe

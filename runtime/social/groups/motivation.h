#pragma once

#include <span>

#include "runtime/base/random.h"
#include "runtime/social/groups/group_state.h"

namespace troupe::social {

/// One member's energy for each act toward each receiver. What it gains to react with, it takes from its own
/// proactive energy, so reactions change when it acts far more than how often.
class Motivation {
 public:
  Motivation(const GroupState& state, std::size_t member, std::uint64_t seed);

  /// Also draws the first energy toward whoever is there for the first time.
  void set_rates(const RateTable& rates, const GroupState& state);

  /// Chooses how far each gain is above or below its rate during that interval of the noise.
  void draw_noise(std::int64_t interval);

  /// One step of proactive gain and reactive decay.
  void accumulate();

  void react(const Impulse& impulse, std::size_t partner);

  /// Moves energy into the area of an act that it has received.
  void take_in_atmosphere(Area area);

  /// Gives up an act that it was about to make.
  void drop(std::size_t receiver, Category category);
  void take_energy_of(const Motivation& other);

  /// For one more member, the last. `set_rates` must follow.
  void make_room_for_newcomer() { cells_.insert(cells_.end() - 1, Cells()); }

  /// Lets all reactive energy return at once.
  void calm();

  /// Holds the proactive energy within its bounds.
  void cap();

  struct Urge {
    Category category;
    double energy;
  };
  /// The cell with the highest rate has all of the head start, and the others their part of it.
  Urge strongest_toward(std::size_t receiver, double head_start = 0) const;

  void pay_for(std::size_t receiver, Category category);

  /// The others who are present, then `everyone()` if there are any.
  std::span<const std::size_t> receivers() const { return receivers_; }

  double proactive(std::size_t receiver, Category category) const {
    return cells_[receiver].proactive[category];
  }
  double reactive(std::size_t receiver, Category category) const {
    return cells_[receiver].reactive[category];
  }

 private:
  struct Cells {
    PerCategory<double> rate{};
    PerCategory<double> gain{};   ///< In one step.
    PerCategory<double> share{};  ///< Of what the member as a whole pays or gets back.
    PerCategory<double> proactive{};
    PerCategory<double> reactive{};
    bool has_begun = false;
  };

  void spread(double energy);

  const GroupParameters* parameters_;
  std::size_t member_;
  RandomStream start_;
  RandomStream noise_;
  std::int64_t interval_ = 0;
  std::vector<Cells> cells_;
  std::vector<std::size_t> receivers_;
  EnumArray<Area, double, area_count> area_rates_{};
  double openness_ = 1;  ///< To the atmosphere, which would swamp one who hears far more than it says.
  bool is_reacting_ = false;
};

}  // namespace troupe::social

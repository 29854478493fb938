#pragma once

#include "runtime/base/random.h"
#include "runtime/social/roles/situation.h"

namespace troupe::roles {

/// Decides which of an actor's roles is active (thesis 4.4.4).
class RoleSwitch {
 public:
  RoleSwitch(const RoleBook& book, const Personality& personality, RandomStream chance);

  /// `partner` is the lineage of the role that the partner is known to play. Returns whether the active role
  /// is new, as it is the first time.
  bool step(const std::string& self, const Situation& situation, std::span<const Ancestor> partner);

  Id<Role> active() const { return claims_[active_].role; }

  /// Each role's share of the energy, and what feeds it.
  std::string account() const;

 private:
  struct Claim {
    Id<Role> role;
    double weight = 0;
    std::vector<Boost> boosts;  ///< With those that it inherits.
    double energy = 0;
    std::vector<Source> sources;
  };

  const RoleBook& book_;
  RandomStream chance_;
  std::vector<Claim> claims_;
  std::size_t active_ = 0;
  std::optional<Time> last_;
};

}  // namespace troupe::roles

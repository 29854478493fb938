#pragma once

#include <map>

#include "runtime/base/random.h"
#include "runtime/social/demeanour/network.h"

namespace troupe::demeanour {

/// What decides an actor's inputs, and which of its sub-profiles are on the stack.
struct Context {
  Time now{};
  std::string situation;
  std::vector<std::string> roles;  ///< The active one, and then those that it inherits from.
  std::string partner;             ///< Empty where there is none.
  bool is_talking = false;
  double apart = 0;  ///< Metres.
  double rapport =
      0;  ///< What acts have made of the partner, from -1 to 1. It adds to the parameter `liking`.
};

/// One actor's values of a network.
class Controller {
 public:
  Controller(const Network& network, Profile profile, RandomStream chance);

  /// `partner` has the partner's values from the step before, or none.
  void update(Context context, std::span<const double> partner);

  /// Its changes stay on top of the stack.
  void obey(const Command& command);

  const std::vector<double>& values() const { return values_; }

  /// By output. Of postures that clash, all but the heaviest weigh nothing.
  std::vector<double> weights() const;

  /// With the changes that commands have made kept in one layer. Where the actor has had no such role,
  /// partner or situation, they go to the main one.
  Profile changed_profile(ProfileLevel into) const;

 private:
  void stack_parameters();
  double value_of(const Sum& sum) const;
  double share_of(Id<Term> id) const;

  const Network& network_;
  Profile profile_;
  RandomStream chance_;
  Context context_;
  std::string last_partner_;
  std::map<Id<Term>, Setting> changes_;
  std::vector<double> values_;
};

}  // namespace troupe::demeanour

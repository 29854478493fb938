#pragma once

#include "runtime/program/characters.h"

namespace troupe::live {

/// A parameter of an actor's Demeanour network, and where it stands.
struct Dial {
  std::string name;
  double value = 0;
  double lowest = 0;
  double highest = 1;
  std::vector<std::string> choices;  ///< Where it has any, the value is a place among them.

  bool operator==(const Dial&) const = default;
};

/// By actor.
using Dials = std::vector<std::vector<Dial>>;

/// One for each parameter, in the network's order. `values` has one for each term, or is empty.
std::vector<Dial> dials_of(const demeanour::Network& network, std::span<const double> values);

}  // namespace troupe::live

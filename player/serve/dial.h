#pragma once

#include <string>
#include <vector>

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

}  // namespace troupe::live

#pragma once

#include <cmath>
#include <map>
#include <span>

#include "runtime/social/roles/role_book.h"

namespace troupe::roles {

/// An actor, a prop or a place.
struct Thing {
  std::string name;  ///< In lower case.
  float x = 0;
  float z = 0;
  bool is_person = false;
  std::map<std::string, std::string> traits;
};

/// The world as one actor finds it.
struct Situation {
  Time now{};
  Time time_of_day{};
  std::span<const Thing> things;
  std::vector<std::size_t> seen;  ///< Places in `things`, nearest first.
  std::string partner;            ///< Whom it is dealing with, if anyone.
  Reach free = Reach::feet;
  bool is_with_group = false;  ///< A gathering is using the body, and lends it only for a norm.

  const Thing* find(std::string_view name) const {
    for (const Thing& thing : things) {
      if (thing.name == name) return &thing;
    }
    return nullptr;
  }

  /// Infinite where either is not there.
  double distance(std::string_view one, std::string_view other) const {
    const Thing* from = find(one);
    const Thing* to = find(other);
    return from != nullptr && to != nullptr ? std::hypot(from->x - to->x, from->z - to->z) : HUGE_VAL;
  }
};

}  // namespace troupe::roles

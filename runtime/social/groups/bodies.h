#pragma once

#include <optional>
#include <vector>

#include "runtime/social/groups/category.h"

namespace troupe::social {

/// What a group engine asks of the bodies that act it out. Members are places in the group.
class Bodies {
 public:
  virtual ~Bodies() = default;

  /// Whether one could begin an act toward the other now.
  virtual bool can_address(std::size_t from, std::size_t to) const = 0;

  /// Those of the free members who would gather for an act toward the whole group.
  virtual std::vector<std::size_t> audience(std::size_t from, std::vector<std::size_t> free) const = 0;

  /// Whether two stand in one formation.
  virtual bool are_together(std::size_t a, std::size_t b) const = 0;

  /// Factors on the rates of one toward the other, for how it feels just now.
  virtual EnumArray<Area, double, area_count> inclination(std::size_t from, std::size_t to) const = 0;
  /// In metres.
  virtual double distance(std::size_t a, std::size_t b) const = 0;
};

}  // namespace troupe::social

#pragma once

#include <gtest/gtest.h>

#include "runtime/figure/figure.h"

namespace troupe::testing {

/// Runs each test on a child, a short adult and a tall adult.
class OnThreePeople : public ::testing::TestWithParam<Traits> {
 public:
  static auto people() {
    return ::testing::Values(Traits{{"age", "child"}, {"height", "1.15"}}, Traits{{"height", "1.50"}},
                             Traits{{"gender", "male"}, {"height", "1.98"}});
  }

  static std::string name(const ::testing::TestParamInfo<Traits>& info) {
    return std::array{"Child", "ShortAdult", "TallAdult"}[info.index];
  }

  static Appearance looks() { return *appearance_from(GetParam()); }
};

inline PosedBody posed(const Figure& figure, const Pose& pose = {}, const SecondaryMotion& secondary = {}) {
  PosedBody result;
  figure.pose(pose, result, secondary);
  return result;
}

}  // namespace troupe::testing

#include "player/simulation/estimate.h"

#include <gtest/gtest.h>
#include <cmath>

namespace troupe {
namespace {

TEST(Estimate, HasTheMarginOfStudentsTable) {
  for (const auto& [count, quantile] :
       {std::pair(2, 12.706), {3, 4.303}, {4, 3.182}, {11, 2.228}, {30, 2.045}, {1001, 1.962}}) {
    std::vector<double> values(count, 5);
    values[0] = 4;
    values[1] = 6;
    const Estimate estimate = Estimator(values.size())(values);
    EXPECT_DOUBLE_EQ(estimate.mean, 5);
    EXPECT_DOUBLE_EQ(estimate.deviation, std::sqrt(2.0 / (count - 1)));
    EXPECT_NEAR((estimate.high - 5) * std::sqrt(count) / estimate.deviation, quantile, 6e-4) << count;
    EXPECT_NEAR(estimate.low + estimate.high, 10, 1e-12);
  }
}

TEST(Estimate, OfOneValueIsThatValue) {
  const Estimate estimate = Estimator(1)(std::vector{0.25});
  EXPECT_EQ(estimate.low, 0.25);
  EXPECT_EQ(estimate.high, 0.25);
}

}  // namespace
}  // namespace troupe

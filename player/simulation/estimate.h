#pragma once

#include <span>

namespace troupe {

/// A mean, with its 95% confidence interval by Student's t. That of one value is the value itself.
struct Estimate {
  double mean = 0;
  double low = 0;
  double high = 0;
  double deviation = 0;
};

/// Is made once for a number of runs, as the quantile takes a search.
class Estimator {
 public:
  explicit Estimator(std::size_t count);

  /// There must be `count` values.
  Estimate operator()(std::span<const double> values) const;

 private:
  double quantile_ = 0;
};

}  // namespace troupe

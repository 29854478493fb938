#include "player/simulation/estimate.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace troupe {
namespace {

/// The chance that |t| < sqrt(freedom) * tan(angle): Abramowitz and Stegun, 26.7.3 and 26.7.4.
double central_chance(double angle, std::size_t freedom) {
  const bool is_odd = freedom % 2 == 1;
  const double cosine = std::cos(angle);
  double term = is_odd ? cosine : 1;
  double sum = 0;
  for (std::size_t power = is_odd ? 1 : 0; power + 2 <= freedom; power += 2) {
    sum += term;
    term *= cosine * cosine * static_cast<double>(power + 1) / static_cast<double>(power + 2);
  }
  return is_odd ? 2 / std::numbers::pi * (angle + std::sin(angle) * sum) : std::sin(angle) * sum;
}

}  // namespace

Estimator::Estimator(std::size_t count) {
  if (count < 2) return;
  double low = 0;
  double high = std::numbers::pi / 2;
  for (int halving = 0; halving < 50; ++halving) {
    const double middle = (low + high) / 2;
    (central_chance(middle, count - 1) < 0.95 ? low : high) = middle;
  }
  quantile_ = std::sqrt(static_cast<double>(count - 1)) * std::tan(low);
}

Estimate Estimator::operator()(std::span<const double> values) const {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const double deviation = count > 1 ? std::sqrt(squares / (count - 1)) : 0;
  const double margin = quantile_ * deviation / std::sqrt(count);
  return {mean, mean - margin, mean + margin, deviation};
}

}  // namespace troupe

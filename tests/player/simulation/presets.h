#pragma once

#include <gmock/gmock.h>

#include "tests/player/simulation/trials.h"

namespace troupe::testing {

/// A property must hold with the working defaults of the equations, which are `even`, and with Troupe's own.
class PresetTest : public ::testing::TestWithParam<std::string> {
 protected:
  static std::string model(std::string_view changes = "") {
    return tag("Model", changes, "preset='" + GetParam() + "'");
  }

  /// Whether the equations are the prototype's.
  static bool is_even() { return GetParam() == "even"; }

  /// Of 3 to 8 members.
  static void for_each_size(social::Mode mode, int hours, const std::function<void(const Trial&)>& look,
                            std::string_view changes = "") {
    for (std::size_t size = 3; size <= 8; ++size)
      look(Trial(random_people(size, 1) + model(changes), mode, std::chrono::hours(hours), size));
  }
};

inline auto both_presets() { return ::testing::Values("even", "default"); }
inline std::string preset_name(const ::testing::TestParamInfo<std::string>& info) { return info.param; }

inline auto between(double low, double high) {
  return ::testing::AllOf(::testing::Ge(low), ::testing::Le(high));
}

}  // namespace troupe::testing

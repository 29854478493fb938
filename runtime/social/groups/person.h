#pragma once

#include <numeric>
#include <string>

#include "runtime/base/demography.h"
#include "runtime/base/enum_array.h"

namespace troupe::social {

inline constexpr EnumNames<Gender, 2> gender_names = {{"Female", "Male"}};
inline constexpr EnumNames<AgeGroup, 4> age_group_names = {{"Child", "Adolescent", "Adult", "Elder"}};

enum class Trait : std::uint8_t { extraversion, agreeableness, conscientiousness, stability, intelligence };
inline constexpr auto all_traits = all_values<Trait, 5>();
inline constexpr EnumNames<Trait, 5> trait_names = {
    {"Extraversion", "Agreeableness", "Conscientiousness", "Stability", "Intelligence"}};
using Personality = EnumArray<Trait, double, 5>;

enum class StatusKind : std::uint8_t { leadership, power, prestige };
inline constexpr auto all_status_kinds = all_values<StatusKind, 3>();
inline constexpr EnumNames<StatusKind, 3> status_names = {{"Leadership", "Power", "Prestige"}};
using Status = EnumArray<StatusKind, double, 3>;

inline double mean_status(const Status& status) {
  return std::accumulate(status.begin(), status.end(), 0.0) / 3;
}

/// Who someone is in every group.
struct Person {
  std::string name;
  Gender gender = Gender::female;
  AgeGroup age = AgeGroup::adult;
  std::string culture;
  Personality personality = {{0.5, 0.5, 0.5, 0.5, 0.5}};  ///< Each from 0 to 1.
};

}  // namespace troupe::social

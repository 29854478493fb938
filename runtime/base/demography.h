#pragma once

#include <cstdint>

/// What a figure and a social identity both say of a person.
namespace troupe {

enum class Gender : std::uint8_t { female, male };
enum class AgeGroup : std::uint8_t { child, adolescent, adult, elder };

}  // namespace troupe

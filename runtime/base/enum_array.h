#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace troupe {

template <class Enum>
constexpr std::size_t index_of(Enum value) {
  return static_cast<std::size_t>(value);
}

/// An array with one entry for each value of an enumeration that counts from zero.
template <class Enum, class T, std::size_t Size>
struct EnumArray : std::array<T, Size> {
  using std::array<T, Size>::operator[];
  constexpr T& operator[](Enum key) { return (*this)[index_of(key)]; }
  constexpr const T& operator[](Enum key) const { return (*this)[index_of(key)]; }
};

/// The words by which files and messages name the values of an enumeration.
template <class Enum, std::size_t Size>
using EnumNames = EnumArray<Enum, std::string_view, Size>;

template <class Enum, std::size_t Size>
constexpr std::optional<Enum> find_name(const EnumNames<Enum, Size>& names, std::string_view name) {
  for (std::size_t i = 0; i < Size; ++i) {
    if (names[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

/// Every value of such an enumeration, in order.
template <class Enum, std::size_t Size>
constexpr std::array<Enum, Size> all_values() {
  std::array<Enum, Size> values{};
  for (std::size_t i = 0; i < Size; ++i) values[i] = static_cast<Enum>(i);
  return values;
}

}  // namespace troupe

#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace troupe {

/// The place of a `T` in the table that owns it.
template <class T>
struct Id {
  std::uint32_t index = 0;

  auto operator<=>(const Id&) const = default;
};

/// A vector that is indexed by `Id<T>`.
template <class T>
class Table {
 public:
  Id<T> add(T item) {
    items_.push_back(std::move(item));
    return {static_cast<std::uint32_t>(items_.size() - 1)};
  }

  T& operator[](Id<T> id) { return items_[id.index]; }
  const T& operator[](Id<T> id) const { return items_[id.index]; }
  bool contains(Id<T> id) const { return id.index < items_.size(); }
  std::size_t size() const { return items_.size(); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

 private:
  std::vector<T> items_;
};

}  // namespace troupe

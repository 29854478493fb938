#pragma once

#include <bit>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/base/id.h"

namespace troupe::gltf {

static_assert(std::endian::native == std::endian::little, "numbers are written as they lie in memory");

/// The values are glTF's.
enum class Component : std::uint16_t { byte = 5121, half_word = 5123, word = 5125, real = 5126 };
enum class Binding : std::uint16_t { none = 0, vertices = 34962, indices = 34963 };

struct BufferView {
  std::uint64_t offset = 0;
  std::uint64_t length = 0;
  Binding binding = Binding::none;
};

/// The elements of an accessor that are not zero.
struct Sparse {
  std::uint64_t count = 0;
  Id<BufferView> places;
  Component place_component = Component::word;
  Id<BufferView> values;
};

struct Accessor {
  std::optional<Id<BufferView>> view;
  Component component = Component::real;
  std::size_t width = 1;  ///< Components in an element: 1 to 4, or 16.
  std::uint64_t count = 0;
  bool normalised = false;
  std::vector<float> lowest, highest;  ///< For each component, where glTF asks for them.
  std::optional<Sparse> sparse;
};

template <class T>
std::string_view bytes_of(const std::vector<T>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
}

/// The file's one buffer: a part that is held in memory, and after it room for what is written later.
struct Binary {
  std::string held;
  std::uint64_t length = 0;
  Table<BufferView> views;
  Table<Accessor> accessors;

  Id<BufferView> reserve(std::uint64_t bytes, Binding binding = Binding::none) {
    const Id<BufferView> view = views.add({length, bytes, binding});
    length += (bytes + 3) / 4 * 4;
    return view;
  }

  /// Only before any room is reserved.
  Id<BufferView> hold(std::string_view bytes, Binding binding = Binding::none) {
    const Id<BufferView> view = reserve(bytes.size(), binding);
    held.append(bytes).resize(length);
    return view;
  }

  Id<Accessor> hold_floats(const std::vector<float>& values, std::size_t width,
                           Binding binding = Binding::none) {
    return accessors.add({hold(bytes_of(values), binding), Component::real, width, values.size() / width});
  }
};

}  // namespace troupe::gltf

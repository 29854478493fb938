#include "runtime/gltf_in/accessors.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace troupe::gltf {
namespace {

template <class T>
float component_at(const char* bytes, bool normalised) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  if (!normalised || std::is_floating_point_v<T>) return static_cast<float>(value);
  return std::max(static_cast<float>(value) / static_cast<float>(std::numeric_limits<T>::max()), -1.0F);
}

struct Component {
  std::size_t code;
  std::size_t size;
  float (*read)(const char*, bool);
};

const Component& component_of(const JsonView& type) {
  static constexpr std::array<Component, 6> components = {{{5120, 1, component_at<std::int8_t>},
                                                           {5121, 1, component_at<std::uint8_t>},
                                                           {5122, 2, component_at<std::int16_t>},
                                                           {5123, 2, component_at<std::uint16_t>},
                                                           {5125, 4, component_at<std::uint32_t>},
                                                           {5126, 4, component_at<float>}}};
  const auto* found = std::ranges::find(components, type.whole(), &Component::code);
  if (found == components.end()) type.fail("this is no type of component");
  return *found;
}

std::size_t width_of(const JsonView& type) {
  const std::string name = type.text();
  if (name == "SCALAR" || name == "MAT4") return name == "MAT4" ? 16 : 1;
  if (name != "VEC2" && name != "VEC3" && name != "VEC4") type.fail("this type of element has no use here");
  return static_cast<std::size_t>(name.back() - '0');
}

/// `place` gives a buffer view and an offset within it.
std::vector<float> unpack(Document& document, const JsonView& place, const Component& component,
                          bool normalised, std::size_t count, std::size_t width) {
  const std::string_view bytes = document.view_bytes(place["bufferView"]);
  const std::size_t element = width * component.size;
  const std::size_t stride =
      std::max(document.root()["bufferViews"].named_by(place["bufferView"])["byteStride"].whole(0), element);
  const std::size_t offset = place["byteOffset"].whole(0);
  if (count > 0 && offset + (count - 1) * stride + element > bytes.size())
    place.fail("it runs past the end of its buffer view");
  std::vector<float> values(count * width);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t k = 0; k < width; ++k)
      values[i * width + k] =
          component.read(bytes.data() + offset + i * stride + k * component.size, normalised);
  }
  if (!std::ranges::all_of(values, [](float value) { return std::abs(value) < 1e12F; }))
    place.fail("it holds a value that is not a usable number");
  return values;
}

}  // namespace

Numbers read_numbers(Document& document, const JsonView& reference, std::size_t width,
                     std::optional<std::size_t> count) {
  constexpr std::size_t most_elements = std::size_t{1} << 24U;
  const JsonView accessor = document.root()["accessors"].named_by(reference);
  Numbers numbers{accessor["count"].whole(), width_of(accessor["type"])};
  if (numbers.count > most_elements) accessor.fail("it is past the limit of 16,777,216 elements");
  if (numbers.width < width || numbers.count != count.value_or(numbers.count)) {
    reference.fail(fmt::format("its accessor has {} elements of {} numbers, where {} of {} are expected",
                               numbers.count, numbers.width, count.value_or(numbers.count), width));
  }
  document.spend(numbers.count * numbers.width * sizeof(float));
  const Component& component = component_of(accessor["componentType"]);
  const bool normalised = accessor["normalized"].flag();
  numbers.values = accessor["bufferView"]
                       ? unpack(document, accessor, component, normalised, numbers.count, numbers.width)
                       : std::vector<float>(numbers.count * numbers.width);
  const JsonView sparse = accessor["sparse"];
  if (!sparse) return numbers;
  const std::size_t changed = sparse["count"].index(numbers.count + 1);
  const std::vector<float> places = unpack(
      document, sparse["indices"], component_of(sparse["indices"]["componentType"]), false, changed, 1);
  const std::vector<float> values =
      unpack(document, sparse["values"], component, normalised, changed, numbers.width);
  for (std::size_t i = 0; i < changed; ++i) {
    if (places[i] < 0 || places[i] >= static_cast<float>(numbers.count))
      sparse.fail("an index is past the accessor's end");
    std::copy_n(&values[i * numbers.width], numbers.width,
                &numbers.values[static_cast<std::size_t>(places[i]) * numbers.width]);
  }
  return numbers;
}

}  // namespace troupe::gltf

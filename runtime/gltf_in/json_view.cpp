#include "runtime/gltf_in/json_view.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "runtime/base/json_limits.h"

namespace troupe::gltf {
namespace {

using Json = nlohmann::json;

const Json& json_of(const std::shared_ptr<const void>& value) {
  return *static_cast<const Json*>(value.get());
}

}  // namespace

JsonView JsonView::parse(std::string_view text) {
  constexpr std::size_t million_values = 8;
  if (const Result<> fits = check_json_limits(text, million_values); !fits) throw Fault{fits.error().message};
  try {
    return {std::make_shared<const Json>(Json::parse(text)), ""};
  } catch (const Json::parse_error& error) {
    throw Fault{error.byte > text.size() ? "its JSON ends too early; the file may be cut short"
                                         : fmt::format("its JSON is not valid at byte {}, in line {}",
                                                       error.byte - 1, line_of_offset(text, error.byte - 1))};
  } catch (const Json::exception&) {
    throw Fault{"its JSON holds a number that is too large"};
  }
}

void JsonView::fail(std::string_view problem) const {
  throw Fault{fmt::format("it is damaged at '{}': {}", path_.empty() ? "/" : path_, problem)};
}

JsonView JsonView::operator[](std::string_view key) const {
  std::string path = fmt::format("{}/{}", path_, key);
  if (!value_) return {nullptr, std::move(path)};
  const Json& json = json_of(value_);
  if (!json.is_object()) fail("an object is expected");
  const auto found = json.find(key);
  if (found == json.end() || found->is_null()) return {nullptr, std::move(path)};
  return {std::shared_ptr<const void>(value_, &*found), std::move(path)};
}

std::vector<std::string> JsonView::keys() const {
  std::vector<std::string> keys;
  if (!value_) return keys;
  if (!json_of(value_).is_object()) fail("an object is expected");
  for (const auto& item : json_of(value_).items()) keys.push_back(item.key());
  return keys;
}

std::size_t JsonView::size() const {
  if (value_ && !json_of(value_).is_array()) fail("a list is expected");
  return value_ ? json_of(value_).size() : 0;
}

JsonView JsonView::at(std::size_t index) const {
  if (index >= size()) fail(fmt::format("a list of at least {} is expected", index + 1));
  return {std::shared_ptr<const void>(value_, &json_of(value_)[index]), fmt::format("{}/{}", path_, index)};
}

std::vector<JsonView> JsonView::items() const {
  std::vector<JsonView> items;
  items.reserve(size());
  for (std::size_t i = 0; i < size(); ++i) items.push_back(at(i));
  return items;
}

std::size_t JsonView::index(std::size_t count) const {
  const std::size_t value = whole();
  if (value >= count) fail(fmt::format("it refers to entry {} of a list of {}", value, count));
  return value;
}

std::size_t JsonView::whole(std::optional<std::size_t> otherwise) const {
  if (!value_ && otherwise) return *otherwise;
  const double value = value_ && json_of(value_).is_number() ? json_of(value_).get<double>() : -1;
  if (value < 0 || value > 4e9 || value != std::floor(value)) fail("a whole number is expected");
  return static_cast<std::size_t>(value);
}

float JsonView::number(float otherwise) const {
  if (!value_) return otherwise;
  if (!json_of(value_).is_number() || std::abs(json_of(value_).get<double>()) > 1e12)
    fail("a number is expected");
  return json_of(value_).get<float>();
}

bool JsonView::flag() const {
  if (value_ && !json_of(value_).is_boolean()) fail("true or false is expected");
  return value_ && json_of(value_).get<bool>();
}

std::string JsonView::text(std::string_view otherwise) const {
  if (value_ && !json_of(value_).is_string()) fail("text is expected");
  return value_ ? json_of(value_).get<std::string>() : std::string(otherwise);
}

void JsonView::read(std::span<float> numbers) const {
  for (std::size_t i = 0; value_ && i < numbers.size(); ++i) numbers[i] = at(i).number(0);
}

}  // namespace troupe::gltf

#include "runtime/json/json_view.h"

#include <fmt/core.h>

#include "runtime/base/map_to_vector.h"

namespace troupe {

void JsonView::fail(std::string_view problem) const {
  throw JsonFault{path_.empty() ? "/" : path_, std::string(problem)};
}

JsonView JsonView::required(std::string_view key) const {
  JsonView member = (*this)[key];
  if (!member) fail(fmt::format("'{}' is missing", key));
  return member;
}

JsonView JsonView::operator[](std::string_view key) const {
  std::string path = fmt::format("{}/{}", path_, key);
  if (!value_) return {nullptr, std::move(path)};
  const nlohmann::json& json = *value_;
  if (!json.is_object()) fail("an object is expected");
  const auto found = json.find(key);
  if (found == json.end() || found->is_null()) return {nullptr, std::move(path)};
  return {std::shared_ptr<const nlohmann::json>(value_, &*found), std::move(path)};
}

std::vector<std::string> JsonView::keys() const {
  std::vector<std::string> keys;
  if (!value_) return keys;
  if (!value_->is_object()) fail("an object is expected");
  for (const auto& item : value_->items()) keys.push_back(item.key());
  return keys;
}

std::size_t JsonView::size() const {
  if (value_ && !value_->is_array()) fail("a list is expected");
  return value_ ? value_->size() : 0;
}

JsonView JsonView::at(std::size_t index) const {
  if (index >= size()) fail(fmt::format("a list of at least {} is expected", index + 1));
  return {std::shared_ptr<const nlohmann::json>(value_, &(*value_)[index]),
          fmt::format("{}/{}", path_, index)};
}

std::vector<JsonView> JsonView::items(std::size_t most) const {
  if (size() > most) fail(fmt::format("a list of at most {} is expected", most));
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
  const double value = value_ && value_->is_number() ? value_->get<double>() : -1;
  if (value < 0 || value > 4e9 || value != std::floor(value)) fail("a whole number is expected");
  return static_cast<std::size_t>(value);
}

std::uint64_t JsonView::whole_within(std::uint64_t lowest, std::uint64_t highest) const {
  if (!value_ || !value_->is_number_unsigned() || value_->get<std::uint64_t>() < lowest ||
      value_->get<std::uint64_t>() > highest)
    fail(fmt::format("a whole number from {} to {} is expected", lowest, highest));
  return value_->get<std::uint64_t>();
}

double JsonView::real() const {
  if (!value_ || !value_->is_number() || std::abs(value_->get<double>()) > 1e12) fail("a number is expected");
  return value_->get<double>();
}

double JsonView::real_within(double lowest, double highest) const {
  require(value_ && value_->is_number(), "a number is expected");
  const auto number = value_->get<double>();
  if (number < lowest || number > highest)
    fail(fmt::format("the number must be from {:g} to {:g}", lowest, highest));
  return number;
}

float JsonView::number(float otherwise) const { return value_ ? static_cast<float>(real()) : otherwise; }

bool JsonView::flag() const {
  if (value_ && !value_->is_boolean()) fail("true or false is expected");
  return value_ && value_->get<bool>();
}

std::string JsonView::text(std::string_view otherwise) const {
  if (value_ && !value_->is_string()) fail("text is expected");
  return value_ ? value_->get<std::string>() : std::string(otherwise);
}

std::vector<std::string> JsonView::texts() const {
  return map_to_vector(items(), [](const JsonView& item) { return item.text(); });
}

void JsonView::read(std::span<float> numbers) const {
  for (std::size_t i = 0; value_ && i < numbers.size(); ++i) numbers[i] = at(i).number(0);
}

}  // namespace troupe

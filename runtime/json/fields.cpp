#include "runtime/json/fields.h"

#include <fmt/core.h>

#include "runtime/base/text.h"
#include "runtime/base/time_text.h"
#include "runtime/json/parsing.h"

namespace troupe {
namespace {

std::string advice_on(std::string_view typed, std::span<const std::string> names) {
  constexpr std::size_t most_listed = 20;
  if (const std::optional<std::string> nearest = nearest_name(typed, names))
    return fmt::format("; did you mean '{}'?", *nearest);
  return names.size() > most_listed ? "" : "; it may be " + list_words(names);
}

}  // namespace

Result<nlohmann::json> parse_object(std::string_view line) {
  Result<nlohmann::json> parsed = parse_json(line);
  if (!parsed && parsed.error().message.starts_with("the JSON ends"))
    return Error{"the JSON ends too early; each request is one line"};
  if (parsed && !parsed->is_object()) return Error{"a request is a JSON object"};
  return parsed;
}

const nlohmann::json* Fields::any(const char* name) {
  asked_.emplace_back(name);
  const auto found = object_.find(name);
  return found == object_.end() || found->is_null() ? nullptr : &*found;
}

void Fields::fail(std::string message) {
  if (status_) status_ = Error{std::move(message)};
}

std::optional<std::string> Fields::text(const char* name) {
  const nlohmann::json* value = any(name);
  if (value != nullptr && value->is_string()) return value->get<std::string>();
  if (value != nullptr) fail(fmt::format("'{}' must be text", name));
  return std::nullopt;
}

std::optional<bool> Fields::flag(const char* name) {
  const nlohmann::json* value = any(name);
  if (value != nullptr && value->is_boolean()) return value->get<bool>();
  if (value != nullptr) fail(fmt::format("'{}' must be true or false", name));
  return std::nullopt;
}

std::optional<double> Fields::number(const char* name, double lowest, double highest) {
  const nlohmann::json* value = any(name);
  if (value != nullptr && value->is_number() && value->get<double>() >= lowest &&
      value->get<double>() <= highest)
    return value->get<double>();
  if (value != nullptr) fail(fmt::format("'{}' must be a number from {:g} to {:g}", name, lowest, highest));
  return std::nullopt;
}

std::optional<Time> Fields::time(const char* name) {
  const nlohmann::json* value = any(name);
  if (value == nullptr) return std::nullopt;
  const Result<Time> time = parse_time(value->is_string()   ? value->get<std::string>()
                                       : value->is_number() ? fmt::format("{:f}", value->get<double>())
                                                            : value->type_name());
  if (time && *time >= Time()) return *time;
  fail(fmt::format("'{}': {}", name, time ? "a time cannot be negative" : time.error().message));
  return std::nullopt;
}

std::optional<std::vector<std::string>> Fields::texts(const char* name) {
  const nlohmann::json* value = any(name);
  if (value == nullptr) return std::nullopt;
  if (value->is_string()) return std::vector{value->get<std::string>()};
  if (value->is_array() &&
      std::all_of(value->begin(), value->end(), [](const auto& item) { return item.is_string(); }))
    return value->get<std::vector<std::string>>();
  fail(fmt::format("'{}' must be text, or a list of texts", name));
  return std::nullopt;
}

std::map<std::string, std::string> Fields::values(const char* name) {
  std::map<std::string, std::string> found;
  const nlohmann::json* object = any(name);
  if (object == nullptr) return found;
  for (auto item = object->begin(); object->is_object() && item != object->end(); ++item) {
    if (item->is_string() || item->is_number())
      found[item.key()] = item->is_string() ? item->get<std::string>() : item->dump();
  }
  if (!object->is_object() || found.size() != object->size())
    fail(fmt::format("'{}' must be an object whose values are texts or numbers", name));
  return found;
}

std::optional<std::size_t> Fields::place_of(const char* name, const std::string& word,
                                            std::span<const std::string> names) {
  auto found = std::ranges::find(names, word);
  if (found == names.end()) found = std::ranges::find(names, lower_case(trim(word)));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  fail(fmt::format("there is no {} '{}'{}", name, excerpt(word), advice_on(word, names)));
  return std::nullopt;
}

Result<> Fields::finish() const {
  for (const auto& item : object_.items()) {
    if (std::ranges::count(asked_, item.key()) == 0)
      return Error{
          fmt::format("there is no field '{}' here{}", excerpt(item.key()), advice_on(item.key(), asked_))};
  }
  return status_;
}

}  // namespace troupe

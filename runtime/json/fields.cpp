#include "runtime/json/fields.h"

#include <fmt/core.h>

#include "runtime/base/text.h"
#include "runtime/base/time_text.h"

namespace troupe {
namespace {

std::string advice_on(std::string_view typed, std::span<const std::string> names) {
  constexpr std::size_t most_listed = 20;
  return suggestion(typed, names, names.size() > most_listed ? "" : "it may be " + list_words(names));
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
  const JsonView value = object_[name];
  return value ? &value.json() : nullptr;
}

void Fields::fail(std::string message) {
  if (status_) status_ = Error{std::move(message)};
}

template <class Take>
auto Fields::read(const char* name, std::string_view wanted, Take take)
    -> std::optional<decltype(take(JsonView({})))> {
  try {
    if (any(name) != nullptr) return take(object_[name]);
  } catch (const JsonFault&) {
    fail(fmt::format("'{}' must be {}", name, wanted));
  }
  return std::nullopt;
}

std::optional<std::string> Fields::text(const char* name) {
  return read(name, "text", [](const JsonView& value) { return value.text(); });
}

std::optional<bool> Fields::flag(const char* name) {
  return read(name, "true or false", std::mem_fn(&JsonView::flag));
}

std::optional<double> Fields::number(const char* name, double lowest, double highest) {
  return read(name, fmt::format("a number from {:g} to {:g}", lowest, highest),
              [&](const JsonView& value) { return value.real_within(lowest, highest); });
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
  return read(name, "text, or a list of texts", [](const JsonView& value) {
    return value.json().is_string() ? std::vector{value.text()} : value.texts();
  });
}

std::map<std::string, std::string> Fields::values(const char* name) {
  std::map<std::string, std::string> found;
  read(name, "an object whose values are texts or numbers", [&](const JsonView& object) {
    for (const std::string& key : object.keys()) {
      const JsonView value = object.required(key);
      found[key] = value.json().is_number() ? value.json().dump() : value.text();
    }
    return true;
  });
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
  for (const std::string& key : object_.keys()) {
    if (std::ranges::count(asked_, key) == 0)
      return Error{fmt::format("there is no field '{}' here{}", excerpt(key), advice_on(key, asked_))};
  }
  return status_;
}

}  // namespace troupe

#pragma once

#include <map>
#include <span>

#include "runtime/base/time.h"
#include "runtime/json/json_view.h"

namespace troupe {

/// Parses a line that must be one object.
Result<nlohmann::json> parse_object(std::string_view line);

/// Reads the fields of a request. A field that is absent, null or wrong gives nothing, and the first fault is
/// kept.
class Fields {
 public:
  explicit Fields(const nlohmann::json& object) : object_(JsonView::borrowing(object)) {}

  std::optional<std::string> text(const char* name);
  std::optional<bool> flag(const char* name);
  std::optional<double> number(const char* name, double lowest, double highest);

  /// Seconds, or a time as scripts write it.
  std::optional<Time> time(const char* name);

  /// A list of texts, or one.
  std::optional<std::vector<std::string>> texts(const char* name);

  /// An object whose values are texts or numbers.
  std::map<std::string, std::string> values(const char* name);

  /// The place of a word among `names`.
  std::optional<std::size_t> place_of(const char* name, const std::string& word,
                                      std::span<const std::string> names);

  template <class Enum, std::size_t Size>
  std::optional<Enum> choice_of(const char* name, const std::optional<std::string>& word,
                                const EnumNames<Enum, Size>& names) {
    const std::optional<std::size_t> place =
        word ? place_of(name, *word, std::vector<std::string>(names.begin(), names.end())) : std::nullopt;
    return place ? std::optional(static_cast<Enum>(*place)) : std::nullopt;
  }

  /// Null where it is absent.
  const nlohmann::json* any(const char* name);

  void fail(std::string message);

  /// The first fault. A field that nothing has asked for comes before any other, as it may be their cause.
  Result<> finish() const;

 private:
  /// `wanted` is what the field must be, should `take` find fault with it.
  template <class Take>
  auto read(const char* name, std::string_view wanted, Take take)
      -> std::optional<decltype(take(JsonView({})))>;

  JsonView object_;
  std::vector<std::string> asked_;
  Result<> status_;
};

}  // namespace troupe

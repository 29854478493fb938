#pragma once

#include <memory>
#include <optional>

#include "runtime/base/enum_array.h"
#include "runtime/json/parsing.h"

namespace troupe {

/// Leaves a deep read at its first fault. The reader of each format catches it and gives a `Result`.
struct JsonFault {
  std::string path;  ///< Such as "/actors/0/id".
  std::string problem;
};

/// A value in a JSON document, or the lack of one, with checked access. It knows its own path, which its
/// faults name, and keeps the document alive.
class JsonView {
 public:
  /// The root of a document.
  explicit JsonView(nlohmann::json document)
      : value_(std::make_shared<const nlohmann::json>(std::move(document))) {}

  /// Of a document that outlives the view and all that is taken from it.
  static JsonView borrowing(const nlohmann::json& document) {
    return {{std::shared_ptr<void>(), &document}, ""};
  }

  explicit operator bool() const { return value_ != nullptr; }
  const std::string& path() const { return path_; }
  [[noreturn]] void fail(std::string_view problem) const;
  void require(bool holds, std::string_view problem) const {
    if (!holds) fail(problem);
  }

  /// Unchecked, for a value that may be of several kinds. It must be present.
  const nlohmann::json& json() const { return *value_; }

  /// A member that is null counts as absent.
  JsonView operator[](std::string_view key) const;
  JsonView required(std::string_view key) const;
  JsonView extension(std::string_view name) const { return (*this)["extensions"][name]; }
  std::vector<std::string> keys() const;

  /// A list that is absent is empty.
  std::size_t size() const;
  JsonView at(std::size_t index) const;
  std::vector<JsonView> items(std::size_t most = SIZE_MAX) const;

  /// The entry of this list whose number `reference` holds.
  JsonView named_by(const JsonView& reference) const { return at(reference.index(size())); }

  std::size_t index(std::size_t count) const;
  std::size_t whole(std::optional<std::size_t> otherwise = std::nullopt) const;
  std::uint64_t whole_within(std::uint64_t lowest, std::uint64_t highest) const;
  double real() const;
  double real_within(double lowest, double highest) const;
  float number(float otherwise) const;
  bool flag() const;
  std::string text(std::string_view otherwise = "") const;
  std::vector<std::string> texts() const;

  template <class Enum, std::size_t Size>
  Enum choice(const EnumNames<Enum, Size>& names) const {
    const std::optional<Enum> found = find_name(names, text());
    if (!found) fail("this name is unknown");
    return *found;
  }

  /// Leaves `numbers` as they are where there is no value.
  void read(std::span<float> numbers) const;

 private:
  JsonView(std::shared_ptr<const nlohmann::json> value, std::string path)
      : value_(std::move(value)), path_(std::move(path)) {}

  std::shared_ptr<const nlohmann::json> value_;
  std::string path_;
};

}  // namespace troupe

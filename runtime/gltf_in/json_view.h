#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace troupe::gltf {

/// Thrown and caught within this folder, to leave a deep read at its first fault.
struct Fault {
  std::string message;
};

/// A value in a glTF file's JSON, or the lack of one. It knows its own path, which its faults name.
class JsonView {
 public:
  static JsonView parse(std::string_view text);

  explicit operator bool() const { return value_ != nullptr; }
  const std::string& path() const { return path_; }
  [[noreturn]] void fail(std::string_view problem) const;

  JsonView operator[](std::string_view key) const;
  JsonView extension(std::string_view name) const { return (*this)["extensions"][name]; }
  std::vector<std::string> keys() const;

  /// A list that is absent is empty.
  std::size_t size() const;
  JsonView at(std::size_t index) const;
  std::vector<JsonView> items() const;

  /// The entry of this list whose number `reference` holds.
  JsonView named_by(const JsonView& reference) const { return at(reference.index(size())); }

  std::size_t index(std::size_t count) const;
  std::size_t whole(std::optional<std::size_t> otherwise = std::nullopt) const;
  float number(float otherwise) const;
  bool flag() const;
  std::string text(std::string_view otherwise = "") const;

  /// Leaves `numbers` as they are where there is no value.
  void read(std::span<float> numbers) const;

 private:
  JsonView(std::shared_ptr<const void> value, std::string path)
      : value_(std::move(value)), path_(std::move(path)) {}

  std::shared_ptr<const void> value_;
  std::string path_;
};

}  // namespace troupe::gltf

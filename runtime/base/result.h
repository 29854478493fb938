#pragma once

#include <optional>
#include <string>
#include <utility>

namespace troupe {

/// Whose fault a failure is. The values are the exit statuses.
enum class Fault { input = 1, usage = 2, machine = 3 };

struct Error {
  std::string message;  ///< Starts in lower case and has no full stop.
  Fault fault = Fault::input;
  int line = 0;  ///< From 1, in the text being read; 0 where no line applies.
};

inline Error machine_error(std::string message) { return {std::move(message), Fault::machine}; }
inline Error usage_error(std::string message) { return {std::move(message), Fault::usage}; }
inline Error error_at(int line, std::string message) { return {std::move(message), Fault::input, line}; }

/// A value, or the reason why there is none.
template <class T = void>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() { return value_.value(); }
  const T& operator*() const { return value_.value(); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  const Error& error() const { return error_; }

 private:
  std::optional<T> value_;
  Error error_;
};

template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }
  const Error& error() const { return *error_; }

 private:
  std::optional<Error> error_;
};

}  // namespace troupe

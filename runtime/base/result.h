#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>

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
  Result(T value) : state_(std::move(value)) {}
  Result(Error error) : state_(std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() { return std::get<0>(state_); }
  const T& operator*() const { return std::get<0>(state_); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  const Error& error() const { return std::get<1>(state_); }

 private:
  std::variant<T, Error> state_;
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

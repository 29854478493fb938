#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <utility>

#include "runtime/base/result.h"

/// Pipes and sockets. Where a `stop` descriptor is given, a wait ends as soon as that can be read.
namespace troupe {

inline constexpr int no_descriptor = -1;

/// Closes its descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = no_descriptor) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, no_descriptor)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }
  explicit operator bool() const { return number_ != no_descriptor; }

 private:
  int number_;
};

/// "cannot ACTION: " and what `errno` says.
Error system_error(std::string_view action);

/// False if not all could be written; `errno` then says why.
bool write_whole(int output, std::string_view bytes, int stop = no_descriptor);

/// Splits what comes from a descriptor into lines, in bounded memory.
class LineReader {
 public:
  LineReader(int input, std::size_t most_bytes, int stop = no_descriptor)
      : input_(input), stop_(stop), most_bytes_(most_bytes) {}

  /// Nothing at the end. A line past the limit is an error as soon as it passes it, and the rest of it is
  /// skipped.
  std::optional<Result<std::string>> next();

  /// Passes over spaces, line ends and a byte-order mark, and gives the byte after them, which stays unread.
  std::optional<char> peek();

  /// Input that has not come by then counts as its end.
  std::optional<std::chrono::steady_clock::time_point> deadline;

 private:
  bool fill();

  int input_;
  int stop_;
  std::size_t most_bytes_;
  std::string block_;
  std::size_t taken_ = 0;
  bool skipping_ = false;
};

}  // namespace troupe

#pragma once

#include <string>
#include <string_view>

#include "runtime/formats/typed_values.h"

namespace troupe {

/// Reads the numbers and quoted texts of a Praat file. All else only explains them, which is why the long
/// and the short form read alike. After the first fault every value is empty.
class PraatValues {
 public:
  PraatValues(std::string_view text, TypedNumbers& numbers) : rest_(text), numbers_(numbers) {}

  /// `what` names the value, for the message where it is missing.
  double number(std::string_view what);
  std::size_t count(std::string_view what);
  std::string text(std::string_view what);

  bool at_end();

  /// Where the last value began, or where `at_end` stopped.
  int line() const { return value_line_; }

  const Result<>& status() const { return status_; }
  void fail(std::string message);

 private:
  /// Moves to the next value, and gives it as it is written; empty at the end.
  std::string_view peek();
  void skip(std::size_t bytes);
  void fail_to_find(std::string_view what, std::string_view found);

  std::string_view rest_;
  TypedNumbers& numbers_;
  int line_ = 1;
  int value_line_ = 1;
  Result<> status_;
};

}  // namespace troupe

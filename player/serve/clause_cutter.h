#pragma once

#include "player/serve/clause.h"

namespace troupe::live {

/// Without the characters that no voice reads and XML does not hold. Tabs and the like become spaces.
std::string without_controls(std::string_view text);

/// Cuts Markdown into clauses while it is still being written, and leaves out its blocks of code. It takes
/// one byte at a time, so the clauses do not depend on how the text was divided into pieces.
class ClauseCutter {
 public:
  explicit ClauseCutter(const Language& language) : language_(language) {}

  /// Gives the clauses that are now whole.
  std::vector<Clause> add(std::string_view piece);

  /// Gives the rest.
  std::vector<Clause> finish();

 private:
  enum class LineKind : std::uint8_t { blank, prose, item, row, heading };

  void take(char byte);
  void take_code(char byte);
  void end_word();
  bool begin_line(std::string& word);
  void end_line();
  bool open_fence();
  void cut_if_whole();
  bool ends_before(std::string_view next) const;
  void cut(Time pause);

  const Language& language_;
  std::string word_;
  std::string text_;            ///< The whole words of the clause so far.
  std::size_t line_start_ = 0;  ///< Where in `text_` this line begins.
  LineKind line_ = LineKind::blank;
  std::string fence_;          ///< What opened the block of code, while within one.
  std::optional<Time> doubt_;  ///< The pause after `text_`, should the next word show that it is whole.
  Time pause_{};
  std::size_t said_ = 0;  ///< Bytes of the clauses so far.
  std::vector<Clause> whole_;
};

}  // namespace troupe::live

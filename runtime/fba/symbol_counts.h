#pragma once

#include <cstdint>
#include <vector>

namespace troupe::fba {

/// A symbol's part of a total: from `above` up to `above + count`. Symbol 0 lies at the top.
struct Share {
  int symbol = 0;
  int above = 0;
  int count = 1;
  int total = 1;
};

/// The adaptive model of one parameter. Of up to 3721 symbols few ever occur, so only counts above 1 are
/// stored, which keeps a decoder cheap to copy and to reset.
class SymbolCounts {
 public:
  SymbolCounts() = default;
  explicit SymbolCounts(int symbols) : symbols_(symbols), total_(symbols) {}

  int total() const { return total_; }
  Share share_of(int symbol) const;

  /// The share that holds `point`, which is from 0 up to the total.
  Share share_at(int point) const;

  void count(int symbol);

 private:
  struct Seen {
    std::int16_t symbol;
    std::int16_t extra;  ///< Its count less one.
  };

  int symbols_ = 1;
  int total_ = 1;
  std::vector<Seen> seen_;  ///< From the greatest symbol down.
};

}  // namespace troupe::fba

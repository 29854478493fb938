#include "runtime/fba/symbol_counts.h"

#include <algorithm>

namespace troupe::fba {

Share SymbolCounts::share_of(int symbol) const {
  Share share{symbol, symbols_ - 1 - symbol, 1, total_};
  for (const Seen& seen : seen_) {
    if (seen.symbol < symbol) break;
    (seen.symbol == symbol ? share.count : share.above) += seen.extra;
  }
  return share;
}

Share SymbolCounts::share_at(int point) const {
  int extra_above = 0;
  for (const Seen& seen : seen_) {
    const int above = symbols_ - 1 - seen.symbol + extra_above;
    if (point < above) break;
    if (point <= above + seen.extra) return {seen.symbol, above, 1 + seen.extra, total_};
    extra_above += seen.extra;
  }
  return {symbols_ - 1 - (point - extra_above), point, 1, total_};
}

void SymbolCounts::count(int symbol) {
  constexpr int greatest_total = 16383;
  if (total_ == greatest_total) {
    total_ = symbols_;
    for (Seen& seen : seen_) {
      seen.extra = static_cast<std::int16_t>(seen.extra / 2);
      total_ += seen.extra;
    }
    std::erase_if(seen_, [](const Seen& seen) { return seen.extra == 0; });
  }
  auto place = std::ranges::find_if(seen_, [&](const Seen& seen) { return seen.symbol <= symbol; });
  if (place == seen_.end() || place->symbol != symbol)
    place = seen_.insert(place, {static_cast<std::int16_t>(symbol), 0});
  ++place->extra;
  ++total_;
}

}  // namespace troupe::fba

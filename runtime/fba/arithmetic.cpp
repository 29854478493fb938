#include "runtime/fba/arithmetic.h"

namespace troupe::fba {
namespace {

constexpr int quarter = 16384;
constexpr int half = 2 * quarter;

/// After this many zeros a one is stuffed in, lest they be taken for a start code.
constexpr int longest_zero_run = 22;

}  // namespace

void CodeInterval::narrow(const Share& share) {
  const int width = high - low + 1;
  high = low + width * (share.above + share.count) / share.total - 1;
  low += width * share.above / share.total;
}

std::optional<int> CodeInterval::shift() {
  const bool straddles = high >= half && low < half;
  if (straddles && (low < quarter || high >= half + quarter)) return std::nullopt;
  const int offset = straddles ? quarter : high < half ? 0 : half;
  low = 2 * (low - offset);
  high = 2 * (high - offset) + 1;
  return offset;
}

void SegmentWriter::put(const SymbolCounts& counts, int symbol) {
  interval_.narrow(counts.share_of(symbol));
  while (const std::optional<int> offset = interval_.shift()) {
    if (*offset == quarter) {
      ++deferred_;
    } else {
      emit(*offset == half);
    }
  }
}

void SegmentWriter::finish() {
  ++deferred_;
  emit(interval_.low >= quarter);
}

void SegmentWriter::emit(bool bit) {
  for (int i = 0; i <= deferred_; ++i) {
    if (zeros_ == longest_zero_run) {
      bits_.put(true);
      zeros_ = 0;
    }
    const bool next = i == 0 ? bit : !bit;
    bits_.put(next);
    zeros_ = next ? 0 : zeros_ + 1;
  }
  deferred_ = 0;
}

int SegmentReader::Unstuffed::next() {
  if (zeros == longest_zero_run) {
    sound = bits.bit() && sound;
    zeros = 0;
  }
  const bool bit = bits.bit();
  zeros = bit ? 0 : zeros + 1;
  return bit ? 1 : 0;
}

SegmentReader::SegmentReader(const BitReader& bits) : ahead_{bits}, behind_{bits} {
  for (int i = 0; i < 16; ++i) value_ = 2 * value_ + ahead_.next();
}

int SegmentReader::get(const SymbolCounts& counts) {
  const int width = interval_.high - interval_.low + 1;
  const Share share = counts.share_at(((value_ - interval_.low + 1) * counts.total() - 1) / width);
  interval_.narrow(share);
  while (const std::optional<int> offset = interval_.shift()) {
    value_ = 2 * (value_ - *offset) + ahead_.next();
    behind_.next();
  }
  return share.symbol;
}

bool SegmentReader::finish(BitReader& bits) {
  behind_.next();
  behind_.next();
  bits = behind_.bits;
  // The encoder's last two bits name the second quarter of the range or the third.
  return behind_.sound && value_ / quarter == (interval_.low < quarter ? 1 : 2);
}

}  // namespace troupe::fba

#pragma once

#include <optional>

#include "runtime/fba/bits.h"
#include "runtime/fba/symbol_counts.h"

/// The arithmetic coder. A segment is a run of symbols that is coded, and ended, on its own.
namespace troupe::fba {

/// The 16-bit interval that both sides narrow in step.
struct CodeInterval {
  int low = 0;
  int high = 65535;

  void narrow(const Share& share);

  /// Doubles the interval if its next bit is settled or deferred, and returns what was taken off it first.
  std::optional<int> shift();
};

class SegmentWriter {
 public:
  explicit SegmentWriter(BitWriter& bits) : bits_(bits) {}

  void put(const SymbolCounts& counts, int symbol);
  void finish();

 private:
  void emit(bool bit);

  BitWriter& bits_;
  CodeInterval interval_;
  int deferred_ = 0;
  int zeros_ = 0;
};

class SegmentReader {
 public:
  explicit SegmentReader(const BitReader& bits);

  int get(const SymbolCounts& counts);

  /// Moves `bits` to just after the segment, and tells whether it was stuffed and ended as it must be.
  bool finish(BitReader& bits);

 private:
  /// Reads a segment's bits without those that were stuffed in.
  struct Unstuffed {
    BitReader bits;
    int zeros = 0;
    bool sound = true;

    int next();
  };

  Unstuffed ahead_;   ///< Runs on into the fields that follow, where stuffing means nothing.
  Unstuffed behind_;  ///< Has read one bit for each shift.
  CodeInterval interval_;
  int value_ = 0;
};

}  // namespace troupe::fba

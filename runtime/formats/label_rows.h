#pragma once

#include "runtime/base/result.h"
#include "runtime/speech/labels.h"

/// What the readers of timing files share.
namespace troupe {

/// A label with its times in the file's own unit.
struct LabelRow {
  std::string name;
  double start = 0;
  double end = 0;
  int line = 0;
};

/// Adds a row, unless there would be too many.
Result<> add_label_row(std::vector<LabelRow>& rows, LabelRow row);

/// The median length of the rows that are not silences, which tells their unit; 0 where there are none.
double usual_row_length(std::span<const LabelRow> rows);

/// Whether a name such as `sil` or `pau` stands for a silence, or is a word like any other.
enum class LabelKind : std::uint8_t { coded, said };

/// The rows that are not silences or empty, once all are found to be in order. `length` grows to cover them
/// all.
Result<std::vector<Label>> labels_of_rows(std::span<const LabelRow> rows, double seconds_per_unit,
                                          Time& length, LabelKind kind = LabelKind::coded);

}  // namespace troupe

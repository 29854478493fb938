#include "runtime/formats/label_rows.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe {

Result<> add_label_row(std::vector<LabelRow>& rows, LabelRow row) {
  constexpr std::size_t most_rows = 1'000'000;
  if (rows.size() == most_rows)
    return error_at(row.line, "the file is past the limit of 1,000,000 labels; divide it");
  rows.push_back(std::move(row));
  return {};
}

double usual_row_length(std::span<const LabelRow> rows) {
  std::vector<double> lengths;
  for (const LabelRow& row : rows) {
    if (row.end > row.start && !is_silence_label(row.name)) lengths.push_back(row.end - row.start);
  }
  if (lengths.empty()) return 0;
  const auto middle = lengths.begin() + std::ssize(lengths) / 2;
  std::ranges::nth_element(lengths, middle);
  return *middle;
}

Result<std::vector<Label>> labels_of_rows(std::span<const LabelRow> rows, double seconds_per_unit,
                                          Time& length, LabelKind kind) {
  // Tools round each time by itself, so neighbours may overlap by this many seconds.
  constexpr double rounding = 0.0015;
  std::vector<Label> labels;
  double reached = 0;
  for (const LabelRow& row : rows) {
    const double start = row.start * seconds_per_unit;
    const double end = row.end * seconds_per_unit;
    const auto fault = [&](const std::string& what) {
      return error_at(row.line,
                      (row.name.empty() ? "the interval " : fmt::format("'{}' ", excerpt(row.name))) + what);
    };
    if (start < -rounding) return fault(fmt::format("starts at {:g}s, before zero", start));
    if (end < start) return fault(fmt::format("ends at {:g}s, before its start at {:g}s", end, start));
    if (end > to_seconds(limits::performance)) return fault("ends past the limit of 24 hours");
    if (start < reached - rounding)
      return fault(fmt::format("starts at {:g}s, before the one above it ends at {:g}s", start, reached));
    Label label{row.name, from_seconds(std::max(start, reached)), from_seconds(end), row.line};
    if (label.end > label.start && (kind == LabelKind::said || !is_silence_label(label.name)))
      labels.push_back(std::move(label));
    reached = std::max(reached, end);
  }
  length = std::max(length, from_seconds(reached));
  return labels;
}

}  // namespace troupe

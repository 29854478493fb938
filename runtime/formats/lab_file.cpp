#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/formats/label_rows.h"
#include "runtime/formats/timing_file.h"

namespace troupe {
namespace {

/// The usual length of a label, in the file's own numbers, tells their unit.
struct LabUnits {
  static constexpr double most_seconds = 10;
  static constexpr double least_htk = 40'000;
  static constexpr double htk_seconds = 1e-7;
};

/// The phone of `a-b+c`, however much more context stands around that.
std::string_view without_context(std::string_view label) {
  const std::size_t plus = label.find('+');
  if (plus == std::string_view::npos || plus == 0) return label;
  const std::size_t minus = label.rfind('-', plus);
  return minus == std::string_view::npos ? label.substr(0, plus) : label.substr(minus + 1, plus - minus - 1);
}

/// HTS may give a line to each state of a phone, numbered from `[2]`.
bool is_later_state(std::string_view label) {
  return label.size() > 3 && label.ends_with(']') && label[label.size() - 3] == '[' &&
         label[label.size() - 2] > '2' && label[label.size() - 2] <= '9';
}

/// Festival's and Xwaves' lines, after a header, are an end, a colour and a label.
void read_as_ends(std::vector<LabelRow>& rows) {
  double reached = 0;
  for (LabelRow& row : rows) {
    row.end = row.start;
    row.start = reached;
    reached = row.end;
  }
}

bool is_lab_header(std::string_view line, std::string_view first_field) {
  constexpr auto keywords = std::to_array<std::string_view>(
      {"separator", "nfields", "signal", "type", "color", "font", "comment", "."});
  // An HTK master label file names its recording in quotes, and ends with a full stop.
  const bool is_name = line.starts_with('"') && line.find('"', 1) == line.size() - 1;
  return is_name || std::ranges::find(keywords, lower_case(first_field)) != keywords.end();
}

/// Audacity divides its fields by tabs, and a label may be several words. Elsewhere HTK's scores follow it.
std::string_view label_of_line(std::string_view line, std::span<const std::string_view> fields) {
  if (fields.size() > 3 && std::ranges::count(line, '\t') == 2 && !parse_number(fields[3]))
    return trim(line.substr(line.rfind('\t')));
  return fields.size() > 2 ? fields[2] : "";
}

Result<std::vector<LabelRow>> read_lab_rows(std::string_view text, TypedNumbers& numbers) {
  std::vector<LabelRow> rows;
  DataLines lines(text);
  while (const std::optional<TextLine> line = lines.next()) {
    const std::vector<std::string_view> fields = split_values(line->text);
    const std::optional<double> start = numbers.read(fields[0], line->number);
    if (!start && is_lab_header(line->text, fields[0])) continue;
    const std::optional<double> end = numbers.read(fields.size() > 1 ? fields[1] : "", line->number);
    if (!start || !end) {
      return error_at(
          line->number,
          fmt::format("'{}' is not a start, an end and a label, such as '0.1 0.25 aa'", excerpt(line->text)));
    }
    std::string_view label = label_of_line(line->text, fields);
    if (is_later_state(label) && !rows.empty()) {
      rows.back().end = *end;
      continue;
    }
    if (label.ends_with("[2]")) label.remove_suffix(3);
    const Result<> added =
        add_label_row(rows, {std::string(without_context(label)), *start, *end, line->number});
    if (!added) return added.error();
  }
  const auto has_first_colour = [&](const LabelRow& row) { return row.end == rows.front().end; };
  if (rows.size() > 1 && std::ranges::all_of(rows, has_first_colour)) read_as_ends(rows);
  return rows;
}

}  // namespace

Result<SpeechLabels> read_lab(std::string_view text, TypedNumbers& numbers) {
  const Result<std::vector<LabelRow>> rows = read_lab_rows(text, numbers);
  if (!rows) return rows.error();
  const double usual = usual_row_length(*rows);
  if (usual > LabUnits::most_seconds && usual < LabUnits::least_htk) {
    return error_at(
        rows->front().line,
        fmt::format("a usual label here lasts {:g}, which is neither seconds nor HTK's units of 100 "
                    "ns; write the times in one of those",
                    usual));
  }
  SpeechLabels labels;
  Result<std::vector<Label>> spoken = labels_of_rows(
      *rows, usual < LabUnits::least_htk && usual > 0 ? 1 : LabUnits::htk_seconds, labels.length);
  if (!spoken) return spoken.error();
  if (spoken->empty()) return Error{"the file has no phones or words; write lines such as '0.1 0.25 aa'"};
  (are_words(*spoken) ? labels.words : labels.phones) = std::move(*spoken);
  return labels;
}

}  // namespace troupe

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/formats/label_rows.h"
#include "runtime/formats/timing_file.h"

namespace troupe {
namespace {

/// MBROLA's `;; T = 1.2` stretches the phones after it.
std::optional<std::string_view> pho_time_ratio(std::string_view line) {
  const std::size_t equals = line.find('=');
  if (!line.starts_with(";;") || equals == std::string_view::npos ||
      lower_case(trim(line.substr(2, equals - 2))) != "t")
    return std::nullopt;
  return trim(line.substr(equals + 1));
}

/// Pairs of a place and a frequency, with or without brackets.
bool is_pitch(std::string_view field) {
  return field.find_first_not_of("0123456789.,()+-") == std::string_view::npos || parse_number(field);
}

}  // namespace

Result<SpeechLabels> read_pho(std::string_view text, TypedNumbers& numbers) {
  // No phone lasts this many seconds, or so few milliseconds.
  constexpr double unit_divide = 4;
  std::vector<LabelRow> rows;
  double ratio = 1;
  DataLines lines(text);
  while (const std::optional<TextLine> line = lines.next()) {
    if (const std::optional<std::string_view> written = pho_time_ratio(line->text)) {
      ratio = numbers.read(*written, line->number).value_or(0);
      if (ratio <= 0)
        return error_at(line->number, fmt::format("T takes a number above 0, not '{}'", excerpt(*written)));
    }
    const std::vector<std::string_view> fields = split_values(line->text.substr(0, line->text.find(';')));
    if (fields.empty()) continue;
    const std::optional<double> length =
        fields.size() > 1 ? numbers.read(fields[1], line->number) : std::nullopt;
    if (!length || *length < 0 || !std::all_of(fields.begin() + 2, fields.end(), is_pitch)) {
      return error_at(line->number, fmt::format("'{}' is not a phone and its length, such as 'a 120'",
                                                excerpt(line->text)));
    }
    const double start = rows.empty() ? 0 : rows.back().end;
    const Result<> added =
        add_label_row(rows, {std::string(fields[0]), start, start + *length * ratio, line->number});
    if (!added) return added.error();
  }
  SpeechLabels labels;
  Result<std::vector<Label>> phones =
      labels_of_rows(rows, usual_row_length(rows) < unit_divide ? 1 : 1e-3, labels.length);
  if (!phones) return phones.error();
  if (phones->empty()) return Error{"the file has no phones; write lines such as 'a 120'"};
  labels.phones = std::move(*phones);
  return labels;
}

}  // namespace troupe

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/formats/label_rows.h"
#include "runtime/formats/timing_file.h"
#include "runtime/formats/timing_json.h"
#include "runtime/speech/retiming.h"

namespace troupe {
namespace {

constexpr std::string_view rhubarb_shapes = "abcdefghx";
constexpr std::array<Viseme, rhubarb_shapes.size()> rhubarb_visemes = {Viseme::pp, Viseme::ss, Viseme::e,
                                                                       Viseme::aa, Viseme::oh, Viseme::ou,
                                                                       Viseme::ff, Viseme::nn, Viseme::sil};

Result<SpeechLabels> labels_of_shapes(std::span<const LabelRow> rows) {
  for (const LabelRow& row : rows) {
    if (row.name.size() == 1 && rhubarb_shapes.find(lower_case(row.name)) != std::string_view::npos) continue;
    return error_at(row.line, fmt::format("there is no mouth shape '{}'; Rhubarb's are A to H, and X",
                                          excerpt(row.name)));
  }
  SpeechLabels labels;
  const Result<std::vector<Label>> shapes = labels_of_rows(rows, 1, labels.length);
  if (!shapes) return shapes.error();
  if (labels.length == Time()) return Error{"the file has no mouth shapes that take any time"};
  for (const Label& shape : *shapes) {
    const Viseme viseme = rhubarb_visemes[rhubarb_shapes.find(lower_case(shape.name))];
    if (viseme != Viseme::sil) append_viseme(labels.visemes, {viseme, shape.start, shape.end});
  }
  return labels;
}

}  // namespace

Result<SpeechLabels> read_rhubarb_tsv(std::string_view text, TypedNumbers& numbers) {
  std::vector<LabelRow> rows;
  DataLines lines(text);
  while (const std::optional<TextLine> line = lines.next()) {
    const std::vector<std::string_view> fields = split_values(line->text);
    const std::optional<double> start = numbers.read(fields.size() == 2 ? fields[0] : "", line->number);
    if (!start) {
      return error_at(line->number, fmt::format("'{}' is not a time and a mouth shape, such as '0.25 B'",
                                                excerpt(line->text)));
    }
    if (!rows.empty()) rows.back().end = std::max(rows.back().start, *start);
    if (const Result<> added = add_label_row(rows, {std::string(fields[1]), *start, *start, line->number});
        !added)
      return added.error();
  }
  // Rhubarb ends with a rest. A last line of another shape has no end, and is given a phone's length.
  constexpr double last_seconds = 0.1;
  if (!rows.empty() && lower_case(rows.back().name) != "x") rows.back().end += last_seconds;
  return labels_of_shapes(rows);
}

JsonTimings read_rhubarb_json(std::span<const JsonView> records, TypedNumbers& numbers) {
  const JsonView cues = records.front()["mouthcues"];
  if (!cues) return std::nullopt;
  std::vector<LabelRow> rows;
  for (std::size_t i = 0; i < cues.size(); ++i) {
    const JsonView cue = cues.at(i);
    const std::optional<double> start = number_in(cue, "start", numbers);
    const std::optional<double> end = number_in(cue, "end", numbers);
    const int line = line_of_record(cue);
    if (!start || !end || !cue["value"])
      return error_at(line,
                      "a mouth cue needs a 'start' and an 'end' in seconds, and a shape as its 'value'");
    if (const Result<> added =
            add_label_row(rows, {std::string(trim(cue["value"].text())), *start, *end, line});
        !added)
      return added.error();
  }
  return labels_of_shapes(rows);
}

}  // namespace troupe

#include "runtime/formats/viseme_file.h"

#include <fmt/core.h>
#include <cmath>

#include "runtime/base/text.h"
#include "runtime/base/time_text.h"

namespace troupe {
namespace {

Result<Viseme> parse_viseme(std::string_view text) {
  if (const auto named = find_name(viseme_names, lower_case(text))) return *named;
  if (const std::optional<double> number = parse_number(text)) {
    if (*number >= 0 && *number < viseme_count && *number == std::floor(*number)) {
      return static_cast<Viseme>(static_cast<int>(*number));
    }
    return Error{
        fmt::format("there is no viseme {}; the numbers are 0 to {}", excerpt(text), viseme_count - 1)};
  }
  const std::vector<std::string> names(viseme_names.begin(), viseme_names.end());
  return Error{fmt::format("there is no viseme '{}'{}", excerpt(text),
                           suggestion(text, names, "write " + list_words(names)))};
}

Result<TimedViseme> parse_viseme_line(const TextLine& whole, Time previous_end, TypedNumbers& numbers) {
  const std::string_view line = whole.text;
  const std::vector<std::string_view> fields = split_values(line.substr(0, line.find('#')));
  if (fields.size() != 3) {
    return Error{
        fmt::format("'{}' is not a start, an end and a viseme, such as '0.1 0.25 aa'", excerpt(line))};
  }
  const Result<Time> start = parse_time(numbers.with_point(fields[0], whole.number));
  if (!start) return start.error();
  const Result<Time> end = parse_time(numbers.with_point(fields[1], whole.number));
  if (!end) return end.error();
  const Result<Viseme> viseme = parse_viseme(fields[2]);
  if (!viseme) return viseme.error();
  if (*end <= *start) {
    return Error{fmt::format("the viseme ends at {}, which is not after its start at {}", format_time(*end),
                             format_time(*start))};
  }
  if (*start < previous_end) {
    return Error{fmt::format("the viseme starts at {}, before the one above it ends at {}",
                             format_time(*start), format_time(previous_end))};
  }
  return TimedViseme{*viseme, *start, *end};
}

}  // namespace

Result<SpeechTiming> read_visemes(std::string_view text, TypedNumbers& numbers) {
  SpeechTiming timing;
  DataLines lines(text);
  while (const std::optional<TextLine> line = lines.next()) {
    const Result<TimedViseme> timed = parse_viseme_line(*line, timing.length, numbers);
    if (!timed) return error_at(line->number, timed.error().message);
    if (timed->viseme != Viseme::sil) timing.visemes.push_back(*timed);
    timing.length = timed->end;
  }
  if (timing.length == Time{}) return Error{"the file has no visemes; write lines such as '0.1 0.25 aa'"};
  return timing;
}

}  // namespace troupe

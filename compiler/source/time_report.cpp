#include "compiler/source/time_report.h"

#include "runtime/base/time_text.h"

namespace troupe {

std::optional<Time> read_time(std::string_view text, const Span& span, Diagnostics& diagnostics,
                              Time longest) {
  const Result<Time> time = parse_time(text, longest);
  if (time) return *time;
  const std::vector<std::string> readings = readings_of_ambiguous_time(text);
  Diagnostic& diagnostic = diagnostics.report(readings.empty() ? Code::bad_time : Code::ambiguous_time, span,
                                              time.error().message);
  for (const std::string& reading : readings) diagnostic.fix(span, reading, false);
  return std::nullopt;
}

}  // namespace troupe

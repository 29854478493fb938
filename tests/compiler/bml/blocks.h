#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "compiler/source/printing.h"
#include "tests/staging/staging.h"

namespace troupe::testing {

/// A block of BML 1.0, whose content starts on the next line.
inline std::string block(std::string_view content, std::string_view attributes = "id='b'") {
  return fmt::format(
      "<bml xmlns='http://www.bml-initiative.org/bml/bml-1.0' "
      "xmlns:ext='http://www.bml-initiative.org/bml/coreextensions-1.0' {}>\n{}</bml>",
      attributes, content);
}

/// Throws unless the script compiles with exactly those diagnostics.
inline Program performed(std::string script, std::string_view codes = "") {
  Compilation compilation = Stage().compile(std::move(script));
  if (!compilation.program || codes_of(compilation) != codes)
    throw std::runtime_error("unexpected diagnostics:\n" + diagnostics_text(compilation.diagnostics));
  return std::move(*compilation.program);
}

/// A cue's start, ready, stroke, relax and end, in seconds.
inline std::vector<double> times_of(const Program& program, std::string_view id) {
  std::vector<double> times;
  for (const Point point : all_values<Point, 5>())
    times.push_back(to_seconds(time_of(cue_named(program, id), point)));
  return times;
}

inline double seconds_at(const Program& program, std::string_view id, Point point) {
  return to_seconds(time_of(cue_named(program, id), point));
}

inline auto are_near(const std::vector<double>& times) {
  return ::testing::Pointwise(::testing::DoubleNear(1e-6), times);
}

}  // namespace troupe::testing

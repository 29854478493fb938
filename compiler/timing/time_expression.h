#pragma once

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"

namespace troupe {

/// One of a cue's moments, as the author names it: `stroke`, a mark, or `word(N)`.
struct PointName {
  std::string name = "start";
  std::optional<std::size_t> word;  ///< From 1.
  Span span;
};

struct TimeExpression {
  enum class Base : std::uint8_t { part_start, autosynch, autoafter, reference };

  Base base = Base::autoafter;
  Time offset{};
  std::string id;  ///< Of the cue that a reference names.
  Span id_span;
  PointName point;
};

/// Each reads a value, and reports what is wrong with it.
std::optional<TimeExpression> read_time_expression(const XmlValue& value, Diagnostics& diagnostics);
PointName read_point_name(const XmlValue& value);

}  // namespace troupe

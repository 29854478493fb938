#pragma once

#include "compiler/rule_text/syntax.h"

/// Each reports what is wrong, and then gives a value that does no harm.
namespace troupe::rule_text {

/// It may be followed by one of `units`.
double number_in(const Node& node, double lowest, double highest, Diagnostics& diagnostics,
                 std::initializer_list<std::string_view> units = {});

double metres_in(const Node& node, Diagnostics& diagnostics);
Time time_in(const Node& node, Diagnostics& diagnostics);

/// Such as `9:30`, since midnight.
Time time_of_day_in(const XmlValue& value, Diagnostics& diagnostics);

/// `NAME` or `NAME=NUMBER` in a list of words. With no number it is 1.
struct WeightedName {
  XmlValue name;  ///< In lower case.
  double weight = 1;
};
std::vector<WeightedName> weighted_names(const XmlValue* list, double lowest, double highest,
                                         Diagnostics& diagnostics);

}  // namespace troupe::rule_text

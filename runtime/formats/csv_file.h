#pragma once

#include <string>
#include <vector>

#include "runtime/base/result.h"

namespace troupe {

struct CsvRow {
  int line = 0;  ///< Where it starts, from 1.
  std::vector<std::string> values;
};

/// Every row has one value for each column.
struct CsvTable {
  CsvRow columns;
  std::vector<CsvRow> rows;
};

/// Reads RFC 4180 with a header, as spreadsheets save it: in UTF-8, UTF-16 or Windows-1252, and divided by
/// commas, semicolons or tabs. Empty rows and columns, and spaces outside quotes, are left out.
Result<CsvTable> read_csv(std::string bytes);

/// In quotes where it needs them, and after an apostrophe where a spreadsheet would run it as a formula.
std::string csv_field(std::string_view text);

}  // namespace troupe

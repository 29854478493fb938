#pragma once

#include <map>

#include "runtime/base/file_system.h"
#include "runtime/formats/csv_file.h"

namespace troupe {

/// One row of the table of `--each`.
struct Variant {
  int line = 0;
  std::map<std::string, std::string> values;  ///< By column.
  std::vector<Path> outputs;
};

/// Fills each `{column}` of the outputs from each row. No value can lead an output into another folder.
/// Outputs that two rows would share are a wrong command line.
Result<std::vector<Variant>> variants_of(const CsvTable& table, const std::vector<Path>& outputs);

}  // namespace troupe

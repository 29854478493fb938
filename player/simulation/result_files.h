#pragma once

#include "runtime/base/enum_array.h"
#include "runtime/base/output_file.h"

namespace troupe {

enum class ResultFile : std::uint8_t {
  interactions,
  relationships,
  indicators,
  society,
  report,
  runs,
  summary
};
inline constexpr EnumNames<ResultFile, 7> result_file_names = {{"interactions.csv", "relationships.csv",
                                                                "indicators.csv", "final.siml", "report.html",
                                                                "runs.csv", "summary.csv"}};

/// The files of a simulation, which appear together or not at all.
class ResultFiles {
 public:
  /// Makes the folder if need be.
  static Result<ResultFiles> create(const Path& folder, const std::vector<Path>& inputs);

  OutputFile& operator[](ResultFile file) { return *files_[index_of(file)]; }

  Result<> commit();

 private:
  std::vector<std::unique_ptr<OutputFile>> files_;
};

}  // namespace troupe

#include "runtime/formats/fba_file.h"

namespace troupe {

Result<ClipReading> read_fba(std::string, std::optional<Dialect>, const StandardFaces&) {
  return Error{"UNWRITTEN"};
}

}  // namespace troupe

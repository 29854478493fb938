#include "runtime/formats/clip_file.h"

#include "runtime/formats/bap_file.h"
#include "runtime/formats/fap_file.h"

namespace troupe {

Result<ClipReading> read_clip(const Path& name, std::string_view text, std::optional<Dialect> dialect,
                              const StandardFaces& faces) {
  return extension_of(name) == ".fap" ? read_fap(text, faces) : read_bap(text, dialect);
}

}  // namespace troupe

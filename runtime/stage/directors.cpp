#include "runtime/stage/directors.h"

namespace troupe {

void direct(Program&) {}

}  // namespace troupe

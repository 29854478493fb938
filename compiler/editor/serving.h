#pragma once

#include "compiler/editor/server.h"

namespace troupe::editor {

/// Joins a server to two descriptors, until it exits or its input ends.
Result<> serve(Server& server, int input, int output);

}  // namespace troupe::editor

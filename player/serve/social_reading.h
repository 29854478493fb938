#pragma once

#include "player/serve/dial.h"
#include "player/simulation/group_snapshot.h"
#include "runtime/base/result.h"
#include "runtime/json/json_view.h"

/// Read the server's `group` and `attitudes` messages. Every id and index in the result is valid.
namespace troupe::live {

GroupSnapshot read_group(const JsonView& message);
Dials read_attitudes(const JsonView& message);

}  // namespace troupe::live

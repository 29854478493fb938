#pragma once

#include <nlohmann/json.hpp>

#include "player/serve/dial.h"
#include "player/simulation/group_snapshot.h"
#include "runtime/base/result.h"

/// Read the server's `group` and `attitudes` messages. Every id and index in the result is valid.
namespace troupe::live {

Result<GroupSnapshot> read_group(const nlohmann::json& message);
Result<Dials> read_attitudes(const nlohmann::json& message);

}  // namespace troupe::live

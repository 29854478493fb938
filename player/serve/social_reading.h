#pragma once

#include <nlohmann/json.hpp>

#include "player/serve/dial.h"
#include "player/simulation/group_snapshot.h"
#include "runtime/base/result.h"

/// Reads the server's messages of those types. Every id and place in what is returned can be used unchecked.
namespace troupe::live {

Result<GroupSnapshot> read_group(const nlohmann::json& message);
Result<Dials> read_attitudes(const nlohmann::json& message);

}  // namespace troupe::live

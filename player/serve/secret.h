#pragma once

#include "runtime/base/result.h"

/// The secret with which a client that is not the user's own may drive a server.
namespace troupe::live {

/// `$TROUPE_SECRET`, if it is set.
std::optional<std::string> secret_in_environment();

/// `$TROUPE_SECRET`, which must have at least 16 characters, or a random secret if it is not set.
Result<std::string> server_secret();

/// Whether a line is a `hello` request that gives `secret`.
bool gives_secret(std::string_view line, std::string_view secret);

}  // namespace troupe::live

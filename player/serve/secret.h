#pragma once

#include "runtime/base/result.h"

/// The secret with which a client that is not the user's own may drive a server.
namespace troupe::live {

/// `$TROUPE_SECRET`, if it is set.
std::optional<std::string> secret_in_environment();

/// That one, which must be too long to guess, or else a random one.
Result<std::string> server_secret();

/// Whether a line is a `hello` with that secret.
bool gives_secret(std::string_view line, std::string_view secret);

}  // namespace troupe::live

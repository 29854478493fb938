#pragma once

#include "runtime/base/descriptors.h"

namespace troupe::live {

/// Whether a TCP connection comes over loopback from a program of the user who runs this one. Linux forgets
/// who owned a socket once it has been closed, and such a peer is a stranger.
bool is_own_user(const Descriptor& connection);

}  // namespace troupe::live

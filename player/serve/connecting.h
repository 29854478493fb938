#pragma once

#include <chrono>

#include "runtime/base/descriptors.h"

namespace troupe::live {

/// Opens a TCP connection to `PORT` on this machine, or to `HOST:PORT`. Its descriptor does not block.
Result<Descriptor> connect_to(const std::string& address, std::chrono::milliseconds patience);

}  // namespace troupe::live

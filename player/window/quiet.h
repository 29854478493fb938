#pragma once

#include <fcntl.h>
#include <unistd.h>

#include "runtime/base/descriptors.h"

namespace troupe::window {

/// Silences standard error while it lives, since SDL tries one driver after another and each that fails
/// complains there.
class QuietDrivers {
 public:
  QuietDrivers() { dup2(Descriptor(::open("/dev/null", O_WRONLY | O_CLOEXEC)).number(), STDERR_FILENO); }
  QuietDrivers(const QuietDrivers&) = delete;
  QuietDrivers& operator=(const QuietDrivers&) = delete;
  ~QuietDrivers() { dup2(kept_.number(), STDERR_FILENO); }

 private:
  Descriptor kept_{fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)};
};

}  // namespace troupe::window

#pragma once

#include <cstdint>

#include "runtime/base/descriptors.h"

namespace troupe::live {

/// A TCP port. None of its descriptors block.
struct Listener {
  Descriptor socket;
  std::uint16_t port = 0;

  /// `host` is an IPv4 or IPv6 address, or `localhost`. No name is looked up.
  static Result<Listener> open(const std::string& host, std::uint16_t port);

  /// Empty if the caller has gone again.
  Descriptor accept() const;
};

}  // namespace troupe::live

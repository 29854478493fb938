#pragma once

#include "runtime/camera/needs.h"

namespace troupe {

/// A framing, and the time within which it may be used.
struct Offer {
  Interval span;
  Framing framing;
};

/// The wide shot, each need's own framing, and two-shots of those who are needed together. In order of start.
std::vector<Offer> offers_for(std::span<const Need* const> needs, const Interval& span,
                              const Attendance& attendance);

/// What a second of that picture is worth to the need.
float worth_to(const Need& need, const Framing& picture);

}  // namespace troupe

#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace troupe::dialogue {

/// A stretch of equal steps of time that is spent looking at someone, or away.
struct ContactRun {
  std::size_t first = 0;
  std::size_t length = 0;
  bool looks = false;
};

/// Spends as nearly as it can `wanted` steps in looking, where `wishes` are highest. No run is shorter than
/// `shortest`, except a first or last look, which joins one beyond these steps.
std::vector<ContactRun> share_out_contact(std::span<const float> wishes, float wanted, std::size_t shortest);

}  // namespace troupe::dialogue

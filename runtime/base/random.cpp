#include "runtime/base/random.h"

#include <cmath>

#include "runtime/base/curves.h"
#include "runtime/base/hash.h"

namespace troupe {

RandomStream::RandomStream(std::uint64_t seed, std::string_view actor, std::string_view purpose)
    : key_(hash_bytes(purpose, hash_bytes(actor, seed))) {}

float RandomStream::uniform(std::int64_t index) const {
  // SplitMix64's finaliser.
  std::uint64_t bits = key_ + static_cast<std::uint64_t>(index) * 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
  bits ^= bits >> 31;
  return static_cast<float>(bits >> 40) / static_cast<float>(1 << 24);
}

float RandomStream::wander(double position) const {
  const double whole = std::floor(position);
  const auto index = static_cast<std::int64_t>(whole);
  return 2 * std::lerp(uniform(index), uniform(index + 1), ease(static_cast<float>(position - whole))) - 1;
}

}  // namespace troupe

#pragma once

#include <bit>
#include <cstring>

#include "runtime/body/rotation.h"

/// Builds a function twice, of which the processor picks one. Both give the same bits.
#ifdef __x86_64__
#define TROUPE_WIDE __attribute__((target_clones("avx2", "default")))
#else
#define TROUPE_WIDE
#endif

/// Arithmetic on neighbouring samples, which the processor works on at once.
namespace troupe::wide {

inline constexpr int at_once = 8;
using Floats = float __attribute__((vector_size(32)));
using Integers = std::int32_t __attribute__((vector_size(32)));
static_assert(std::endian::native == std::endian::little);

inline constexpr Floats counting = {0, 1, 2, 3, 4, 5, 6, 7};

[[gnu::always_inline]] inline Floats all(float value) {
  using Four = float __attribute__((vector_size(16)));
  const Four first = {value, value, value, value};
  return __builtin_shufflevector(first, first, 0, 0, 0, 0, 0, 0, 0, 0);
}

[[gnu::always_inline]] inline Floats least(Floats a, Floats b) { return a < b ? a : b; }
[[gnu::always_inline]] inline Floats most(Floats a, Floats b) { return a > b ? a : b; }
[[gnu::always_inline]] inline Floats within(Floats x, float low, float high) {
  return least(most(x, all(low)), all(high));
}
[[gnu::always_inline]] inline Floats positive(Floats x) { return most(x, Floats{}); }
[[gnu::always_inline]] inline Floats magnitude(Floats x) {
  return reinterpret_cast<Floats>(reinterpret_cast<Integers>(x) & 0x7FFFFFFF);
}

[[gnu::always_inline]] inline Floats eased(Floats along) {
  const Floats x = within(along, 0, 1);
  return x * x * (3 - 2 * x);
}

/// 1 over the square root, to five figures: halving the exponent gives a guess, and Newton's method mends it.
/// The processor's own estimate differs between makers. It is large but finite at 0.
[[gnu::always_inline]] inline Floats inverse_root(Floats x) {
  auto guess = reinterpret_cast<Floats>(0x5F376000 - (reinterpret_cast<Integers>(x) >> 1));
  const Floats half = 0.5F * x;
  guess *= 1.5F - half * guess * guess;
  return guess * (1.5F - half * guess * guess);
}

[[gnu::always_inline]] inline Floats root(Floats x) { return x * inverse_root(x); }

[[gnu::always_inline]] inline bool any(Integers mask) {
  using Longs = std::int64_t __attribute__((vector_size(16)));
  const auto longs = reinterpret_cast<Longs>(__builtin_shufflevector(mask, mask, 0, 1, 2, 3) |
                                             __builtin_shufflevector(mask, mask, 4, 5, 6, 7));
  return (longs[0] | longs[1]) != 0;
}

/// One of the four bytes of each, from 0 to 255.
[[gnu::always_inline]] inline Floats byte_of(Integers packed, int index) {
  return __builtin_convertvector(packed >> 8 * index & 255, Floats);
}

/// Rounds values from 0 to 255, and puts them at one of the four bytes.
[[gnu::always_inline]] inline Integers as_byte(Floats value, int index) {
  return __builtin_convertvector(value + 0.5F, Integers) << 8 * index;
}

/// Points, directions or colours.
struct alignas(32) Vectors {
  Floats x, y, z;
};

[[gnu::always_inline]] inline Vectors all(const Vector3& v) { return {all(v.x()), all(v.y()), all(v.z())}; }
[[gnu::always_inline]] inline Vectors operator+(const Vectors& a, const Vectors& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
[[gnu::always_inline]] inline Vectors operator-(const Vectors& a, const Vectors& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
[[gnu::always_inline]] inline Vectors operator*(const Vectors& a, const Vectors& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
[[gnu::always_inline]] inline Vectors operator*(const Vectors& a, Floats b) {
  return {a.x * b, a.y * b, a.z * b};
}
[[gnu::always_inline]] inline Floats dot(const Vectors& a, const Vectors& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
[[gnu::always_inline]] inline Floats dot(const Vectors& a, const Vector3& b) { return dot(a, all(b)); }
[[gnu::always_inline]] inline Vectors unit(const Vectors& a) { return a * inverse_root(dot(a, a)); }

}  // namespace troupe::wide

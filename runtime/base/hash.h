#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe {

/// XXH3: the same on every machine and in every release.
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

/// The 128-bit XXH3 of a file's content, as 32 hexadecimal digits.
std::string content_hash(std::string_view bytes);

}  // namespace troupe

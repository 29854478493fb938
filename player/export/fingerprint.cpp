#include "player/export/fingerprint.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/hash.h"
#include "runtime/base/text.h"
#include "runtime/formats/program_file.h"

namespace troupe {
namespace {

/// A compiled program has one field on each line, indented by its depth.
bool tells_of_source(std::string_view line) {
  constexpr auto fields = std::to_array<std::string_view>(
      {R"("path": ")", R"("file": ")", R"("bones": ")", R"("output_fap": ")", R"("output_wav": ")"});
  // The program's own name is by default that of its source.
  return line.starts_with(R"( "name": ")") || trim(line).starts_with(R"("line": )") ||
         std::ranges::any_of(fields, [&](std::string_view field) { return trim(line).starts_with(field); });
}

}  // namespace

std::string fingerprint_of(const Program& program) {
  const std::string json = write_program(program, "/");
  std::uint64_t hash = 0;
  for (std::size_t start = 0, end = 0; start < json.size(); start = end + 1) {
    end = std::min(json.find('\n', start), json.size());
    const std::string_view line = std::string_view(json).substr(start, end - start);
    if (!tells_of_source(line)) hash = hash_bytes(line, hash);
  }
  return fmt::format("{:016x}", hash);
}

}  // namespace troupe

#include "player/serve/secret.h"

#include <fmt/format.h>
#include <unistd.h>
#include <cstdlib>

#include "runtime/base/descriptors.h"
#include "runtime/json/fields.h"

namespace troupe::live {

std::optional<std::string> secret_in_environment() {
  const char* secret = std::getenv("TROUPE_SECRET");
  return secret != nullptr && *secret != '\0' ? std::optional<std::string>(secret) : std::nullopt;
}

Result<std::string> server_secret() {
  constexpr std::size_t least_bytes = 16;
  if (std::optional<std::string> given = secret_in_environment()) {
    if (given->size() < least_bytes) return usage_error("TROUPE_SECRET must have at least 16 characters");
    return std::move(*given);
  }
  std::array<unsigned char, least_bytes> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) return system_error("make a secret");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

bool gives_secret(std::string_view line, std::string_view secret) {
  const Result<nlohmann::json> object = parse_object(line);
  if (!object) return false;
  Fields fields(*object);
  const std::string given = fields.text("secret").value_or("");
  if (fields.text("type") != "hello" || given.size() != secret.size()) return false;
  // Every byte is compared, so that the time taken does not tell how many were right.
  int differences = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) differences |= given[i] ^ secret[i];
  return differences == 0;
}

}  // namespace troupe::live

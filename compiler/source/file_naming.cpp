#include "compiler/source/file_naming.h"

#include <fmt/core.h>

#include "runtime/base/text.h"

namespace troupe {

std::string from_working_folder(const Path& file) {
  return real_path(file).lexically_proximate(real_path("."));
}

std::string percent_encoded(std::string_view text, bool (*needs_it)(char)) {
  std::string encoded;
  for (const char c : text) {
    if (needs_it(c)) {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    } else {
      encoded += c;
    }
  }
  return encoded;
}

std::string uri_encoded(std::string_view path) {
  return percent_encoded(path, [](char c) {
    return !is_digit(c) && !(c >= 'a' && c <= 'z') && !(c >= 'A' && c <= 'Z') &&
           std::string_view("/-._~").find(c) == std::string_view::npos;
  });
}

}  // namespace troupe

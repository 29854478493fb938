#pragma once

#include <cstdlib>
#include <optional>

#include "runtime/base/file_system.h"

namespace troupe {

inline std::optional<Path> folder_in_environment(const char* variable) {
  const char* value = std::getenv(variable);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

/// Troupe's own folder within the one that an XDG variable names, which by default is `under_home`.
inline std::optional<Path> user_folder(const char* variable, const Path& under_home) {
  if (const std::optional<Path> named = folder_in_environment(variable)) return *named / "troupe";
  if (const std::optional<Path> home = folder_in_environment("HOME")) return *home / under_home / "troupe";
  return std::nullopt;
}

}  // namespace troupe

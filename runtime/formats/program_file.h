#pragma once

#include "runtime/base/file_system.h"
#include "runtime/program/program.h"

namespace troupe {

/// A program as JSON. Files are named relative to `folder`, where the JSON is to be kept.
std::string write_program(const Program& program, const Path& folder);

/// Reads a program from JSON that is kept in `folder`, and loads the clips that it names. A clip or a
/// recording that has changed since it was compiled is an error.
Result<Program> read_program(std::string_view json, const Path& folder, const FileSystem& files);

/// Loads none of the files that the program names, so it can be written again but not performed.
Result<Program> read_program_alone(std::string_view json, const Path& folder);

/// Reads one version of a program after another, and loads only what the one before did not have.
class ProgramReader {
 public:
  explicit ProgramReader(const FileSystem& files) : files_(files) {}

  /// As `read_program`.
  Result<Program> read(std::string_view json, const Path& folder);

 private:
  const FileSystem& files_;
  Program loaded_;  ///< The library and the scenery of the last that was read.
};

/// The bytes of a file that a program names, provided that they are those it was compiled with.
Result<std::string> read_asset(const AssetFile& asset, const FileSystem& files);

}  // namespace troupe

#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "runtime/base/descriptors.h"
#include "runtime/base/file_system.h"
#include "runtime/base/interrupt.h"
#include "runtime/base/result.h"

namespace troupe {

/// What becomes of the other names of a file that is replaced.
enum class HardLinks : std::uint8_t {
  parted,  ///< They keep the old content.
  kept,    ///< They get the new content too.
};

/// A file that appears whole or not at all. It is written under another name beside its place, and
/// removed unless it is committed.
class OutputFile {
 public:
  /// A read-only file is not replaced.
  static Result<std::unique_ptr<OutputFile>> create(const Path& path, HardLinks links = HardLinks::parted);

  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// The name that the user gave.
  const Path& path() const { return path_; }

  /// Where the bytes go until `commit`, for a library that opens the file itself.
  const Path& working_path() const { return working_path_; }

  /// Appends. A failure is kept: `status` and `finish` report it.
  void write(std::string_view bytes);

  const Result<>& status() const { return status_; }

  /// Puts every byte on the disk. Nothing more can be written.
  Result<> finish();

  /// Finishes, then replaces the earlier file.
  Result<> commit();

  /// The message for a write that failed with `error_number`.
  Error failure(int error_number) const;

 private:
  explicit OutputFile(Path path) : path_(std::move(path)) {}
  Result<> open_working_file();
  void flush();
  Result<> copy_over_target();

  Path path_;
  Path target_;
  Path working_path_;
  int descriptor_ = -1;
  Descriptor lock_;  ///< Tells other runs that the working file is in use.
  bool is_copied_ = false;
  std::string pending_;
  Result<> status_;
  std::unique_ptr<RemovedOnInterrupt> removal_;  ///< Set while there is a working file to remove.
};

/// Commits finished files one after another, with no interrupt between them.
Result<> commit_all(const std::vector<std::unique_ptr<OutputFile>>& files);

/// Removes the working files that killed runs have left in a folder.
void remove_abandoned_parts(const Path& folder);

/// Writes a whole file through an `OutputFile`.
Result<> write_file(const Path& path, std::string_view bytes);

}  // namespace troupe

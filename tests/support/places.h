#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace troupe::testing {

/// The root of the checkout.
std::filesystem::path source_folder();

/// Where the build put `troupe` and its companions.
std::filesystem::path program_folder();

/// The public test files. They are optional: a test that reads them skips itself where they are absent.
std::filesystem::path corpus_folder();

std::string read_file(const std::filesystem::path& path);

/// A fresh folder that is removed with all it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

  /// Writes a file, with the folders above it, and returns its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace troupe::testing

#include "tests/support/places.h"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace troupe::testing {

std::filesystem::path source_folder() { return TROUPE_SOURCE_FOLDER; }

std::filesystem::path program_folder() { return TROUPE_PROGRAM_FOLDER; }

std::filesystem::path corpus_folder() { return source_folder().parent_path() / "shared" / "corpus"; }

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "troupe-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

}  // namespace troupe::testing

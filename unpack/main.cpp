// troupe-unpack turns FBX and Draco into plain glTF. runtime/gltf_in/unpacker.h describes its input and
// output.

#include <sys/resource.h>
#include <unistd.h>
#include <cstdio>
#include <new>

#include "runtime/base/descriptors.h"
#include "runtime/base/file_system.h"
#include "runtime/base/limits.h"
#include "runtime/gltf_in/unpacker.h"
#include "unpack/draco_decoding.h"
#include "unpack/fbx_conversion.h"

#if defined(__SANITIZE_ADDRESS__)
#define TROUPE_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define TROUPE_SANITIZED
#endif
#endif

namespace troupe {
namespace {

using gltf::UnpackStatus;

void set_limit(int resource, rlim_t most) {
  const rlimit limit{most, most};
  setrlimit(resource, &limit);
}

/// From here on, the program can open no file, whatever its input names.
void confine([[maybe_unused]] std::size_t input_bytes) {
  set_limit(RLIMIT_CORE, 0);
  // One byte more than the caller takes, so that it can name its limit.
  set_limit(RLIMIT_FSIZE, limits::asset_bytes + 1);
  // The sanitizer reserves terabytes of addresses, and opens files for its reports.
#ifndef TROUPE_SANITIZED
  set_limit(RLIMIT_AS, (rlim_t{1} << 30U) + 128 * input_bytes);
  set_limit(RLIMIT_NOFILE, 0);
#endif
  // Assimp would catch the exception, and call the file damaged.
  std::set_new_handler([] { _exit(static_cast<int>(UnpackStatus::past_memory)); });
}

bool print_fbx(std::string input) {
  const Result<std::string> glb = unpack::glb_of_fbx(std::move(input));
  return write_whole(STDOUT_FILENO, glb ? *glb : glb.error().message) && glb;
}

}  // namespace
}  // namespace troupe

int main(int count, char** arguments) {
  using namespace troupe;
  const std::string_view format = count == 2 ? arguments[1] : "";
  if (format != "fbx" && format != "draco") {
    std::fputs("troupe-unpack is run by troupe, to read FBX and Draco.\n", stderr);
    return static_cast<int>(UnpackStatus::refused);
  }
  Result<std::string> input = read_descriptor(STDIN_FILENO, "the input", 3 * limits::asset_bytes);
  if (!input) return static_cast<int>(UnpackStatus::refused);
  confine(input->size());
  const bool is_done =
      format == "fbx" ? print_fbx(std::move(*input)) : unpack::decode_draco_streams(*input, STDOUT_FILENO);
  return static_cast<int>(is_done ? UnpackStatus::done : UnpackStatus::refused);
}

#include "compiler/editor/server.h"
#include "tests/fuzz/held_files.h"
#include "tests/support/places.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace troupe;
  static const Path stdlib = real_path(testing::source_folder() / "stdlib");
  static const Path samples = real_path(testing::source_folder() / "samples");
  static const fuzz::HeldFiles files({stdlib, samples});
  static editor::Toolchain tools({.stdlib = stdlib, .jobs = 1}, {}, files);
  editor::Server server(tools, samples);
  server.receive({data, size});
  server.settle();
  return 0;
}

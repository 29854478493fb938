#include "player/serve/mirror.h"
#include "runtime/motion/performance.h"
#include "tests/fuzz/held_files.h"
#include "tests/support/places.h"

// An input is all that a server says to a viewer, and comes in two parts.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace troupe;
  static const fuzz::HeldFiles files({real_path(testing::source_folder() / "samples")});
  const std::string_view said(data, size);
  live::Mirror mirror(files);
  if (!mirror.take(said.substr(0, size / 2)) || !mirror.take(said.substr(size / 2))) return 0;
  const live::RemoteState& state = mirror.state();
  if (!state.program || state.program->actors.size() > 10) return 0;
  const Performance performance(*state.program);
  for (std::size_t actor = 0; actor < state.program->actors.size(); ++actor) {
    const Pose pose = performance.pose_at(actor, state.time);
    if (!std::ranges::all_of(pose.body, [](float value) { return std::isfinite(value); })) std::abort();
  }
  return 0;
}

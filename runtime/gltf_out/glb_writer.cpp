#include "runtime/gltf_out/glb_writer.h"

#include "runtime/gltf_out/document.h"
#include "runtime/gltf_out/keys.h"

namespace troupe {
namespace {

constexpr std::uint64_t header_bytes = 12;
constexpr std::uint64_t chunk_header_bytes = 8;

std::string word(std::uint64_t value) {
  return std::string(gltf::bytes_of(std::vector{static_cast<std::uint32_t>(value)}));
}

/// Keys are timed in single precision, which grows coarser with the hours.
bool can_tell_frames_apart(const GlbScene& scene) {
  const float last = gltf::key_time(scene.rate, scene.frames - 1);
  return (std::nextafter(last, INFINITY) - last) * scene.rate.per_second() < 1;
}

}  // namespace

Result<> write_glb_scene(const GlbScene& scene, OutputFile& file) {
  if (scene.frames < 1) return Error{"a .glb needs at least one frame, and there is none"};
  if (!can_tell_frames_apart(scene)) {
    return Error{"a .glb cannot time so many frames; write it in parts with --from and --to, or lower --fps"};
  }
  gltf::FrameRows rows(scene);
  const Result<gltf::Layout> layout = gltf::lay_out(scene, rows);
  if (!layout) return layout.error();
  std::string document = gltf::document_of(scene, *layout, rows.rest());
  document.resize((document.size() + 3) / 4 * 4, ' ');
  const std::uint64_t buffer_start = header_bytes + 2 * chunk_header_bytes + document.size();
  const std::uint64_t length = buffer_start + layout->binary.length;
  if (length > gltf::most_bytes) return gltf::too_large();

  file.write("glTF" + word(2) + word(length));
  file.write(word(document.size()) + "JSON" + document);
  file.write(word(layout->binary.length) + "BIN" + '\0');
  file.write(layout->binary.held);
  return gltf::write_keys(scene, *layout, rows, buffer_start, file);
}

}  // namespace troupe

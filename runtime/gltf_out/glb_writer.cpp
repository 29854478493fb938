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

Result<std::string> gltf::head_of(const GlbScene& scene, const Layout& layout, const Row& rest) {
  std::string document = document_of(scene, layout, rest);
  document.resize((document.size() + 3) / 4 * 4, ' ');
  const std::uint64_t length = header_bytes + 2 * chunk_header_bytes + document.size() + layout.binary.length;
  if (length > most_bytes) return too_large();
  return "glTF" + word(2) + word(length) + word(document.size()) + "JSON" + document +
         word(layout.binary.length) + "BIN" + '\0';
}

Result<> write_glb_scene(const GlbScene& scene, OutputFile& file) {
  if (scene.frames < 1) return Error{"a .glb needs at least one frame, and there is none"};
  if (!can_tell_frames_apart(scene)) {
    return Error{"a .glb cannot time so many frames; write it in parts with --from and --to, or lower --fps"};
  }
  gltf::FrameRows rows(scene);
  const Result<gltf::Layout> layout = gltf::lay_out(scene, rows);
  if (!layout) return layout.error();
  const Result<std::string> head = gltf::head_of(scene, *layout, rows.rest());
  if (!head) return head.error();
  file.write(*head);
  file.write(layout->binary.held);
  return gltf::write_keys(scene, *layout, rows, head->size(), file);
}

}  // namespace troupe

#include "runtime/gltf_out/keys.h"

#include <fmt/core.h>
#include <cerrno>
#include <fstream>

namespace troupe::gltf {
namespace {

constexpr std::uint64_t block_bytes = 8 << 20;
constexpr std::uint64_t least_block_frames = 256;

/// The keys of one accessor, for a block of frames.
struct Strip {
  std::span<const std::size_t> columns;  ///< None for the times.
  std::uint64_t offset = 0;              ///< In the file, of its next block.
  std::vector<float> values;
};

void fill_strips(std::vector<Strip>& strips, FrameRate rate, FrameRows& rows, std::int64_t from,
                 std::int64_t to) {
  for (Strip& strip : strips) {
    strip.values.clear();
    strip.values.reserve(static_cast<std::size_t>(to - from) * strip.columns.size());
  }
  for (std::int64_t frame = from; frame < to; ++frame) {
    const Row& row = rows.at(frame);
    strips.front().values.push_back(key_time(rate, frame));
    for (Strip& strip : strips) {
      for (const std::size_t column : strip.columns) strip.values.push_back(row[column]);
    }
  }
}

}  // namespace

Result<> write_keys(const GlbScene& scene, const Layout& layout, FrameRows& rows, std::uint64_t buffer_start,
                    OutputFile& file) {
  if (!layout.frame_times) return file.status();
  const Binary& binary = layout.binary;
  const auto offset_of = [&](Id<Accessor> id) {
    return buffer_start + binary.views[*binary.accessors[id].view].offset;
  };
  std::vector<Strip> strips = {{{}, offset_of(*layout.frame_times)}};
  for (const Track& track : layout.tracks) {
    if (track.changes) strips.push_back({track.columns, offset_of(track.values)});
  }
  const std::uint64_t frame_bytes =
      (binary.length - binary.held.size()) / static_cast<std::uint64_t>(scene.frames);
  const auto block = static_cast<std::int64_t>(std::max(block_bytes / frame_bytes, least_block_frames));
  if (scene.frames <= block) {
    fill_strips(strips, scene.rate, rows, 0, scene.frames);
    for (const Strip& strip : strips) file.write(bytes_of(strip.values));
    return file.status();
  }

  // Poses come frame by frame and glTF lists them track by track, so each block is written in many places.
  if (std::error_code absent; std::filesystem::is_fifo(file.working_path(), absent))
    return usage_error(
        fmt::format("'{}' is a pipe, and a .glb this long needs a file", file.path().string()));
  std::ofstream stream(file.working_path(), std::ios::binary | std::ios::in);
  for (std::int64_t from = 0; from < scene.frames && stream; from += block) {
    fill_strips(strips, scene.rate, rows, from, std::min(from + block, scene.frames));
    for (Strip& strip : strips) {
      const std::string_view bytes = bytes_of(strip.values);
      stream.seekp(static_cast<std::streamoff>(strip.offset)) << bytes;
      strip.offset += bytes.size();
    }
  }
  if (!stream.flush()) return file.failure(errno);
  return file.status();
}

}  // namespace troupe::gltf

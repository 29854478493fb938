// Prints where a compiled program's first actor is, as the renderer draws it and with no exporter's help.
// After a line with the frame rate, each is `FRAME joint NAME X Y Z` or `FRAME PART VERTEX X Y Z`.

#include <fmt/core.h>

#include "runtime/base/limits.h"
#include "runtime/figure/figure.h"
#include "runtime/formats/program_file.h"
#include "runtime/motion/performance.h"

namespace troupe {
namespace {

constexpr std::int64_t frames_between_skins = 10;
constexpr std::size_t vertex_stride = 7;

void print_point(std::int64_t frame, std::string_view kind, std::string_view name, const Vector3& point) {
  fmt::print("{} {} {} {:.6f} {:.6f} {:.6f}\n", frame, kind, name, point.x(), point.y(), point.z());
}

void print_joints(std::int64_t frame, const JointFrames& frames) {
  using enum Joint;
  for (const Joint left :
       {l_wrist, l_thumb3, l_index3, l_middle3, l_ring3, l_pinky3, l_ankle, l_metatarsal}) {
    for (const Side side : both_sides)
      print_point(frame, "joint", name_of(on_side(side, left)), frames[on_side(side, left)].position);
  }
}

void print_skin(std::int64_t frame, const Figure& figure, const Pose& pose) {
  constexpr EnumNames<Part, part_count> names = {{"face", "hair", "top", "hands", "legs", "shoes"}};
  PosedBody posed;
  figure.pose(pose, posed);
  for (const Part part : all_parts) {
    // Blender numbers only the vertices that a triangle uses.
    std::vector<bool> used(posed.surfaces[index_of(part)].size());
    for (const Triangle& triangle : figure.mesh(part).triangles) {
      for (const VertexIndex vertex : triangle) used[vertex] = true;
    }
    for (std::size_t vertex = 0, number = 0; vertex < used.size(); ++vertex) {
      if (!used[vertex]) continue;
      if (number % vertex_stride == 0)
        print_point(frame, names[part], std::to_string(number),
                    posed.surfaces[index_of(part)][vertex].position);
      ++number;
    }
  }
}

Result<> print_reference(const Path& path) {
  const Disk disk;
  const Result<std::string> json = disk.read(path, limits::asset_bytes);
  if (!json) return json.error();
  Result<Program> read = read_program(*json, path.parent_path(), disk);
  if (!read) return read.error();
  const Performance performance(std::move(*read));
  const Program& program = performance.program();
  const Actor& actor = program.actors.at(0);
  const Figure figure(actor.appearance, Detail::close);
  fmt::print("{}\n", program.rate.per_second());
  for (std::int64_t frame = 0; frame < program.rate.frames_in(program.duration); ++frame) {
    const Pose pose = performance.pose_at(0, program.rate.time_of(frame));
    print_joints(frame, frames_of(performance.skeleton(0), pose));
    if (!actor.avatar && frame % frames_between_skins == 0) print_skin(frame, figure, pose);
  }
  return {};
}

}  // namespace
}  // namespace troupe

int main(int count, char** arguments) {
  const troupe::Result<> printed = count == 2 ? troupe::print_reference(arguments[1])
                                              : troupe::usage_error("usage: interop_reference PROGRAM.json");
  if (printed) return 0;
  fmt::print(stderr, "{}\n", printed.error().message);
  return static_cast<int>(printed.error().fault);
}

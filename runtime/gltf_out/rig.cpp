#include "runtime/gltf_out/rig.h"

#include "runtime/base/base64.h"
#include "runtime/base/enum_array.h"
#include "runtime/base/map_to_vector.h"
#include "runtime/gltf_out/document.h"

namespace troupe::gltf {
namespace {

/// Steps in a unit. One is 0.12 mm or 0.014 degrees, and a value under 1 takes two bytes.
constexpr float row_steps = 8192;

void put_varint(std::uint64_t value, std::string& bytes) {
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  bytes += static_cast<char>(value);
}

/// Props are the last of the roots.
nlohmann::ordered_json walls_in(const GlbScene& scene, const Layout& layout) {
  nlohmann::ordered_json walls = nlohmann::ordered_json::array();
  for (std::size_t prop = 0; prop < scene.props.size(); ++prop) {
    const Id<Node> holder = layout.roots[layout.roots.size() - scene.props.size() + prop];
    const std::vector<Id<Node>>& parts = layout.nodes[holder].children;
    const std::vector<Surface>& surfaces = scene.props[prop].model.surfaces;
    const PackedModel& packed = layout.models[layout.models.size() - scene.props.size() + prop];
    for (std::size_t i = 0; i < packed.surfaces.size() && !scene.props[prop].walls.empty(); ++i) {
      const auto surface = static_cast<std::size_t>(packed.surfaces[i].source - surfaces.data());
      if (const std::optional<Wall>& wall = scene.props[prop].walls[surface])
        walls.push_back({{"node", (parts.empty() ? holder : parts[i]).index},
                         {"plane", std::vector(wall->coeffs().begin(), wall->coeffs().end())}});
    }
  }
  return walls;
}

}  // namespace

Result<nlohmann::ordered_json> Rig::description() const {
  constexpr EnumNames<Property, 4> property_names = {{"translation", "rotation", "scale", "weights"}};
  Result<Layout> layout = lay_out_rig(scene_, rows_);
  if (!layout) return layout.error();
  nlohmann::ordered_json tracks = nlohmann::ordered_json::array();
  for (const Track& track : std::exchange(layout->tracks, {})) {
    tracks.push_back({{"property", property_names[track.property]},
                      {"nodes", map_to_vector(track.nodes, &Id<Node>::index)},
                      {"columns", track.columns}});
  }
  const Result<std::string> head = head_of(scene_, *layout, rows_.rest());
  if (!head) return head.error();
  return nlohmann::ordered_json{{"rest", rows_.rest()},
                                {"tracks", std::move(tracks)},
                                {"walls", walls_in(scene_, *layout)},
                                {"glb", to_base64(*head + layout->binary.held)}};
}

std::string Rig::packed_row() {
  const Row& row = rows_.at(0);
  std::string bytes;
  std::uint64_t zeros = 0;
  for (std::size_t column = 0; column < row.size(); ++column) {
    const std::int64_t steps = std::llround((row[column] - rows_.rest()[column]) * row_steps);
    if (steps == 0) {
      ++zeros;
      continue;
    }
    if (zeros > 0) {
      bytes += '\0';
      put_varint(std::exchange(zeros, 0), bytes);
    }
    put_varint(static_cast<std::uint64_t>(steps > 0 ? 2 * steps : -2 * steps - 1), bytes);
  }
  return bytes;
}

}  // namespace troupe::gltf

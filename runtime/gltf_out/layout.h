#pragma once

#include "runtime/gltf_out/frame_rows.h"
#include "runtime/gltf_out/packing.h"

namespace troupe::gltf {

/// A `.glb` gives its length in 32 bits.
inline constexpr std::uint64_t most_bytes = 0xffff'ffff;

Error too_large();

enum class Property : std::uint8_t { translation, rotation, scale, weights, field_of_view };

struct Node {
  std::string name;
  std::vector<Id<Node>> children;
  std::optional<std::size_t> column;  ///< Of its frame in a row; none where it lies at the origin.
  std::optional<std::size_t> mesh;    ///< Counts the surfaces of the models.
  std::optional<std::size_t> skin;
  std::optional<std::size_t> camera;  ///< 0 for the one that shows all shots, and then one for each shot.
};

struct NodeSkin {
  Id<Node> root;  ///< The other bones follow it in order.
  Id<Accessor> inverse_binds;
};

/// One property of some nodes through time.
struct Track {
  Property property = Property::translation;
  std::vector<Id<Node>> nodes;
  std::vector<std::size_t> columns;
  bool changes = false;  ///< If so it has a key at every frame, for which the buffer only has room.
  Id<Accessor> times;
  Id<Accessor> values;
};

/// All that a file holds but the keys of the tracks that change.
struct Layout {
  Binary binary;
  std::vector<PackedModel> models;
  Table<Node> nodes;
  std::vector<Id<Node>> roots;
  std::vector<NodeSkin> skins;  ///< One for each actor.
  std::vector<Track> tracks;
  std::optional<Id<Accessor>> frame_times;  ///< Where any track changes.
};

/// Goes through the frames once, to find what changes and which face shapes are used.
Result<Layout> lay_out(const GlbScene& scene, FrameRows& rows);

/// For a player that is sent rows: every track and face shape is kept, and the buffer has no keys.
Result<Layout> lay_out_rig(const GlbScene& scene, const FrameRows& rows);

/// A frame's time as the file holds it.
inline float key_time(FrameRate rate, std::int64_t frame) { return short_seconds(rate.time_of(frame)); }

}  // namespace troupe::gltf

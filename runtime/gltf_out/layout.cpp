#include "runtime/gltf_out/layout.h"

#include <numeric>

#include "runtime/gltf_out/bone_tree.h"

namespace troupe::gltf {
namespace {

struct ChangedColumns {
  Row first;
  std::vector<bool> changes;  ///< For each column.
};

Result<ChangedColumns> find_changed_columns(const GlbScene& scene, FrameRows& rows) {
  ChangedColumns changed{rows.at(0), std::vector<bool>(rows.rest().size())};
  std::uint64_t least_bytes = 0;
  for (std::int64_t frame = 1; frame < scene.frames; ++frame) {
    const Row& row = rows.at(frame);
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (!differ(row[column], changed.first[column]) || changed.changes[column]) continue;
      changed.changes[column] = true;
      least_bytes += sizeof(float) * static_cast<std::uint64_t>(scene.frames);
    }
    if (least_bytes > most_bytes) return too_large();
  }
  return changed;
}

class LayoutBuilder {
 public:
  LayoutBuilder(const GlbScene& scene, const FrameRows& rows, const ChangedColumns& changed)
      : scene_(scene), rows_(rows), changed_(changed) {}

  Result<Layout> build(bool has_keys) {
    for (std::size_t actor = 0; actor < scene_.actors.size(); ++actor) {
      if (Result<> added = add_actor(actor); !added) return added.error();
    }
    for (std::size_t prop = 0; prop < scene_.props.size(); ++prop) {
      if (Result<> added = add_prop(prop); !added) return added.error();
    }
    if (scene_.camera) add_cameras();
    if (!has_keys) return std::move(layout_);
    hold_still_keys();
    reserve_changing_keys();
    return std::move(layout_);
  }

 private:
  struct ModelPlace {
    std::size_t model, first_mesh;
  };

  bool leaves_rest(std::size_t column) const {
    return changed_.changes[column] || differ(changed_.first[column], rows_.rest()[column]);
  }

  std::vector<bool> used_shapes(const Model& model) const {
    std::vector<bool> used(model.shapes.size(), scene_.keeps_unused_shapes);
    for (std::size_t actor = 0; actor < scene_.actors.size(); ++actor) {
      if (scene_.actors[actor].model != &model) continue;
      for (std::uint32_t shape = 0; shape < used.size(); ++shape)
        used[shape] = used[shape] || leaves_rest(rows_.weight_column(actor, {shape}));
    }
    return used;
  }

  Id<Node> add_root(Node node) { return layout_.roots.emplace_back(layout_.nodes.add(std::move(node))); }

  void add_track(Property property, Id<Node> node, std::vector<std::size_t> columns) {
    // The first track is always kept: it gives even a still scene an animation of the right length.
    const auto is_needed = [&](std::size_t column) { return layout_.tracks.empty() || leaves_rest(column); };
    if (std::ranges::none_of(columns, is_needed)) return;
    // Surfaces with the same shapes, such as a face and its teeth, share their keys.
    for (auto track = layout_.tracks.rbegin();
         track != layout_.tracks.rend() && track->property == Property::weights; ++track) {
      if (track->columns != columns) continue;
      track->nodes.push_back(node);
      return;
    }
    const bool changes = std::ranges::any_of(columns, [&](std::size_t at) { return changed_.changes[at]; });
    layout_.tracks.push_back({property, {node}, std::move(columns), changes});
  }

  void add_frame_tracks(Id<Node> node) {
    std::vector<std::size_t> columns(frame_columns);
    std::iota(columns.begin(), columns.end(), *layout_.nodes[node].column);
    add_track(Property::translation, node, {columns.begin(), columns.begin() + translation_columns});
    add_track(Property::rotation, node, {columns.begin() + translation_columns, columns.end()});
  }

  void add_scale_track(Id<Node> node, std::size_t column) {
    if (leaves_rest(column)) add_track(Property::scale, node, {column, column, column});
  }

  /// Returns the root.
  Id<Node> add_bones(std::size_t actor) {
    const Id<Node> holder = add_root({scene_.actors[actor].name});
    std::vector<Id<Node>> bones;
    for (std::size_t bone = 0; bone < bone_count; ++bone) {
      bones.push_back(layout_.nodes.add({.name = bone_name(bone), .column = rows_.bone_column(actor, bone)}));
      layout_.nodes[bone == 0 ? holder : bones[parent_bone(bone)]].children.push_back(bones.back());
      add_frame_tracks(bones.back());
    }
    add_scale_track(holder, rows_.actor_scale_column(actor));
    return bones.front();
  }

  Result<> add_actor(std::size_t actor) {
    const Model& model = *scene_.actors[actor].model;
    const auto [place, is_new] = places_.try_emplace(&model, ModelPlace{layout_.models.size(), meshes_});
    if (is_new) {
      Result<PackedModel> packed = pack_model(model, used_shapes(model), layout_.binary);
      if (!packed) return packed.error();
      meshes_ += packed->surfaces.size();
      layout_.models.push_back(std::move(*packed));
    }
    const PackedModel& packed = layout_.models[place->second.model];
    layout_.skins.push_back({add_bones(actor), packed.inverse_binds});
    std::size_t mesh = place->second.first_mesh;
    for (const PackedSurface& surface : packed.surfaces) {
      const Id<Node> node = add_root(
          {.name = scene_.actors[actor].name + "_" + surface.source->name, .mesh = mesh++, .skin = actor});
      std::vector<std::size_t> columns;
      columns.reserve(surface.shapes.size());
      for (const Id<FaceShape> shape : surface.shapes) columns.push_back(rows_.weight_column(actor, shape));
      add_track(Property::weights, node, std::move(columns));
    }
    return {};
  }

  Result<> add_prop(std::size_t index) {
    const GlbProp& prop = scene_.props[index];
    Result<PackedModel> packed = pack_still_model(prop.model, layout_.binary);
    if (!packed) return packed.error();
    const Id<Node> holder = add_root({prop.name});
    for (const PackedSurface& surface : packed->surfaces) {
      if (packed->surfaces.size() == 1) {
        layout_.nodes[holder].mesh = meshes_++;
      } else {
        const Id<Node> part = layout_.nodes.add({.name = surface.source->name, .mesh = meshes_++});
        layout_.nodes[holder].children.push_back(part);
      }
    }
    layout_.models.push_back(std::move(*packed));
    if (!prop.frame_at) return {};
    layout_.nodes[holder].column = rows_.prop_column(index);
    add_frame_tracks(holder);
    add_scale_track(holder, rows_.prop_scale_column(index));
    return {};
  }

  /// Only an extension can animate a lens. For programs that lack it, each shot also has a camera of its own,
  /// which rides on the first.
  void add_cameras() {
    const Id<Node> camera = add_root({.name = "camera", .column = rows_.camera_column(), .camera = 0});
    add_frame_tracks(camera);
    if (!changed_.changes[rows_.lens_column()]) return;
    add_track(Property::field_of_view, camera, {rows_.lens_column()});
    for (std::size_t shot = 1; shot <= scene_.camera->cuts.size(); ++shot) {
      const Id<Node> own = layout_.nodes.add({.name = "shot_" + std::to_string(shot), .camera = shot});
      layout_.nodes[camera].children.push_back(own);
    }
  }

  static std::size_t width_of(const Track& track) {
    return track.property == Property::weights ? 1 : track.columns.size();
  }

  Id<Accessor> as_times(Id<Accessor> id) {
    layout_.binary.accessors[id].lowest = {0};
    layout_.binary.accessors[id].highest = {key_time(scene_.rate, scene_.frames - 1)};
    return id;
  }

  /// A track that never changes has one key at each end.
  void hold_still_keys() {
    std::vector<float> ends = {0, key_time(scene_.rate, scene_.frames - 1)};
    if (scene_.frames == 1) ends.pop_back();
    std::optional<Id<Accessor>> times;
    for (Track& track : layout_.tracks) {
      if (track.changes) continue;
      if (!times) times = as_times(layout_.binary.hold_floats(ends, 1));
      std::vector<float> values(ends.size() * track.columns.size());
      for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = changed_.first[track.columns[i % track.columns.size()]];
      track.times = *times;
      track.values = layout_.binary.hold_floats(values, width_of(track));
    }
  }

  void reserve_changing_keys() {
    const auto reserve = [&](std::size_t columns, std::size_t width) {
      const std::uint64_t floats = columns * static_cast<std::uint64_t>(scene_.frames);
      Binary& binary = layout_.binary;
      return binary.accessors.add(
          {binary.reserve(floats * sizeof(float)), Component::real, width, floats / width});
    };
    for (Track& track : layout_.tracks) {
      if (!track.changes) continue;
      if (!layout_.frame_times) layout_.frame_times = as_times(reserve(1, 1));
      track.times = *layout_.frame_times;
      track.values = reserve(track.columns.size(), width_of(track));
    }
  }

  const GlbScene& scene_;
  const FrameRows& rows_;
  const ChangedColumns& changed_;
  Layout layout_;
  std::map<const Model*, ModelPlace> places_;
  std::size_t meshes_ = 0;
};

}  // namespace

Error too_large() {
  return {
      "a .glb holds at most 4 GiB, and this one would be larger; write it in parts with --from and --to, "
      "or lower --fps"};
}

Result<Layout> lay_out(const GlbScene& scene, FrameRows& rows) {
  const Result<ChangedColumns> changed = find_changed_columns(scene, rows);
  if (!changed) return changed.error();
  return LayoutBuilder(scene, rows, *changed).build(true);
}

Result<Layout> lay_out_rig(const GlbScene& scene, const FrameRows& rows) {
  const ChangedColumns all{rows.rest(), std::vector<bool>(rows.rest().size(), true)};
  return LayoutBuilder(scene, rows, all).build(false);
}

}  // namespace troupe::gltf

#pragma once

#include <nlohmann/json.hpp>

#include "runtime/gltf_out/frame_rows.h"

namespace troupe::gltf {

/// A scene as a `.glb` with no animation, which a player moves by rows that it is sent. docs/web.md gives the
/// format.
class Rig {
 public:
  /// The scene must outlast it.
  explicit Rig(const GlbScene& scene) : scene_(scene), rows_(scene) {}

  /// `glb`, the `rest` row, the `tracks` that lead from columns to nodes, and the `walls`.
  Result<nlohmann::ordered_json> description() const;

  /// The scene's first frame, as its differences from the rest row. It needs no earlier row to be read.
  std::string packed_row();

 private:
  const GlbScene& scene_;
  FrameRows rows_;
};

}  // namespace troupe::gltf

#pragma once

#include <memory>

#include "runtime/avatar/rigged_body.h"
#include "runtime/base/result.h"
#include "runtime/rig/bone_table.h"
#include "runtime/rig/rig_motion.h"

namespace troupe {

/// A glTF, GLB, VRM or FBX file, from which a body or motion can be read.
class GltfFile {
 public:
  /// `read_beside` gives the bytes of a file that this one names by a relative path.
  static Result<GltfFile> open(std::string bytes,
                               std::function<Result<std::string>(const std::string&)> read_beside);

  const Rig& rig() const;

  /// Those of VRM's table.
  const BoneMap& declared_bones() const;

  /// Has the body take its face shapes from those lines of a `.bones` file first. An error is about one of
  /// them.
  Result<> give_shapes(std::span<const BoneTable::Shape> lines);

  bool has_meshes() const;
  Result<RiggedBody> body() const;

  /// One with no name goes by its number, from 1.
  const std::vector<std::string>& animation_names() const;

  Result<RigMotion> animation(std::size_t index) const;
  bool animates_face(std::size_t index) const;

 private:
  struct Contents;

  std::shared_ptr<Contents> contents_;
};

}  // namespace troupe

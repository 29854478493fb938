#pragma once

#include <assimp/scene.h>
#include <Eigen/Geometry>
#include <map>
#include <optional>

#include "unpack/fbx_names.h"
#include "unpack/glb_builder.h"

namespace troupe::unpack {

/// Thrown and caught within this folder.
struct FbxFault {
  std::string message;
};

using Place = Eigen::Affine3d;

Place place_of(const aiMatrix4x4& matrix);

/// A place as glTF stores it, which leaves out any shear.
struct PlaceParts {
  explicit PlaceParts(const Place& place);

  Eigen::Vector3d translation;
  Eigen::Quaterniond rotation;
  Eigen::Vector3d scale;
};

/// A node that the file's author made.
struct FbxNode {
  const aiNode* source = nullptr;
  std::optional<std::size_t> parent;
  /// Assimp makes a node of each pivot, offset and pre-rotation. These lie between the parent and this node.
  std::vector<const aiNode*> pivots;
  Place saved = Place::Identity();  ///< To the world, as the file was saved.
  Place rest = Place::Identity();   ///< The same, but with each bone where its skin was bound to it.
};

/// The nodes of a file, each after its parent, and numbered as in the `.glb`. The first is the root, which
/// takes the file's unit and axes to metres with Y up.
class FbxNodes {
 public:
  explicit FbxNodes(const aiScene& scene);

  const std::vector<FbxNode>& all() const { return nodes_; }
  std::size_t node_of(const aiBone& bone) const;

  /// Within its parent.
  Place at_rest(std::size_t node) const;

 private:
  void add_branch(const aiNode& source, std::size_t parent, std::vector<const aiNode*> pivots, int depth);
  void rest_as_bound(const aiScene& scene);
  void stand_markers_up();

  std::vector<FbxNode> nodes_;
  std::map<std::string, std::size_t> by_name_;
};

/// Whether Assimp made `pivot` for `node`, and not to undo a move of its parent's mesh.
bool is_pivot_of(const aiNode& pivot, const aiNode& node);

void add_nodes(const FbxNodes& nodes, const TrueNames& names, GlbBuilder& glb);

}  // namespace troupe::unpack

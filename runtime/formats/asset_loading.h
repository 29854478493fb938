#pragma once

#include "runtime/program/library.h"

namespace troupe {

/// What stopped an asset from loading, or what had to be guessed or left out.
struct AssetProblem {
  enum class Kind : std::uint8_t {
    malformed,
    rig,
    no_such_animation,
    dialect,
    frame_count,
    clip_content,
    avatar_content
  };

  Kind kind;
  Path file;     ///< The asset, or its `.bones` file.
  int line = 0;  ///< From 1; 0 where no line applies.
  std::string message;
};

/// Loads the assets that programs name, for the compiler and for compiled programs alike.
struct AssetLoader {
  const FileSystem& files;
  const StandardFaces& faces;
  std::vector<AssetProblem> problems;

  /// Each fills in the asset's contents and companions from `bytes`, those of its file, and says whether it
  /// could.
  bool load(ClipAsset& asset, std::string bytes, std::optional<Dialect> dialect);
  bool load(AvatarAsset& asset, std::string bytes);
};

bool is_clip_file(const Path& path);

/// `.glb`, `.gltf`, `.vrm` and `.vrma`, which may hold a body, motion or both; and `.fbx`, which
/// is read as glTF.
bool is_gltf_file(const Path& path);

struct GltfSummary {
  bool has_meshes = false;
  std::vector<std::string> animations;
  bool is_scenery = false;  ///< It has meshes, and neither a skin nor the bones of a person.
};

/// Nothing where the file cannot be read.
std::optional<GltfSummary> summarise_gltf(std::string bytes);

}  // namespace troupe

#pragma once

#include <memory>

#include "runtime/body/skeleton.h"
#include "runtime/program/action.h"

namespace troupe {

struct Avatar;
struct Clip;

/// The units and axes of an MPEG-4 text file. `vreng` is only ever read.
enum class Dialect : std::uint8_t { visage, epfl, greta, vreng };
inline constexpr EnumNames<Dialect, 4> dialect_names = {{"visage", "epfl", "greta", "vreng"}};

/// A file that a program names and does not hold.
struct AssetFile {
  Path path;
  std::string hash;  ///< `content_hash` of it when it was compiled.
};

struct ClipAsset {
  AssetFile file;
  Dialect dialect = Dialect::visage;
  std::shared_ptr<const Clip> clip;
  std::optional<std::string> animation;  ///< Which of a glTF file's.
  std::optional<Path> bones;             ///< The file that names its rig's bones.
  std::vector<AssetFile> companions;     ///< The other files that it was read from.
};

struct AvatarAsset {
  AssetFile file;
  std::optional<Path> bones;
  std::vector<AssetFile> companions;
  Skeleton skeleton;
  std::shared_ptr<const Avatar> avatar;
};

struct Recording {
  AssetFile file;
};

struct Expression {
  std::string name;
  FacePose face{};
};

/// The faces that the standard's high-level parameters stand for.
struct StandardFaces {
  VisemeShapes visemes{};
  EnumArray<Emotion, FacePose, emotion_count> emotions{};
};

/// All that cues refer to.
struct Library {
  Table<ClipAsset> clips;
  Table<AvatarAsset> avatars;
  Table<Recording> recordings;
  Table<Gesture> gestures;
  Table<Expression> expressions;
  StandardFaces standard_faces;
};

}  // namespace troupe

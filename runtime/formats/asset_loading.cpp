#include "runtime/formats/asset_loading.h"

#include <fmt/core.h>

#include "runtime/avatar/adoption.h"
#include "runtime/avatar/face_motion.h"
#include "runtime/base/hash.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/base/unicode.h"
#include "runtime/figure/appearance.h"
#include "runtime/formats/bap_file.h"
#include "runtime/formats/bvh_reading.h"
#include "runtime/formats/fap_file.h"
#include "runtime/formats/fba_file.h"
#include "runtime/formats/scenery_loading.h"
#include "runtime/gltf_in/gltf_file.h"
#include "runtime/rig/bone_search.h"
#include "runtime/rig/retarget.h"
#include "runtime/rig/standing.h"

namespace troupe {
namespace {

using ProblemKind = AssetProblem::Kind;

/// The loading of one asset.
class Loading {
 public:
  template <class Asset>
  Loading(AssetLoader& loader, Asset& asset)
      : loader_(loader), path_(asset.file.path), bones_(asset.bones), companions_(asset.companions) {
    companions_.clear();
  }

  /// Records the error, if there is one.
  template <class T>
  bool holds(const Result<T>& result, ProblemKind kind) {
    if (!result) loader_.problems.push_back({kind, path_, result.error().line, result.error().message});
    return static_cast<bool>(result);
  }

  void warn(ProblemKind kind, std::string message) {
    loader_.problems.push_back({kind, path_, 0, std::move(message)});
  }

  void warn(std::span<const ClipWarning> warnings) {
    for (const auto& [kind, line, message] : warnings) {
      loader_.problems.push_back({kind == ClipWarning::Kind::dialect       ? ProblemKind::dialect
                                  : kind == ClipWarning::Kind::frame_count ? ProblemKind::frame_count
                                                                           : ProblemKind::clip_content,
                                  path_, line, message});
    }
  }

  Result<GltfFile> open_gltf(std::string bytes) {
    return GltfFile::open(std::move(bytes), [this](const std::string& name) {
      return read_companion((path_.parent_path() / name).lexically_normal(), limits::asset_bytes);
    });
  }

  /// Reads the `.bones` file, if there is one, and says whether it could.
  bool read_table() {
    if (!bones_) return true;
    const Result<std::string> bytes = read_companion(*bones_, limits::source_bytes);
    const Result<BoneTable> read = bytes ? read_bone_table(decode_text(*bytes).text) : bytes.error();
    if (read) table_ = *read;
    if (!read)
      loader_.problems.push_back({ProblemKind::malformed, *bones_, read.error().line, read.error().message});
    return static_cast<bool>(read);
  }

  const BoneTable& table() const { return table_; }

  /// As `holds`, for a step that reads the table: an error with a line is about that line of it.
  template <class T>
  bool suits_table(const Result<T>& result, ProblemKind kind) {
    if (result || result.error().line == 0) return holds(result, kind);
    loader_.problems.push_back(
        {kind, *bones_, result.error().line,
         fmt::format("for '{}', {}", path_.filename().string(), result.error().message)});
    return false;
  }

  /// The motion of the body and of the face.
  std::optional<Clip> clip_of(const RigMotion& motion, const BoneMap& declared) {
    std::optional<Clip> clip = motion.moves_bones ? retargeted(motion, declared) : Clip();
    if (!clip) return std::nullopt;
    const std::vector<std::string> unknown =
        add_face_motion(motion, {loader_.faces.visemes, loader_.faces.emotions}, *clip);
    if (!unknown.empty()) {
      warn(ProblemKind::clip_content,
           fmt::format("Troupe has no face shape called {}, so that is not played", list_words(unknown)));
    }
    return clip;
  }

 private:
  std::optional<Clip> retargeted(RigMotion motion, const BoneMap& declared) {
    if (!read_table()) return std::nullopt;
    const Result<BoneMap> bones = find_bones(motion.rig, table_, declared);
    if (!suits_table(bones, ProblemKind::rig)) return std::nullopt;
    if (table_.up) motion.up = table_.up;
    Result<Retargeted> result = retarget(motion, *bones, skeleton_of(Appearance()));
    if (!holds(result, ProblemKind::malformed)) return std::nullopt;
    if (result->replaced_frames > 0) {
      warn(ProblemKind::clip_content,
           fmt::format(
               "the clip starts with a jump from a reference pose, so frame {} is shown from the start",
               result->replaced_frames + 1));
    }
    return std::move(result->clip);
  }

  Result<std::string> read_companion(const Path& path, std::size_t limit) {
    Result<std::string> bytes = loader_.files.read(path, limit);
    if (bytes) companions_.push_back({path, content_hash(*bytes)});
    return bytes;
  }

  AssetLoader& loader_;
  const Path& path_;
  const std::optional<Path>& bones_;
  std::vector<AssetFile>& companions_;
  BoneTable table_;
};

Result<std::size_t> choose_animation(const std::vector<std::string>& names,
                                     const std::optional<std::string>& wanted) {
  if (names.empty()) return Error{"it holds no animation"};
  if (!wanted) return std::size_t{0};
  auto found = std::ranges::find(names, *wanted);
  if (found == names.end()) found = std::ranges::find(names, lower_case(*wanted), lower_case);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  return Error{fmt::format("it has no animation '{}'{}", excerpt(*wanted),
                           suggestion(*wanted, names, "it has " + list_words(names, "and")))};
}

std::optional<Clip> gltf_clip(Loading& loading, std::string bytes, const std::optional<std::string>& wanted) {
  const Result<GltfFile> file = loading.open_gltf(std::move(bytes));
  if (!loading.holds(file, ProblemKind::malformed)) return std::nullopt;
  const Result<std::size_t> index = choose_animation(file->animation_names(), wanted);
  if (!loading.holds(index, ProblemKind::no_such_animation)) return std::nullopt;
  Result<RigMotion> motion = file->animation(*index);
  if (!loading.holds(motion, ProblemKind::malformed)) return std::nullopt;
  if (!wanted && file->animation_names().size() > 1) {
    loading.warn(ProblemKind::clip_content,
                 fmt::format("it holds the animations {}, and the first is played; choose with "
                             "animation=\"...\" or --animation",
                             list_words(file->animation_names(), "and")));
  }
  if (file->animates_face(*index))
    loading.warn(ProblemKind::clip_content, "the animation's morph targets are not played, only its bones");
  return loading.clip_of(*motion, file->declared_bones());
}

std::optional<Clip> bvh_clip(Loading& loading, std::string bytes) {
  Result<BvhReading> reading = read_bvh(decode_text(std::move(bytes)).text);
  if (!loading.holds(reading, ProblemKind::malformed)) return std::nullopt;
  loading.warn(reading->warnings);
  std::optional<Clip> clip = loading.clip_of(reading->motion, {});
  if (clip && !loading.table().shapes.empty())
    loading.warn(ProblemKind::clip_content, "its .bones file names face shapes, which only an avatar has");
  return clip;
}

Result<ClipReading> read_parameters(const Path& path, std::string bytes, std::optional<Dialect> dialect,
                                    const StandardFaces& faces) {
  if (extension_of(path) == ".fba") return read_fba(std::move(bytes), dialect, faces);
  const std::string text = decode_text(std::move(bytes)).text;
  return extension_of(path) == ".fap" ? read_fap(text, faces) : read_bap(text, dialect);
}

}  // namespace

bool AssetLoader::load(ClipAsset& asset, std::string bytes, std::optional<Dialect> dialect) {
  Loading loading(*this, asset);
  const Path& path = asset.file.path;
  std::optional<Clip> clip;
  if (is_gltf_file(path)) {
    clip = gltf_clip(loading, std::move(bytes), asset.animation);
  } else if (extension_of(path) == ".bvh") {
    clip = bvh_clip(loading, std::move(bytes));
  } else if (Result<ClipReading> reading = read_parameters(path, std::move(bytes), dialect, faces);
             loading.holds(reading, ProblemKind::malformed)) {
    loading.warn(reading->warnings);
    asset.dialect = reading->dialect;
    clip = std::move(reading->clip);
  }
  if (clip) asset.clip = std::make_shared<const Clip>(std::move(*clip));
  return clip.has_value();
}

bool AssetLoader::load(AvatarAsset& asset, std::string bytes) {
  Loading loading(*this, asset);
  Result<GltfFile> file = loading.open_gltf(std::move(bytes));
  if (!loading.holds(file, ProblemKind::malformed) || !loading.read_table()) return false;
  if (!loading.suits_table(file->give_shapes(loading.table().shapes), ProblemKind::malformed)) return false;
  Result<RiggedBody> body = file->body();
  if (!loading.holds(body, ProblemKind::malformed)) return false;
  if (!loading.holds(check_textures(*body), ProblemKind::malformed)) return false;
  const Rig rig = rig_carrying(*body, file->rig());
  const Result<BoneMap> bones = find_bones(rig, loading.table(), file->declared_bones());
  if (!loading.suits_table(bones, ProblemKind::rig)) return false;
  if (!loading.holds(check_standing(rig, *bones), ProblemKind::rig)) return false;
  for (const std::string& omission : body->omissions) loading.warn(ProblemKind::avatar_content, omission);
  Result<Avatar> avatar = adopt(std::move(*body), rig, *bones, {faces.visemes, faces.emotions});
  if (!loading.holds(avatar, ProblemKind::malformed)) return false;
  for (const std::string& doubt : avatar->doubts) loading.warn(ProblemKind::avatar_content, doubt);
  asset.skeleton = avatar->model.skeleton;
  asset.avatar = std::make_shared<const Avatar>(std::move(*avatar));
  return true;
}

bool is_clip_file(const Path& path) {
  const std::string extension = extension_of(path);
  return extension == ".bap" || extension == ".fap" || extension == ".fba" || extension == ".bvh" ||
         is_gltf_file(path);
}

bool is_gltf_file(const Path& path) {
  const std::string extension = extension_of(path);
  return extension == ".glb" || extension == ".gltf" || extension == ".vrm" || extension == ".vrma" ||
         extension == ".fbx";
}

std::optional<GltfSummary> summarise_gltf(std::string bytes) {
  const Result<GltfFile> file = GltfFile::open(std::move(bytes), {});
  if (!file) return std::nullopt;
  const Rig& rig = file->rig();
  return GltfSummary{file->has_meshes(), file->animation_names(),
                     file->has_meshes() &&
                         std::ranges::count(rig.nodes, NodeKind::deforming, &RigNode::kind) == 0 &&
                         !find_bones(rig, {}, file->declared_bones())};
}

}  // namespace troupe

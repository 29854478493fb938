#include <fmt/core.h>

#include "compiler/draft/assets.h"
#include "compiler/draft/load_once.h"
#include "runtime/base/hash.h"
#include "runtime/base/limits.h"
#include "runtime/formats/asset_loading.h"

namespace troupe {
namespace {

constexpr EnumArray<AssetProblem::Kind, Code, 7> problem_codes = {
    {{Code::malformed_file, Code::unusable_rig, Code::bad_value, Code::clip_dialect, Code::clip_frame_count,
      Code::clip_content, Code::avatar_content}}};

std::string hint_for(const AssetProblem& problem) {
  if (problem.kind == AssetProblem::Kind::dialect && extension_of(problem.file) != ".fap")
    return "settle it with <FileName dialect=\"...\"> or --from-dialect: visage, epfl, greta or vreng";
  if (problem.kind != AssetProblem::Kind::rig || problem.line > 0) return "";
  return fmt::format("say which node is which in '{}', with lines such as 'leftLowerArm = NODE'",
                     Path(problem.file).replace_extension(".bones").string());
}

}  // namespace

std::optional<Path> Assets::bones_for(const Path& path, const std::optional<Path>& given) const {
  const Path beside = Path(path).replace_extension(".bones");
  return given ? given : files_.kind(beside) == PathKind::file ? std::optional(beside) : std::nullopt;
}

void Assets::report_loading(const AssetLoader& loader, std::span<const AssetFile> companions,
                            const Span& named) {
  for (const AssetFile& companion : companions) inputs_.insert(companion.path);
  std::optional<SourceFile> file;
  for (const AssetProblem& problem : loader.problems) {
    if (problem.kind == AssetProblem::Kind::no_such_animation && named.file != nullptr &&
        named.file->path() != problem.file) {
      diagnostics_.report(problem_codes[problem.kind], named,
                          fmt::format("'{}': {}", problem.file.filename().string(), problem.message));
      continue;
    }
    if (!file || file->path() != problem.file || (problem.line > 0 && file->text().empty())) {
      Result<std::string> text = problem.line > 0 ? files_.read(problem.file, limits::asset_bytes) : Error();
      file.emplace(problem.file, text ? std::move(*text) : "");
    }
    report_in(*file, problem_codes[problem.kind], error_at(problem.line, problem.message), named,
              hint_for(problem));
  }
}

std::optional<Id<ClipAsset>> Assets::clip_at(const Path& path, ClipChoices choices, const Span& named) {
  if (!choices.dialect) choices.dialect = options_.from_dialect;
  return load_once(clips_, {path, choices}, [&]() -> std::optional<Id<ClipAsset>> {
    std::optional<std::string> bytes = read(path, limits::asset_bytes, named);
    if (!bytes) return std::nullopt;
    const std::string extension = extension_of(path);
    if (extension == ".fap" || extension == ".fba" || is_gltf_file(path)) need_standard_faces(named);
    ClipAsset asset{.file = {path, content_hash(*bytes)}, .animation = choices.animation};
    if (extension == ".bvh" || is_gltf_file(path)) asset.bones = bones_for(path, choices.bones);
    AssetLoader loader{files_, library_.standard_faces};
    const bool loaded = loader.load(asset, std::move(*bytes), choices.dialect);
    report_loading(loader, asset.companions, named);
    return loaded ? std::optional(library_.clips.add(std::move(asset))) : std::nullopt;
  });
}

std::optional<Id<AvatarAsset>> Assets::avatar_at(const Path& path, const std::optional<Path>& bones,
                                                 const Span& named) {
  return load_once(avatars_, {path, bones}, [&]() -> std::optional<Id<AvatarAsset>> {
    std::optional<std::string> bytes = read(path, limits::asset_bytes, named);
    if (!bytes) return std::nullopt;
    need_standard_faces(named);
    AvatarAsset asset{{path, content_hash(*bytes)}, bones_for(path, bones)};
    AssetLoader loader{files_, library_.standard_faces};
    const bool loaded = loader.load(asset, std::move(*bytes));
    report_loading(loader, asset.companions, named);
    return loaded ? std::optional(library_.avatars.add(std::move(asset))) : std::nullopt;
  });
}

}  // namespace troupe

#include "compiler/scene/scenery_assets.h"

#include <fmt/core.h>

#include "compiler/draft/load_once.h"
#include "runtime/base/hash.h"
#include "runtime/base/limits.h"

namespace troupe {
namespace {

std::string said_of(const Path& path, std::string_view sentence) {
  return fmt::format("'{}': {}", path.string(), sentence);
}

}  // namespace

std::optional<SceneryAssets::LoadedModel> SceneryAssets::model(const XmlValue& name) {
  Assets& assets = lowering_.assets;
  const std::optional<Path> path = assets.find(name, folders_);
  if (!path) return std::nullopt;
  return load_once(models_, *path, [&]() -> std::optional<LoadedModel> {
    std::optional<std::string> bytes = assets.read(*path, limits::asset_bytes, name.span);
    if (!bytes) return std::nullopt;
    ModelAsset asset{{*path, content_hash(*bytes)}};
    Result<ModelNotes> notes = load_model(asset, std::move(*bytes), assets.files());
    // So that they count among the inputs.
    for (const AssetFile& companion : asset.companions)
      assets.read(companion.path, limits::asset_bytes, name.span);
    if (!notes) {
      lowering_.diagnostics.report(Code::malformed_file, name.span, said_of(*path, notes.error().message));
      return std::nullopt;
    }
    for (const std::string& omission : notes->omissions)
      lowering_.diagnostics.report(Code::avatar_content, name.span, said_of(*path, omission));
    return LoadedModel{std::move(asset), std::move(notes->markers)};
  });
}

std::optional<PictureAsset> SceneryAssets::picture(const XmlValue& name) {
  const std::optional<Path> path = lowering_.assets.find(name, folders_);
  if (!path) return std::nullopt;
  return load_once(pictures_, *path, [&]() -> std::optional<PictureAsset> {
    std::optional<std::string> bytes = lowering_.assets.read(*path, limits::asset_bytes, name.span);
    if (!bytes) return std::nullopt;
    PictureAsset asset{{*path, content_hash(*bytes)}};
    const Result<> loaded = load_picture(asset, std::move(*bytes));
    if (loaded) return asset;
    lowering_.diagnostics.report(Code::malformed_file, name.span, said_of(*path, loaded.error().message));
    return std::nullopt;
  });
}

}  // namespace troupe

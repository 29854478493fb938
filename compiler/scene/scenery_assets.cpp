#include "compiler/scene/scenery_assets.h"

#include <fmt/core.h>

#include "compiler/draft/load_once.h"
#include "runtime/base/hash.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"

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
  XmlValue file = name;
  std::optional<int> page = extension_of(name.text) == ".pdf" ? std::optional(1) : std::nullopt;
  if (const std::size_t sign = lower_case(name.text).rfind(".pdf#"); sign != std::string::npos) {
    file.text.resize(sign + std::string_view(".pdf").size());
    const double number = parse_number(std::string_view(name.text).substr(file.text.size() + 1)).value_or(0);
    if (number < 1 || number > 1e6 || number != std::floor(number)) {
      lowering_.diagnostics.report(Code::bad_value, name.span,
                                   "a page is written as deck.pdf#3, counting from 1");
      return std::nullopt;
    }
    page = static_cast<int>(number);
  }
  const std::optional<Path> path = lowering_.assets.find(file, folders_);
  if (!path) return std::nullopt;
  return load_once(pictures_, std::pair(*path, page), [&]() -> std::optional<PictureAsset> {
    std::optional<std::string> bytes = lowering_.assets.read(*path, limits::asset_bytes, name.span);
    if (!bytes) return std::nullopt;
    PictureAsset asset{{*path, content_hash(*bytes)}, nullptr, page};
    const Result<> loaded = load_picture(asset, std::move(*bytes));
    if (loaded) return asset;
    lowering_.diagnostics.report(Code::malformed_file, name.span, said_of(*path, loaded.error().message));
    return std::nullopt;
  });
}

std::optional<Colour> read_background(const XmlValue& value, Diagnostics& diagnostics) {
  const std::string& text = value.text;
  if (text.size() == 7 && text[0] == '#' &&
      text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos)
    return Colour{static_cast<std::uint32_t>(std::stoul(text.substr(1), nullptr, 16))};
  diagnostics.report(Code::bad_value, value.span,
                     fmt::format("'{}' is no background; write a colour such as #00ff00", excerpt(text)));
  return std::nullopt;
}

}  // namespace troupe

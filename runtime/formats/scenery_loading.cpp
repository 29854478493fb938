#include "runtime/formats/scenery_loading.h"

#include <fmt/core.h>
#include <map>

#include "runtime/base/hash.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/formats/program_file.h"
#include "runtime/gltf_in/gltf_file.h"
#include "runtime/picture/decoding.h"
#include "runtime/picture/pdf_page.h"
#include "runtime/program/finishing.h"
#include "runtime/scenery/fitting.h"
#include "runtime/scenery/screens.h"

namespace troupe {
namespace {

std::vector<ModelMarker> markers_of(const Rig& rig) {
  std::vector<bool> is_parent(rig.nodes.size());
  for (const RigNode& node : rig.nodes) {
    if (node.parent) is_parent[*node.parent] = true;
  }
  std::vector<ModelMarker> markers;
  for (NodeIndex i = 0; i < rig.nodes.size(); ++i) {
    if (rig.nodes[i].kind == NodeKind::plain && !is_parent[i] && !rig.nodes[i].name.empty())
      markers.push_back({rig.nodes[i].name, rig.rest[i].position, rig.rest[i].rotation * Vector3::UnitZ()});
  }
  return markers;
}

/// Reads each file once, however many props show it.
class SceneryReloader {
 public:
  explicit SceneryReloader(const FileSystem& files) : files_(files) {}

  Result<> reload(std::optional<ModelAsset>& asset) {
    const bool is_shared = asset && asset->fit == ModelFit();
    if (asset) asset->model = is_shared ? models_[asset->file.path] : nullptr;
    if (!asset || asset->model) return {};
    Result<std::string> bytes = read_asset(asset->file, files_);
    if (!bytes) return bytes.error();
    for (const AssetFile& companion : asset->companions) {
      if (const Result<std::string> same = read_asset(companion, files_); !same) return same.error();
    }
    if (const Result<ModelNotes> notes = load_model(*asset, std::move(*bytes), files_); !notes)
      return in_file(asset->file, notes.error());
    if (is_shared) models_[asset->file.path] = asset->model;
    return {};
  }

  Result<> reload(PictureAsset& asset) {
    asset.picture = pictures_[{asset.file.path, asset.page}];
    if (asset.picture) return {};
    Result<std::string> bytes = read_asset(asset.file, files_);
    if (!bytes) return bytes.error();
    if (const Result<> loaded = load_picture(asset, std::move(*bytes)); !loaded)
      return in_file(asset.file, loaded.error());
    pictures_[{asset.file.path, asset.page}] = asset.picture;
    return {};
  }

 private:
  static Error in_file(const AssetFile& file, const Error& error) {
    return {fmt::format("{}: {}", file.path.string(), error.message)};
  }

  const FileSystem& files_;
  std::map<Path, std::shared_ptr<const Model>> models_;
  std::map<std::pair<Path, std::optional<int>>, std::shared_ptr<const Picture>> pictures_;
};

}  // namespace

Result<ModelNotes> load_model(ModelAsset& asset, std::string bytes, const FileSystem& files) {
  asset.companions.clear();
  const Result<GltfFile> file = GltfFile::open(std::move(bytes), [&](const std::string& name) {
    const Path path = (asset.file.path.parent_path() / name).lexically_normal();
    Result<std::string> companion = files.read(path, limits::asset_bytes);
    if (companion) asset.companions.push_back({path, content_hash(*companion)});
    return companion;
  });
  Result<RiggedBody> body = file ? file->body() : file.error();
  if (!body) return body.error();
  if (body->surfaces.empty()) return Error{"it holds no mesh"};
  if (const Result<> fits = check_textures(*body); !fits) return fits.error();
  Model model;
  model.pictures = std::move(body->pictures);
  for (RiggedSurface& rigged : body->surfaces)
    model.surfaces.emplace_back(std::move(rigged.surface)).morphs.clear();
  const Eigen::AlignedBox3f extent = extent_of(model);
  if (std::max(extent.max().maxCoeff(), -extent.min().minCoeff()) > 1000 * limits::coordinate)
    return Error{"even in millimetres it would reach past the limit of 10,000 m from the origin"};
  fit_model(asset.fit, model);
  asset.model = std::make_shared<const Model>(std::move(model));
  return ModelNotes{markers_of(file->rig()), std::move(body->omissions)};
}

Result<> load_picture(PictureAsset& asset, std::string bytes) {
  if (asset.page) {
    Result<std::string> page = pdf_page_as_png(bytes, *asset.page);
    if (!page) return page.error();
    bytes = std::move(*page);
  }
  const std::optional<PictureFormat> format = picture_format_of(bytes);
  if (!format) return Error{"it is not a PNG, JPEG or WebP picture"};
  Result<Picture> shown = as_shown({*format, std::move(bytes)});
  if (!shown) return Error{"the picture " + shown.error().message};
  asset.picture = std::make_shared<const Picture>(std::move(*shown));
  return {};
}

Result<> check_textures(const RiggedBody& body) {
  for (Id<Picture> id; body.pictures.contains(id); ++id.index) {
    const Result<Image> image = decode_picture(body.pictures[id]);
    if (image) continue;
    const auto user = std::ranges::find_if(body.surfaces, [&](const RiggedSurface& rigged) {
      return std::ranges::any_of(rigged.surface.material.maps, [&](const std::optional<Texture>& map) {
        return map && map->picture == id;
      });
    });
    return Error{fmt::format("one of its textures{} {}",
                             user != body.surfaces.end() && !user->surface.name.empty()
                                 ? fmt::format(", for '{}',", excerpt(user->surface.name))
                                 : "",
                             image.error().message)};
  }
  return {};
}

Result<> load_scenery(Program& program, const FileSystem& files) {
  if (!program.scenery) return {};
  Scenery scenery = *program.scenery;
  SceneryReloader reloader(files);
  if (Result<> loaded = reloader.reload(scenery.set_model); !loaded) return loaded;
  for (Prop& prop : scenery.props) {
    if (Result<> loaded = reloader.reload(prop.model); !loaded) return loaded;
    for (Showing& showing : prop.showings) {
      if (Result<> loaded = showing.image ? reloader.reload(*showing.image) : Result<>(); !loaded)
        return loaded;
    }
  }
  program.scenery = std::make_shared<const Scenery>(std::move(scenery));
  return {};
}

Result<> load_finishing(Program& program, const FileSystem& files) {
  if (!program.finishing) return {};
  Finishing finishing = *program.finishing;
  SceneryReloader reloader(files);
  Result<> loaded = finishing.logo ? reloader.reload(*finishing.logo) : Result<>();
  if (loaded && finishing.card && finishing.card->image) loaded = reloader.reload(*finishing.card->image);
  program.finishing = std::make_shared<const Finishing>(std::move(finishing));
  return loaded;
}

}  // namespace troupe

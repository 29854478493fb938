#pragma once

#include "compiler/aml/lowering.h"
#include "runtime/formats/scenery_loading.h"

namespace troupe {

/// Loads the models and pictures that a scene names, each once. What goes wrong is reported, and gives
/// nothing.
class SceneryAssets {
 public:
  SceneryAssets(const XmlElement& scene, Lowering& lowering)
      : lowering_(lowering), folders_(lowering.search_path(scene)) {}

  struct LoadedModel {
    ModelAsset asset;
    std::vector<ModelMarker> markers;
  };

  std::optional<LoadedModel> model(const XmlValue& name);
  std::optional<PictureAsset> picture(const XmlValue& name);

 private:
  Lowering& lowering_;
  SearchPath folders_;
  std::map<Path, std::optional<LoadedModel>> models_;
  std::map<Path, std::optional<PictureAsset>> pictures_;
};

}  // namespace troupe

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

  /// `deck.pdf#3` is a page of a PDF file, and `deck.pdf` its first.
  std::optional<PictureAsset> picture(const XmlValue& name);

 private:
  Lowering& lowering_;
  SearchPath folders_;
  std::map<Path, std::optional<LoadedModel>> models_;
  std::map<std::pair<Path, std::optional<int>>, std::optional<PictureAsset>> pictures_;
};

/// `#rrggbb`. Anything else is reported.
std::optional<Colour> read_background(const XmlValue& value, Diagnostics& diagnostics);

}  // namespace troupe

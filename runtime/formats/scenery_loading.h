#pragma once

#include "runtime/avatar/rigged_body.h"
#include "runtime/program/program.h"
#include "runtime/scenery/survey.h"

namespace troupe {

/// What a glTF file holds besides its model.
struct ModelNotes {
  std::vector<ModelMarker> markers;
  std::vector<std::string> omissions;  ///< Sentences on what cannot be shown as it was made.
};

/// Each fills in the asset's contents from `bytes`, those of its file.
Result<ModelNotes> load_model(ModelAsset& asset, std::string bytes, const FileSystem& files);
Result<> load_picture(PictureAsset& asset, std::string bytes);

/// Refuses a model with a texture that could not be drawn.
Result<> check_textures(const RiggedBody& body);

/// Loads the models and pictures that a compiled program's scenery names.
Result<> load_scenery(Program& program, const FileSystem& files);

/// Likewise for its logo and its card.
Result<> load_finishing(Program& program, const FileSystem& files);

}  // namespace troupe

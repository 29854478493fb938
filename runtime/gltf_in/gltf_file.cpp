#include "runtime/gltf_in/gltf_file.h"

#include <fmt/core.h>

#include "runtime/base/text.h"
#include "runtime/gltf_in/animation_reading.h"
#include "runtime/gltf_in/body_reading.h"
#include "runtime/gltf_in/draco_meshes.h"
#include "runtime/gltf_in/extensions.h"
#include "runtime/gltf_in/fbx_container.h"
#include "runtime/gltf_in/shape_binding.h"

namespace troupe {
namespace {

template <class Read>
auto or_error(Read read) -> Result<decltype(read())> {
  try {
    return read();
  } catch (const JsonFault& fault) {
    return Error{fmt::format("it is damaged at '{}': {}", fault.path, fault.problem)};
  } catch (const gltf::Fault& fault) {
    return Error{fault.message};
  }
}

}  // namespace

struct GltfFile::Contents {
  Contents(std::string bytes, gltf::ReadBeside read_beside)
      : document(std::move(bytes), std::move(read_beside)),
        tree(document.root()),
        vrm(read_vrm_tables(document.root(), tree)) {
    gltf::check_required_extensions(document.root());
    has_meshes = document.root()["meshes"].size() > 0;
    for (const JsonView& animation : document.root()["animations"].items()) {
      animation_names.push_back(animation["name"].text(std::to_string(animation_names.size() + 1)));
      animates_face.push_back(std::ranges::any_of(animation["channels"].items(), [](const JsonView& channel) {
        return channel["target"]["path"].text() == "weights";
      }));
    }
  }

  gltf::Document document;
  gltf::NodeTree tree;
  gltf::VrmTables vrm;
  bool has_meshes = false;
  std::vector<std::string> animation_names;
  std::vector<bool> animates_face;
};

Result<GltfFile> GltfFile::open(std::string bytes, gltf::ReadBeside read_beside) {
  return or_error([&] {
    GltfFile file;
    file.contents_ = std::make_shared<Contents>(std::move(bytes), std::move(read_beside));
    return file;
  });
}

const Rig& GltfFile::rig() const { return contents_->tree.rig; }

Result<> GltfFile::give_shapes(std::span<const BoneTable::Shape> lines) {
  const Result<Result<>> given =
      or_error([&] { return add_given_shapes(contents_->document.root()["meshes"], lines, contents_->vrm); });
  return given ? *given : Result<>(given.error());
}

const BoneMap& GltfFile::declared_bones() const { return contents_->vrm.bones; }

bool GltfFile::has_meshes() const { return contents_->has_meshes; }

Result<RiggedBody> GltfFile::body() const {
  return or_error([&] {
    gltf::Document& document = contents_->document;
    unpack_draco_meshes(document);
    const auto omissions = document.was_fbx() ? gather_fbx_textures(document) : std::vector<std::string>();
    RiggedBody body = read_body(contents_->document, contents_->tree, contents_->vrm);
    body.omissions.insert(body.omissions.begin(), omissions.begin(), omissions.end());
    if (document.was_fbx()) body.format = "FBX";
    return body;
  });
}

const std::vector<std::string>& GltfFile::animation_names() const { return contents_->animation_names; }

Result<RigMotion> GltfFile::animation(std::size_t index) const {
  gltf::Document& document = contents_->document;
  return or_error(
      [&] { return read_animation(document, contents_->tree, document.root()["animations"].at(index)); });
}

bool GltfFile::animates_face(std::size_t index) const { return contents_->animates_face[index]; }

}  // namespace troupe

#include "unpack/fbx_materials.h"

#include <assimp/commonMetaData.h>
#include <fmt/core.h>

#include "runtime/base/text.h"

namespace troupe::unpack {
namespace {

/// Where a material keeps one of its pictures, and the file's name for that.
struct FbxMap {
  aiTextureType slot;
  std::string name;
};

std::optional<FbxMap> map_in(const aiMaterial& material, std::initializer_list<aiTextureType> slots) {
  for (const aiTextureType slot : slots) {
    if (aiString name; material.GetTexture(slot, 0, &name) == AI_SUCCESS && name.length > 0)
      return FbxMap{slot, name.C_Str()};
  }
  return std::nullopt;
}

template <class T>
T property_of(const aiMaterial& material, const char* key, unsigned slot, unsigned index,
              const T& otherwise) {
  T value{};
  return material.Get(key, slot, index, value) == AI_SUCCESS ? value : otherwise;
}

class MaterialWriter {
 public:
  MaterialWriter(const aiScene& scene, GlbBuilder& glb) : scene_(scene), glb_(glb) {
    aiString maker;
    if (scene.mMetaData != nullptr) scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, maker);
    is_from_blender_ = std::string_view(maker.C_Str()).starts_with("Blender");
  }

  void add(const aiMaterial& material) {
    // The programs that make FBX draw both sides of every surface.
    Json json = {{"name", material.GetName().C_Str()}, {"doubleSided", true}};
    add_colour(material, json);
    add_finish(material, json["pbrMetallicRoughness"]);
    if (const auto map = map_in(material, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA}))
      json["normalTexture"] = use_of(material, *map);
    const aiColor3D glow = property_of(material, AI_MATKEY_COLOR_EMISSIVE, aiColor3D());
    json["emissiveFactor"] = {glow.r, glow.g, glow.b};
    if (const auto map = map_in(material, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR})) {
      json["emissiveTexture"] = use_of(material, *map);
      json["emissiveFactor"] = {1, 1, 1};
    }
    glb_.add("materials", std::move(json));
  }

 private:
  void add_colour(const aiMaterial& material, Json& json) {
    const auto map = map_in(material, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
    // In FBX a texture takes the place of the colour, where in glTF it is multiplied by it.
    const aiColor3D colour =
        map ? aiColor3D(1)
            : property_of(material, AI_MATKEY_BASE_COLOR,
                          property_of(material, AI_MATKEY_COLOR_DIFFUSE, aiColor3D(0.8F)));
    const auto opacity_map = map_in(material, {aiTextureType_OPACITY});
    float opacity = property_of(material, AI_MATKEY_OPACITY, 1.0F);
    // Some programs write a solid surface's opacity as 0.
    if (opacity <= 0) opacity = 1;
    json["pbrMetallicRoughness"]["baseColorFactor"] = {colour.r, colour.g, colour.b, opacity};
    if (map) json["pbrMetallicRoughness"]["baseColorTexture"] = use_of(material, *map);
    // A cut-out, unlike a blend, needs no order, so hair and skin may share a material.
    json["alphaMode"] = opacity < 1 ? "BLEND" : opacity_map ? "MASK" : "OPAQUE";
    if (opacity_map && (!map || !is_same_picture(*map, *opacity_map))) {
      glb_.omit(
          fmt::format("the material '{}' has a picture of its own for opacity, which is not read; put "
                      "that in the alpha of its colour texture",
                      excerpt(material.GetName().C_Str())));
    }
  }

  void add_finish(const aiMaterial& material, Json& json) const {
    const float shininess = std::clamp(property_of(material, AI_MATKEY_SHININESS, 0.0F), 0.0F, 100.0F);
    const float roughness = property_of(material, AI_MATKEY_ROUGHNESS_FACTOR, 1 - std::sqrt(shininess) / 10);
    // Only Blender means metal by a reflection.
    const float metal =
        property_of(material, AI_MATKEY_METALLIC_FACTOR,
                    is_from_blender_ ? property_of(material, AI_MATKEY_REFLECTIVITY, 0.0F) : 0);
    // Where a map varies one of them, its number says nothing, and the surface is taken for cloth.
    json["roughnessFactor"] =
        map_in(material, {aiTextureType_SHININESS, aiTextureType_DIFFUSE_ROUGHNESS}) ? 0.8F : roughness;
    json["metallicFactor"] =
        map_in(material, {aiTextureType_REFLECTION, aiTextureType_METALNESS}) ? 0 : metal;
  }

  bool is_same_picture(const FbxMap& one, const FbxMap& other) const {
    const aiTexture* held = scene_.GetEmbeddedTexture(one.name.c_str());
    return one.name == other.name ||
           (held != nullptr && held == scene_.GetEmbeddedTexture(other.name.c_str()));
  }

  Json use_of(const aiMaterial& material, const FbxMap& map) {
    const auto [texture, is_new] = textures_.try_emplace(map.name, textures_.size());
    if (is_new) {
      const aiTexture* held = scene_.GetEmbeddedTexture(map.name.c_str());
      // With no height, it is a file of as many bytes as its width.
      if (held != nullptr && held->mHeight == 0 && held->mWidth > 0) {
        glb_.add("images", {{"bufferView",
                             glb_.add_view({reinterpret_cast<const char*>(held->pcData), held->mWidth})}});
      } else {
        glb_.add("images", {{"uri", map.name}});
      }
      glb_.add("textures", {{"source", texture->second}});
    }
    Json use = {{"index", texture->second},
                {"texCoord", property_of(material, AI_MATKEY_UVWSRC(map.slot, 0), 0) == 1 ? 1 : 0}};
    const auto moved = property_of(material, AI_MATKEY_UVTRANSFORM(map.slot, 0), aiUVTransform());
    if (moved.mScaling != aiVector2D(1) || moved.mTranslation != aiVector2D(0)) {
      // FBX counts V upward, and glTF downward.
      use["extensions"]["KHR_texture_transform"] = {
          {"scale", {moved.mScaling.x, moved.mScaling.y}},
          {"offset", {moved.mTranslation.x, 1 - moved.mScaling.y - moved.mTranslation.y}}};
    }
    return use;
  }

  const aiScene& scene_;
  GlbBuilder& glb_;
  bool is_from_blender_ = false;
  std::map<std::string, std::size_t> textures_;
};

}  // namespace

void add_materials(const aiScene& scene, GlbBuilder& glb) {
  MaterialWriter writer(scene, glb);
  for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) writer.add(*material);
}

}  // namespace troupe::unpack

#include <gmock/gmock.h>

#include "runtime/picture/decoding.h"
#include "tests/support/panel_file.h"

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Material material_from(std::string_view json) {
  PanelFile file;
  file.add_panel(json);
  return file.model().surfaces.at(0).material;
}

TEST(GltfMaterials, EachMapHasItsOwnUvSetAndTransform) {
  PanelFile file;
  file.add_texture({0xffffffff});
  file.add_panel(
      R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 0}},
      "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0, "texCoord": 1},
      "normalTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [2, 3]}}},
      "occlusionTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"texCoord": 1, "rotation": 1.5707963}}}})");
  const Model model = file.model();
  const Surface& surface = model.surfaces.at(0);
  const auto bottom_right = [&](MapKind kind) {
    return surface.uv_sets.at(surface.material.maps[kind]->uv_set).at(3);
  };
  EXPECT_EQ(bottom_right(MapKind::colour), Vector2(1, 1));
  EXPECT_EQ(bottom_right(MapKind::metal_roughness), Vector2(1, 1));
  EXPECT_EQ(bottom_right(MapKind::glow), Vector2(0, 1));
  EXPECT_EQ(bottom_right(MapKind::normal), Vector2(2.5F, 3));
  // A quarter turn anticlockwise, with V downward.
  EXPECT_TRUE(bottom_right(MapKind::occlusion).isApprox(Vector2(1, 0)));
  EXPECT_EQ(surface.uv_sets.size(), 4);
  EXPECT_EQ(model.pictures.size(), 1);
}

TEST(GltfMaterials, StrengthsOfGlowAndReflectionAreRead) {
  const Material material = material_from(R"({"emissiveFactor": [1, 0.5, 0], "extensions": {
      "KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_ior": {"ior": 2},
      "KHR_materials_specular": {"specularFactor": 0.36}}})");
  EXPECT_EQ(material.glow, Vector3(4, 2, 0));
  // An index of 2 reflects 1/9, and 0.36 of that is the usual 4%.
  EXPECT_NEAR(material.specular, 1, 1e-5);
}

TEST(GltfMaterials, SpecularAndGlossinessBecomeMetalAndRoughness) {
  const Material gold = material_from(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
      {"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.75, 0.25], "glossinessFactor": 0.75}}})");
  EXPECT_EQ(gold.colour, Vector3(1, 0.75F, 0.25F));
  EXPECT_EQ(gold.metalness, 1);
  EXPECT_EQ(gold.roughness, 0.25F);
  // Half metal of 0.6 reflects 0.02 + 0.3, and scatters 0.3 * 0.96 of the 0.68 that is left.
  const Material half = material_from(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
      {"diffuseFactor": [0.42353, 0.42353, 0.42353, 1], "specularFactor": [0.32, 0.32, 0.32]}}})");
  EXPECT_NEAR(half.metalness, 0.5, 1e-4);
  EXPECT_NEAR(half.colour.x(), 0.6, 1e-4);

  PanelFile file;
  file.add_texture({0xc02010ff, 0x000000ff});
  file.add_texture({0x20202033, 0xffc040cc});
  file.add_panel(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
      {"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}}}})");
  const Model model = file.model();
  const auto texels = [&](MapKind kind) {
    return decode_picture(model.pictures[model.surfaces[0].material.maps[kind]->picture])->pixels;
  };
  EXPECT_THAT(texels(MapKind::colour), ElementsAre(0xc0, 0x20, 0x10, 255, 0xff, 0xc0, 0x40, 255));
  EXPECT_THAT(texels(MapKind::metal_roughness), ElementsAre(0, 0xcc, 0, 255, 0, 0x33, 255, 255));
}

TEST(GltfMaterials, UnityPropertiesBecomeMToon1) {
  PanelFile file;
  file.add_texture({0xffffffff});
  for (int i = 0; i < 4; ++i) file.add_panel(R"({"extensions": {"KHR_materials_unlit": {}}})");
  file.json["extensions"]["VRM"]["materialProperties"] = PanelFile::Json::parse(R"([
      {"shader": "VRM/MToon", "renderQueue": 3000, "textureProperties": {"_MainTex": 0, "_SphereAdd": -1},
       "floatProperties": {"_BlendMode": 2, "_ShadeShift": -0.5, "_ShadeToony": 0.8, "_CullMode": 0,
                           "_OutlineWidthMode": 1, "_OutlineWidth": 0.2},
       "vectorProperties": {"_Color": [1, 0.5, 0, 0.5], "_MainTex": [0.25, 0.1, 2, 0.5]}},
      {"shader": "VRM/UnlitTransparent", "renderQueue": 2990},
      {"shader": "VRM/MToon", "keywordMap": {"_ALPHABLEND_ON": true}, "floatProperties": {"_ZWrite": 1}},
      {"shader": "VRM_USE_GLTFSHADER"}])");
  const Model model = file.model();
  const Material& first = model.surfaces[0].material;
  EXPECT_NEAR(first.colour.y(), 0.214, 1e-3);
  EXPECT_EQ(first.alpha, 0.5F);
  EXPECT_TRUE(first.double_sided && !first.unlit && first.maps[MapKind::shade] &&
              !first.maps[MapKind::matcap]);
  // The light begins at a cosine of -0.5, and is full at -0.2.
  EXPECT_NEAR(first.toon->shade_shift, 0.35, 1e-6);
  EXPECT_NEAR(first.toon->sharpness, 0.85, 1e-6);
  EXPECT_NEAR(first.toon->outline->width, 0.002, 1e-6);
  // To Unity the top left is (0, 1), which goes to (0.25, 0.6).
  EXPECT_TRUE(model.surfaces[0].uv_sets.at(0)[0].isApprox(Vector2(0.25F, 0.4F)));
  EXPECT_EQ(first.toon->queue, 0);
  EXPECT_EQ(model.surfaces[1].material.toon->queue, -1);
  EXPECT_TRUE(model.surfaces[2].material.toon->writes_depth);
  EXPECT_TRUE(model.surfaces[3].material.unlit);
}

TEST(GltfMaterials, WhatIsNotReadIsNamedOnce) {
  PanelFile file;
  for (int i = 0; i < 2; ++i) {
    file.add_panel(R"({"extras": {"extensions": {"MY_note": {}}}, "extensions": {"KHR_materials_sheen": {},
        "KHR_xmp_json_ld": {}, "VRMC_materials_mtoon": {"uvAnimationScrollXSpeedFactor": 1}}})");
  }
  file.json["extensionsUsed"] = {"KHR_materials_clearcoat"};
  file.json["extensionsRequired"] = {"KHR_materials_sheen"};
  file.json["nodes"][0]["extensions"]["ACME_fur"] = PanelFile::Json::object();
  EXPECT_THAT(file.body().omissions,
              ElementsAre(HasSubstr("ACME_fur"), HasSubstr("KHR_materials_sheen"), HasSubstr("scroll")));
  file.json["extensionsRequired"] = {"ACME_fur"};
  EXPECT_THAT(PanelFile::body_in(file.json.dump()).error().message,
              HasSubstr("requires the extension ACME_fur"));
}

}  // namespace
}  // namespace troupe::testing

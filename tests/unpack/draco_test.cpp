#include <fmt/core.h>

#include "runtime/base/base64.h"
#include "runtime/program/scenery.h"
#include "tests/staging/staging.h"
#include "tests/unpack/model_files.h"

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;

const std::string packed_tin = "samples/assets/tin_draco.glb";

TEST(Draco, GivesTheMeshesSkinsAndShapesOfThePlainFile) {
  expect_same_body("tests/unpack/files/puppet_draco.glb", "tests/unpack/files/puppet.glb");
  expect_same_body(packed_tin, "samples/assets/tin.gltf");
}

TEST(Draco, ServesAsAnAvatarASetAndAProp) {
  Stage stage;
  stage.with("tin.glb", bytes_at(packed_tin));
  const Program program = stage.program(
      R"(<Scene duration="1s"><Set file="tin.glb"/><Actor id="a" x="2" avatar="tin.glb"/><Prop id="p" file="tin.glb" x="4"/></Scene>)");
  EXPECT_TRUE(program.actors.at(0).avatar);
  EXPECT_FALSE(program.scenery->set_model.value().model->surfaces.empty());
  EXPECT_FALSE(program.scenery->props.back().model.value().model->surfaces.empty());
}

TEST(Draco, NamesThePrimitiveThatIsDamaged) {
  std::string bytes = bytes_at(packed_tin);
  bytes.at(bytes.find("DRACO", bytes.find("DRACO") + 1)) = 'X';
  EXPECT_EQ(body_of(bytes).error().message,
            "it is damaged at '/meshes/1/primitives/0/extensions/KHR_draco_mesh_compression': the compressed "
            "data cannot be unpacked");
}

TEST(Draco, AsksForNoMoreThanTheLimits) {
  const auto file_of = [](std::string_view count, std::string_view base64, int length) {
    return fmt::format(R"({{"asset": {{"version": "2.0"}}, "nodes": [{{"mesh": 0}}],
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "extensions":
        {{"KHR_draco_mesh_compression": {{"bufferView": 0, "attributes": {{"POSITION": 0}}}}}}}}]}}],
      "accessors": [{{"count": {}, "type": "VEC3", "componentType": 5126}}],
      "bufferViews": [{{"buffer": 0, "byteLength": {}}}], "buffers": [{{"uri": "data:;base64,{}"}}]}})",
                       count, length, base64);
  };
  EXPECT_THAT(body_of(file_of("2000001", "AAAA", 3)).error().message,
              HasSubstr("limit of 2,000,000 vertices"));
  // "DRACO", version 2.2, Edgebreaker, and then 268 million vertices and faces.
  const std::string huge = std::string("DRACO\2\2\1\1\0\0\0", 12) + "\xFF\xFF\xFF\x7F\xFF\xFF\xFF\x7F" +
                           std::string("\0\xFF\xFF\xFF\x7F\0\0\0\0\0", 10);
  EXPECT_THAT(body_of(file_of("3", to_base64(huge), 30)).error().message,
              HasSubstr("past the limit of 1 GiB"));
}

TEST(Draco, DamageGivesAnErrorAndNoCrash) {
  const std::string bytes = bytes_at(packed_tin);
  EXPECT_THAT(refusals_of_damaged(bytes, bytes.find("DRACO"), 60),
              ::testing::Contains(HasSubstr("the compressed data cannot be unpacked")));
}

}  // namespace
}  // namespace troupe::testing

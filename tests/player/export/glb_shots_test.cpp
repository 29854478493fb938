#include <fmt/core.h>

#include "player/export/glb_export.h"
#include "tests/staging/glb_file.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

GlbFile glb_of_scene(const std::string& content) {
  const Performance performance = Stage().perform(tag("Scene", content, "duration='4s'"));
  const RenderRequest request;
  return GlbFile(bytes_written([&](OutputFile& file) {
    return write_glb({performance, request, FrameRate(), 0, 100}, file);
  }));
}

TEST(GlbShots, EachHasItsOwnLens) {
  const GlbFile file = glb_of_scene(R"(<Actor id="ana"/>
    <Shot kind="free" from="0 1 4" look="0 1 0" fov="10" end="2s"/><Shot kind="free" from="0 1 4" look="0 1 0" fov="60"/>)");
  const nlohmann::json& animation = file.json["animations"][0];
  const nlohmann::json& channel = animation["channels"].back();
  EXPECT_EQ(channel["target"]["extensions"]["KHR_animation_pointer"]["pointer"],
            "/cameras/0/perspective/yfov");
  const std::vector<float> lens =
      file.floats(animation["samplers"][channel["sampler"].get<std::size_t>()]["output"]);
  ASSERT_EQ(lens.size(), 100U);
  EXPECT_NEAR(degrees(lens[49]), 10, 1e-3);
  EXPECT_NEAR(degrees(lens[50]), 60, 1e-3);
  for (const auto& [name, start, field] : {std::tuple("shot_1", 0, 10), {"shot_2", 2, 60}}) {
    const nlohmann::json& camera =
        file.json["cameras"][file.json["nodes"][file.node(name)]["camera"].get<std::size_t>()];
    EXPECT_NEAR(degrees(camera["perspective"]["yfov"].get<float>()), field, 1e-3);
    EXPECT_EQ(camera["extras"]["start"], start);
    EXPECT_TRUE(file.position(name, 3).isApprox(Vector3(0, 1, 4)));
  }
}

TEST(GlbShots, AScreenShowsEachPictureInItsTurn) {
  const ScratchFolder folder;
  const Path first = source_folder() / "samples/assets/offer.png";
  const GlbFile file = glb_of_scene(fmt::format(
      R"(<Actor id="ana" x="3" z="0"/><Prop id="tv" x="0" z="0" heading="0" image="{}"/><Show on="tv" start="2s" image="{}"/>)",
      first.string(), folder.write("second.png", read_file(first)).string()));
  // A picture that is shown lies in the screen's own frame, and one that is not lies behind that.
  EXPECT_EQ(file.position("tv_picture_1", 1).z(), 0);
  EXPECT_LT(file.position("tv_picture_2", 1).z(), -0.01F);
  EXPECT_LT(file.position("tv_picture_1", 3).z(), -0.01F);
  EXPECT_EQ(file.position("tv_picture_2", 3).z(), 0);
}

}  // namespace
}  // namespace troupe::testing

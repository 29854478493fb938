#include <nlohmann/json.hpp>

#include "tests/cli/shell.h"
#include "tests/support/ffmpeg_tools.h"

namespace troupe::testing {
namespace {

using SameFilm = Drawing;

double mean_difference(const std::string& a, const std::string& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i)
    sum += std::abs(static_cast<unsigned char>(a[i]) - static_cast<unsigned char>(b.at(i)));
  return sum / static_cast<double>(a.size());
}

TEST_F(SameFilm, TheTilesOfASheetAreTheVideosFrames) {
  succeed(R"(r() { troupe render $S/tests/cli/cases/news.scene --quiet "$@"; }
    r --from 6 --to 10 --tiles 2x1 -o sheet.png; r --at 6 -o 0.png; r --at 9.96 -o 1.png)");
  // Gaps are 4 pixels and labels 58, so tiles of 634x357 lie at (4, 152) and (642, 152).
  const std::string small = "scale=80:45:flags=area -pix_fmt gray -f rawvideo -";
  for (const int tile : {0, 1}) {
    EXPECT_LT(mean_difference(ffmpeg(work / "sheet.png",
                                     fmt::format("-vf crop=634:357:{}:152,{}", 4 + 638 * tile, small)),
                              ffmpeg(work / fmt::format("{}.png", tile), "-vf " + small)),
              2)
        << tile;
  }
}

TEST_F(SameFilm, CheckRefusesAPictureOrATextureThatRenderCouldNotDraw) {
  work.write("slide.scene",
             R"(<Scene duration="2s"><Actor id="a" x="2" z="0"/><Prop id="s" image="half.png"/></Scene>)");
  work.write("avatar.aml", aml("<Figure avatar='half.gltf'/>"));
  succeed(R"sh(head -c 2000 $S/samples/assets/offer.png > half.png
    jq '.images = [{uri: "half.png"}] | .textures = [{source: 0}] |
        .materials[].pbrMetallicRoughness.baseColorTexture = {index: 0}' $S/samples/assets/tin.gltf > half.gltf)sh");
  for (const char* script : {"slide.scene", "avatar.aml"}) {
    const Outcome outcome = run(fmt::format("troupe check {}", script));
    EXPECT_EQ(outcome.status, 1) << script;
    EXPECT_THAT(outcome.out, ::testing::HasSubstr("is damaged")) << script;
  }
}

TEST_F(SameFilm, AWindowOnAServerRefusesTheFlagsThatItCannotObey) {
  for (const std::string flag : {"--camera close", "--orbit 90", "--actor ana", "--seed 3"}) {
    const Outcome outcome = run("troupe play --connect 9 " + flag);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, ::testing::HasSubstr(flag.substr(0, flag.find(' '))));
  }
}

}  // namespace
}  // namespace troupe::testing

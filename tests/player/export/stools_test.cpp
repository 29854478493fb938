#include "player/export/stools.h"

#include "tests/staging/staging.h"

namespace troupe::testing {
namespace {

TEST(Stools, OneArrivesOnceItsSitterHasWalkedOverItsSpot) {
  const std::string sit = R"(<SittingAction id="sit"/>)";
  EXPECT_FALSE(stools_of(Stage().perform(aml(body(track(sit))))).at(0).arrives);

  const Performance walked = Stage().perform(aml(body(track(walk({{0, 2}}) + sit))));
  const Stool stool = stools_of(walked).at(0);
  ASSERT_TRUE(stool.arrives);
  EXPECT_GT(walked.place_at(0, *stool.arrives).position.y(), stool.position.y() + 0.25F);
  EXPECT_LT(*stool.arrives, cue_named(walked.program(), "sit").start);
}

TEST(Stools, ThereIsNoneWhereTheSceneHasASeat) {
  Stage stage;
  stage.with("main.scene", R"(<Scene duration="2"><Set name="bar"/><Actor id="a" sit="chair1"/></Scene>)");
  const Performance seated(stage.compile_file("main.scene").program.value());
  EXPECT_FALSE(seated.ground(0).seat_changes.empty());
  EXPECT_TRUE(stools_of(seated).empty());
}

}  // namespace
}  // namespace troupe::testing

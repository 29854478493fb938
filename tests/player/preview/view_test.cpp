#include <gmock/gmock.h>

#include "player/preview/cue_rows.h"
#include "player/preview/orbit.h"

namespace troupe::preview {
namespace {

using ::testing::ElementsAre;

TEST(CueRows, PutSpeechFirstAndOverlappingCuesApart) {
  const auto cue = [](Action action, int start, int end, std::string director = "") {
    return Cue{.action = std::move(action),
               .start = std::chrono::seconds(start),
               .end = std::chrono::seconds(end),
               .reason = {.director = std::move(director)}};
  };
  const Program program{
      .actors = {{.cues = {cue(WaitAction(), 2, 4), cue(WaitAction(), 0, 2), cue(WaitAction(), 1, 3),
                           cue(GazeAction(), 5, 6, "dialogue"), cue(SpeechAction(), 5, 6)}},
                 {}}};
  const std::vector<CueRow> rows = rows_of(program);
  ASSERT_EQ(rows.size(), 5);
  EXPECT_THAT(rows[0].cues, ElementsAre(4));
  EXPECT_THAT(rows[1].cues, ElementsAre(1, 0));
  EXPECT_THAT(rows[2].cues, ElementsAre(2));
  EXPECT_THAT(rows[3].cues, ElementsAre(3));
  EXPECT_TRUE(rows[3].is_automatic);
  EXPECT_EQ(rows[4].actor.index, 1);
}

TEST(Orbit, TakesOverFromACameraWithoutMovingIt) {
  const Camera camera{{3, 2, -4}, {1, 1, 0}, 0.4F};
  EXPECT_LT((Orbit::from(camera).camera().eye - camera.eye).norm(), 1e-5);
}

TEST(Orbit, DraggingToTheRightTurnsTheStageThatWay) {
  Orbit orbit;
  orbit.turn({0.5F, 0});
  EXPECT_LT((orbit.camera().eye - Vector3(-4, 0, 0)).norm(), 1e-5);
}

TEST(Lens, FindsThePointOfTheFloorThatIsClicked) {
  // Level, 1 m up, and 90 degrees from top to bottom: the foot of the picture sees the floor 1 m ahead.
  const Lens lens({{0, 1, 5}, {0, 1, 0}, pi / 2});
  EXPECT_LT((*lens.floor_at({0.25F, 0.5F}) - Vector2(0.5F, 4)).norm(), 1e-5);
  EXPECT_LT((*lens.place_of({0.5F, 0, 4}) - Vector2(0.25F, 0.5F)).norm(), 1e-5);
  EXPECT_FALSE(lens.floor_at({0, -0.1F}));
  EXPECT_FALSE(lens.place_of({0, 1, 6}));
}

}  // namespace
}  // namespace troupe::preview

#include <random>

#include "tests/player/render/set_view.h"

namespace troupe::testing {
namespace {

Scenery counter_at(float z) { return with_props({block_prop({0, 0, z}, {1.8F, 1, 0.6F})}); }

TEST(Surroundings, FurnitureHidesWhatIsBehindItAndNoMore) {
  const Vector3 knee(0.08F, 0.5F, 0);
  const Vector3 chest(0, 1.3F, 0);
  // A picture of several tiles keeps no depth, and takes another way.
  for (const ImageSize size : {ImageSize{320, 180}, ImageSize{2100, 180}}) {
    SetView alone({}, 1, {}, size);
    SetView counter(counter_at(1.3F), 0, {}, size);
    SetView behind(counter_at(1.3F), 1, {}, size);
    SetView in_front(counter_at(-1.3F), 1, {}, size);
    EXPECT_EQ(behind.draw().at(knee), counter.draw().at(knee));
    EXPECT_EQ(behind.at(chest), alone.draw().at(chest));
    // The ground takes a little of the light from below.
    EXPECT_LE((in_front.draw().at(knee) - alone.at(knee)).norm(), 2);
    // The shadow round the feet does not show through either.
    for (int step = -6; step < 10; ++step) {
      const Vector3 floor(0.05F * static_cast<float>(step), 0, 0);
      EXPECT_EQ(behind.at(floor), counter.at(floor));
    }
  }
}

TEST(Surroundings, ActorsAndFurnitureShadeTheFloor) {
  const Scenery room = room_of({}, std::nullopt);
  const Vector3 by_the_feet(0.22F, 0, -0.25F);
  EXPECT_LT(SetView(room, 1).draw().at(by_the_feet).sum(),
            SetView(room, 0).draw().at(by_the_feet).sum() - 15);
  const Vector3 by_the_counter(0, 0, 0.34F);
  EXPECT_LT(SetView(counter_at(0), 0).draw().at(by_the_counter).sum(),
            SetView({}, 0).draw().at(by_the_counter).sum() - 40);
}

TEST(Surroundings, AWallBetweenCameraAndActorIsNotDrawn) {
  Structure room{{block_at({0, 1.5F, 3.1F}, {3, 1.5F, 0.1F})}, {Wall(-Vector3::UnitZ(), 3)}};
  const Vector3 chest(0, 1.25F, 0);
  const Eigen::Vector3i unhidden = SetView(room_of({}, std::nullopt), 1).draw().at(chest);
  EXPECT_NE(SetView(room_of(room, std::nullopt), 1).draw().at(chest), unhidden);
  room.solids[0].wall = 0;
  EXPECT_EQ(SetView(room_of(room, std::nullopt), 1).draw().at(chest), unhidden);
}

TEST(Surroundings, APropIsWhereItsPoseSays) {
  SetView view(with_props({block_prop({0, 0, 0}, {0.3F, 0.3F, 0.3F})}), 0, {.carried = {true}});
  SetView empty({}, 0);
  std::array poses = {PropPose{{{1, 1, 0}, Rotation::Identity()}}};
  EXPECT_NE(view.draw({{}, poses}).at({1.08F, 1.1F, 0}), empty.draw().at({1.08F, 1.1F, 0}));
  EXPECT_EQ(view.at({0, 0.1F, 0}), empty.at({0, 0.1F, 0}));
  poses[0].is_seen = false;
  EXPECT_EQ(view.draw({{}, poses}).image.pixels, empty.image.pixels);
}

TEST(Surroundings, MovingPropsLeaveNoTraceOfEarlierFrames) {
  Prop door = block_prop({-1, 0, -3}, {0.9F, 2, 0.05F}, {0xb07040});
  door.structure.solids[0].swings = true;
  door.hinge = {.point = {-0.45F, 0, 0}};
  door.page = {.middle = {0, 1.4F, 0.025F}, .size = {0.6F, 0.3F}, .swings = true};
  door.showings = {{.text = "In"}, {.start = from_seconds(3), .text = "Out"}};
  Prop lantern = block_prop({1, 0, 0}, {0.2F, 0.3F, 0.2F}, {0x4070b0});
  lantern.grip = Grip();
  lantern.structure.lamps = {{{0, 0.4F, 0}, 1, Vector3::Ones()}};
  const Scenery scenery = with_props(
      {door, lantern}, room_of({{block_at({0, 1, -5}, {3, 1, 0.1F})}}, plain_light(0.5F, 0.5F, {-1, 2, 1})));
  const Camera camera{{0, 1.5F, 3}, {0, 1.2F, 2}, 0.7F};
  std::mt19937 dice(1);
  const auto about = [&](float most) { return most * (static_cast<float>(dice() % 201) / 100 - 1); };
  // Neither size is a whole number of tiles, and the second keeps no depth.
  for (const ImageSize size : {ImageSize{333, 187}, ImageSize{2101, 121}}) {
    SetView film(scenery, 1, {.carried = {true, true}}, size);
    std::array poses = {resting_pose(door, door), resting_pose(lantern, lantern)};
    for (int frame = 0; frame < 6; ++frame) {
      if (frame % 3 != 0) poses[0].swing = about(1.5F);
      if (frame % 2 != 0) poses[1].frame.position = {about(1.5F), 0.5F + about(0.5F), about(1) - 1};
      const StageMoment moment{from_seconds(frame), poses};
      SetView still(scenery, 1, {.carried = {true, true}}, size);
      EXPECT_TRUE(film.draw(moment, camera).image.pixels == still.draw(moment, camera).image.pixels) << frame;
    }
  }
}

TEST(Surroundings, AStoolIsNotThereBeforeItArrives) {
  SetView view({}, 0, {.stools = {{{0, 0}, 0.45F, from_seconds(2)}}});
  EXPECT_EQ(view.draw({from_seconds(2)}).image.pixels, SetView({}, 0).draw().image.pixels);
  EXPECT_EQ(view.draw({from_seconds(2.3)}).image.pixels,
            SetView({}, 0, {.stools = {{{0, 0}, 0.45F}}}).draw().image.pixels);
}

}  // namespace
}  // namespace troupe::testing

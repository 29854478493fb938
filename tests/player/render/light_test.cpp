#include "tests/player/render/set_view.h"

namespace troupe::testing {
namespace {

// Grey 128 reflects 0.216 of the light. By the sRGB curve it shows as 92 in a light of 0.5, and as 112 in
// 0.75.
constexpr int grey_in_half = 92;
constexpr int grey_in_three_quarters = 112;
constexpr int grey_in_whole = 128;

const Camera gallery{{0.5F, 3, 5}, {0.5F, 0, 0}};

/// At 45° from the left. A level surface faces it by 0.707, of which the key's curve makes 0.747.
const Lighting slanting = plain_light(0.5F, 0.67F, {-1, 1, 0});

int floor_green(const Scenery& scenery, const Vector3& point = Vector3::Zero()) {
  return SetView(scenery, 0).draw({}, gallery).at(point).y();
}

TEST(Light, SkyKeyAndLampsAddUp) {
  EXPECT_NEAR(floor_green(room_of({}, plain_light(0.5F, 0))), grey_in_half, 3);
  EXPECT_NEAR(floor_green(room_of({}, plain_light(0.5F, 0.5F))), grey_in_whole, 1);
  // Halfway to its reach, a lamp gives a quarter of its light.
  const Scenery lamplit = room_of({.lamps = {{{0, 1, 0}, 2, Vector3::Constant(2)}}}, plain_light(0.5F, 0));
  EXPECT_NEAR(floor_green(lamplit), grey_in_whole, 2);
  EXPECT_NEAR(floor_green(lamplit, {2, 0, 0}), grey_in_half, 3);
}

TEST(Light, APropsLampGoesWithIt) {
  Prop torch;
  torch.structure.lamps = {{{0, 1, 0}, 2, Vector3::Constant(2)}};
  SetView view(with_props({torch}, room_of({}, plain_light(0.5F, 0))), 0);
  EXPECT_NEAR(view.draw({}, gallery).at({0, 0, 0}).y(), grey_in_whole, 2);
  const std::array moved = {resting_pose(torch, {2, 0, 0}, 0, 0)};
  EXPECT_NEAR(view.draw({{}, moved}, gallery).at({0, 0, 0}).y(), grey_in_half, 3);
  EXPECT_NEAR(view.at({2, 0, 0}).y(), grey_in_whole, 2);
}

TEST(Light, WhatGlowsShowsItsOwnColourInTheDark) {
  Solid sign = block_at({0, 1, 0}, {0.5F, 0.5F, 0.1F}, {0xf0a014});
  sign.glow = 1;
  SetView view(room_of({{sign}}, plain_light(0, 0)), 0);
  EXPECT_EQ(view.draw().at({0, 1, 0.1F}), Eigen::Vector3i(240, 160, 20));
  EXPECT_EQ(view.at({1, 0, 0}), Eigen::Vector3i(0, 0, 0));
}

TEST(Light, GlossShowsWhereTheKeyIsMirrored) {
  const auto ball_at = [](float gloss, const Vector3& point) {
    const Solid ball{
        SolidForm::ball, {0, 1.2F, 0}, Rotation::Identity(), Vector3::Constant(0.5F), mid_grey, 1, 0, gloss};
    return SetView(room_of({{ball}}, plain_light(0.3F, 0.7F, {0, 1, 1})), 0).draw().at(point).y();
  };
  // Its normal there is about 22° up, halfway between the ways to the eye and to the key.
  const Vector3 mirror(0, 1.38F, 0.466F);
  EXPECT_GT(ball_at(1, mirror), ball_at(0, mirror) + 80);
  const Vector3 aside(0.3F, 1.1F, 0.387F);
  EXPECT_NEAR(ball_at(1, aside), ball_at(0, aside), 6);
}

TEST(Light, ActorsTakeTheSetsLightButStayClearAndWarmAtNight) {
  const Vector3 cheek = skeleton_of({}).centre[Joint::l_eyeball_joint] + Vector3(0, -0.04F, 0.02F);
  const auto seen = [&](const Lighting& lighting) {
    return SetView(room_of({}, lighting), 1).draw({}, {cheek + Vector3(0, 0, 1), cheek}).at(cheek);
  };
  const Eigen::Vector3i by_day = seen(plain_light(0.7F, 0.5F, {0, 1, 1}));
  const Vector3 blue(0.12F, 0.16F, 0.3F);
  const Eigen::Vector3i by_night = seen({blue, blue, blue, Vector3(0, 1, -1).normalized()});
  EXPECT_LT(by_night.sum(), 0.9 * by_day.sum());
  EXPECT_GT(by_night.sum(), 0.6 * by_day.sum());
  EXPECT_GT(by_night.x(), by_night.z());
  EXPECT_LT(seen(plain_light(0, 0)).maxCoeff(), 5);
}

TEST(Light, TheBackdropHasTheSetsColours) {
  Scenery scenery;
  scenery.lighting = plain_light(0.5F, 0);
  scenery.lighting->zenith = scenery.lighting->horizon = {0x203060};
  const Camera upward{{0, 1, 0}, {0, 3, -4}};
  EXPECT_LE((SetView(scenery, 0).draw({}, upward).at(upward.target) - Eigen::Vector3i(32, 48, 96)).norm(), 2);
}

TEST(Shadows, ATablesFallsWhereTheKeySendsItWithASoftEdge) {
  // A top from -0.5 to 0.5, one metre up, has its shadow from 0.5 to 1.5.
  SetView view(room_of({{block_at({0, 1, 0}, {0.5F, 0.01F, 0.8F})}}, slanting), 0);
  EXPECT_NEAR(view.draw({}, gallery).at({1, 0, 0}).y(), grey_in_half, 3);
  EXPECT_NEAR(view.at({1.5F, 0, 0}).y(), grey_in_three_quarters, 4);
  EXPECT_NEAR(view.at({2, 0, 0}).y(), grey_in_whole, 1);
  for (int step = 60; step < 100; ++step) {
    const Vector3 point(0.02F * static_cast<float>(step), 0, 0);
    const int rise = view.at(point + Vector3(0.02F, 0, 0)).y() - view.at(point).y();
    EXPECT_TRUE(rise >= 0 && rise <= 5) << point.x() << " rises by " << rise;
  }
  // The top does not shade itself.
  for (const float x : {-0.4F, -0.1F, 0.2F, 0.4F})
    EXPECT_NEAR(view.at({x, 1.01F, 0.3F}).y(), grey_in_whole, 1);
}

TEST(Shadows, AnActorsFallsOnAWall) {
  // The key is all but level, at 45° to a wall 0.5 m behind the trunk: near enough for a full shadow.
  const Scenery room =
      room_of({{block_at({0, 1.5F, -0.6F}, {4, 1.5F, 0.1F})}}, plain_light(0.5F, 0.67F, {-1, 0.01F, 1}));
  SetView view(room, 1);
  EXPECT_NEAR(view.draw().at({0.5F, 1.15F, -0.5F}).y(), grey_in_half, 5);
  EXPECT_NEAR(view.at({-1.2F, 1.15F, -0.5F}).y(), grey_in_whole, 2);
}

TEST(Shadows, FurnitureAndOtherPeopleShadeAnActor) {
  const Lighting lighting = plain_light(0.5F, 0.8F, {-1, 0.01F, 1});
  const Vector3 chest(0, 1.2F, 0.1F);
  const int alone = SetView(room_of({}, lighting), 1).draw().at(chest).sum();
  const Solid pillar = block_at({-0.8F, 1, 0.9F}, {0.2F, 1, 0.2F});
  EXPECT_LT(SetView(room_of({{pillar}}, lighting), 1).draw().at(chest).sum(), 0.9 * alone);
  SetView pair(room_of({}, lighting), 2);
  pair.poses[1].body[Bap::root_lateral] = -0.7F;
  pair.poses[1].body[Bap::root_frontal] = 0.8F;
  EXPECT_LT(pair.draw().at(chest).sum(), 0.9 * alone);
  pair.poses[1].body[Bap::root_lateral] = 1.2F;
  EXPECT_EQ(pair.draw().at(chest).sum(), alone);
}

TEST(Shadows, ACeilingAndAWallLetTheKeyThrough) {
  Structure room{{block_at({0, 3.6F, 0}, {10, 0.1F, 10}), block_at({-2.1F, 1.75F, 0}, {0.1F, 1.75F, 10}),
                  block_at({-1.9F, 1.5F, 0}, {0.1F, 0.4F, 0.5F})},
                 {Wall(Vector3::UnitX(), 2)}};
  room.solids[1].wall = room.solids[2].wall = 0;
  EXPECT_NEAR(floor_green(room_of(room, slanting), {-0.4F, 0, 0}), grey_in_whole, 1);
}

TEST(Shadows, ACupDarkensItsDeskWhereverItIsPut) {
  Prop cup = block_prop({0, 0.7F, 0}, {0.08F, 0.1F, 0.08F});
  cup.structure.solids[0].form = SolidForm::drum;
  const Scenery desk = room_of({{block_at({0, 0.68F, 0}, {0.8F, 0.02F, 0.4F})}}, plain_light(1, 0));
  const Camera close{{0.1F, 1.2F, 0.7F}, {0.1F, 0.7F, 0}};
  SetView view(with_props({cup}, desk), 0);
  EXPECT_LT(view.draw({}, close).at({0, 0.7F, 0.046F}).y(), grey_in_whole - 12);
  EXPECT_EQ(view.at({0.25F, 0.7F, 0.046F}).y(), grey_in_whole);
  const std::array moved = {resting_pose(cup, {0.25F, 0.7F, 0}, 0, 0)};
  EXPECT_LT(view.draw({{}, moved}, close).at({0.25F, 0.7F, 0.046F}).y(), grey_in_whole - 12);
  EXPECT_EQ(view.at({0, 0.7F, 0.046F}).y(), grey_in_whole);
}

}  // namespace
}  // namespace troupe::testing

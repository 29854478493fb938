#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <random>
#include <ranges>

#include "runtime/formats/program_file.h"
#include "runtime/scenery/facets.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

/// Each is given by its lowest and highest corner.
using Blocks = std::vector<std::pair<Vector3, Vector3>>;

Blocks operator+(Blocks first, const Blocks& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// A closed room with its floor at height 0.
Blocks shell_of(float width, float depth) {
  const float x = width / 2;
  const float z = depth / 2;
  return {{{-x - 0.1F, -0.1F, -z - 0.1F}, {x + 0.1F, 0, z + 0.1F}},
          {{-x - 0.1F, 2.6F, -z - 0.1F}, {x + 0.1F, 2.7F, z + 0.1F}},
          {{-x - 0.1F, 0, -z}, {-x, 2.6F, z}},
          {{x, 0, -z}, {x + 0.1F, 2.6F, z}},
          {{-x - 0.1F, 0, -z - 0.1F}, {x + 0.1F, 2.6F, -z}},
          {{-x - 0.1F, 0, z}, {x + 0.1F, 2.6F, z + 0.1F}}};
}

/// A slab 8 m square, with a wall behind and a chest 0.74 m high.
const Blocks open_set = {{{-4, -0.1F, -4}, {4, 0, 4}},
                         {{-4, 0, -3.05F}, {4, 3, -2.95F}},
                         {{-1.8F, 0, -2.35F}, {-0.6F, 0.74F, -1.65F}}};

/// Its cushion is 1.3 m wide and 0.44 m high, and its front is at z = -1.2.
const Blocks couch = {{{-2.35F, 0, -1.8F}, {-1.05F, 0.44F, -1.2F}},
                      {{-2.5F, 0, -2}, {-0.9F, 0.85F, -1.8F}},
                      {{-2.5F, 0, -1.8F}, {-2.35F, 0.62F, -1.2F}},
                      {{-1.05F, 0, -1.8F}, {-0.9F, 0.62F, -1.2F}}};

/// Its top is 1.2 by 0.8 m and 0.75 m high, and its middle is at x = 2, z = 1.
const Blocks desk_on_legs = {{{1.4F, 0.71F, 0.6F}, {2.6F, 0.75F, 1.4F}},
                             {{1.4F, 0, 0.6F}, {1.45F, 0.71F, 0.65F}},
                             {{2.55F, 0, 0.6F}, {2.6F, 0.71F, 0.65F}},
                             {{1.4F, 0, 1.35F}, {1.45F, 0.71F, 1.4F}},
                             {{2.55F, 0, 1.35F}, {2.6F, 0.71F, 1.4F}}};

const Blocks lounge = shell_of(6, 4.4F) + couch + desk_on_legs + Blocks{{{-2.9F, 0, 0.9F}, {-2.3F, 2, 2.1F}}};

class ModelSets : public ::testing::Test {
 protected:
  /// Writes `m.gltf`, in which each block is a node. `moves` are the nodes above them, from the top down.
  void write_model(const Blocks& blocks, const std::vector<Eigen::Affine3f>& moves = {},
                   const std::string& name = "part") {
    std::vector<float> corners;
    for (const int corner : {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2,
                             1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3}) {
      for (const int bit : {1, 2, 4}) corners.push_back((corner & bit) != 0 ? 1 : 0);
    }
    work.write("cube.bin", {reinterpret_cast<const char*>(corners.data()), corners.size() * sizeof(float)});
    nlohmann::json file = nlohmann::json::parse(R"({"asset": {"version": "2.0"},
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 432}], "buffers": [{"uri": "cube.bin", "byteLength": 432}]})");
    nlohmann::json& nodes = file["nodes"];
    std::vector<std::size_t> children;
    for (const auto& [low, high] : blocks) {
      const Vector3 size = high - low;
      children.push_back(nodes.size());
      nodes.push_back({{"name", name},
                       {"mesh", 0},
                       {"translation", {low.x(), low.y(), low.z()}},
                       {"scale", {size.x(), size.y(), size.z()}}});
    }
    for (const Eigen::Affine3f& move : std::views::reverse(moves)) {
      nodes.push_back({{"matrix", std::vector(move.data(), move.data() + 16)}, {"children", children}});
      children = {nodes.size() - 1};
    }
    work.write("m.gltf", file.dump());
  }

  Compilation compiled(const std::string& content = R"(<Set file="m.gltf"/>)") const {
    return stage.compile_file(
        work.write("main.scene", tag("Scene", content + R"(<Actor id="ana"/>)", R"(duration="9")")));
  }

  static const Scenery& scenery_in(const Compilation& compilation) {
    return *compilation.program.value().scenery;
  }

  static Place place_in(const Compilation& compilation, std::string_view name) {
    const Place* place = place_named(&scenery_in(compilation), name);
    EXPECT_NE(place, nullptr) << name;
    return place != nullptr ? *place : Place();
  }

  static Eigen::Affine3f shift(float x, float y, float z) {
    return Eigen::Affine3f(Eigen::Translation3f(x, y, z));
  }
  static Eigen::Affine3f scale(float factor) { return Eigen::Affine3f(Eigen::Scaling(factor)); }

  ScratchFolder work;
  Stage stage;
};

TEST_F(ModelSets, TheFloorIsBroughtToTheFeetAndThatIsSaid) {
  for (const float height : {0.3F, -1.5F, 0.1F, 10.0F}) {
    write_model(open_set, {shift(0, height, 0)});
    const Compilation guessed = compiled();
    ASSERT_EQ(codes_of(guessed), "assumed-fit");
    EXPECT_THAT(guessed.diagnostics[0].message,
                ::testing::HasSubstr(fmt::format("a height of {} m", height)));
    EXPECT_NEAR(extent_of(*scenery_in(guessed).set_model->model).max().y(), 3, 1e-4);
    EXPECT_EQ(codes_of(compiled(fmt::format(R"(<Set file="m.gltf" floor="{}"/>)", height))), "");
  }
}

TEST_F(ModelSets, AFileAsGltfHasItIsLeftAsItIs) {
  write_model(lounge);
  const Compilation plain = compiled();
  EXPECT_EQ(codes_of(plain), "");
  EXPECT_EQ(scenery_in(plain).set_model->fit, ModelFit());
}

TEST_F(ModelSets, CentimetresAreFoundAndKeptByACompiledProgram) {
  write_model(open_set, {shift(0, 30, 0), scale(100)});
  const Compilation guessed =
      compiled(R"(<Set file="m.gltf"/><Prop id="copy" file="m.gltf" x="20" height="1"/>)");
  ASSERT_EQ(codes_of(guessed), "assumed-fit");
  EXPECT_EQ(guessed.diagnostics[0].fixes.at(0).edits.at(0).text, R"(Set unit="cm" floor="0.3")");
  const Result<Program> read =
      read_program(write_program(*guessed.program, work.path()), work.path(), stage.files());
  ASSERT_TRUE(read) << read.error().message;
  EXPECT_TRUE(extent_of(*read->scenery->set_model->model).max().isApprox(Vector3(4, 3, 4)));
  EXPECT_NEAR(extent_of(*read->scenery->props.at(0).model->model).max().x(), 400, 0.01);
}

TEST_F(ModelSets, AttributesOverrideWhatWouldBeChosen) {
  write_model(lounge);
  const Compilation roof =
      compiled(R"(<Set file="m.gltf" unit="ft" floor="0.823" middle_x="0.2" middle_z="-0.1"/>)");
  EXPECT_EQ(codes_of(roof), "");
  EXPECT_NEAR(extent_of(*scenery_in(roof).set_model->model).max().y(), 0, 1e-3);
  EXPECT_TRUE(roof.program->actors[0].start.position.isApprox(Vector2(0.2F, -0.1F)));
  EXPECT_EQ(codes_of(compiled(R"(<Set name="bar" unit="cm"/>)")), "conflicting-values");
}

TEST_F(ModelSets, PeopleStandInARoomAndNotOnItsRoofOrItsLawn) {
  write_model(lounge + Blocks{{{-15, -0.3F, -15}, {15, -0.1F, 15}}}, {shift(9, 0, 7)});
  const Compilation house = compiled();
  EXPECT_EQ(scenery_in(house).set_model->fit.floor, 0);
  EXPECT_LT((house.program->actors[0].start.position - Vector2(9, 7)).norm(), 2);
}

TEST_F(ModelSets, NobodyStandsInsideASolidBuilding) {
  write_model({{{-15, -0.1F, -15}, {15, 0, 15}}, {{-4, 0, -4}, {4, 4, 4}}});
  const Compilation street = compiled();
  EXPECT_EQ(codes_of(street), "");
  EXPECT_GT(street.program->actors[0].start.position.cwiseAbs().maxCoeff(), 4.5);
}

TEST_F(ModelSets, SeatsAndTopsAreFoundByTheirShapes) {
  write_model(lounge);
  const Compilation room = compiled(R"(<Set file="m.gltf"/><Prop id="tea" kind="cup" on="table1"/>)");
  // Two share the cushion, each 0.22 m behind its front.
  for (const auto& [name, x] : {std::pair("seat1", -2.025F), {"seat2", -1.375F}}) {
    const Place seat = place_in(room, name);
    EXPECT_LT((seat.stand.position - Vector2(x, -1.42F)).norm(), 0.04) << name;
    EXPECT_NEAR(seat.stand.heading, 0, 1e-4);
    EXPECT_NEAR(seat.seat_height.value_or(0), 0.44, 1e-3);
  }
  ASSERT_EQ(scenery_in(room).tabletops.size(), 1U);
  const Tabletop& desk = scenery_in(room).tabletops[0];
  EXPECT_LT((desk.place.position - Vector2(2, 1)).norm(), 0.03);
  EXPECT_LT((desk.half_size - Vector2(0.6F, 0.4F)).norm(), 0.04);
  EXPECT_TRUE(desk.has_knee_room);
  EXPECT_NEAR(scenery_in(room).props.at(0).position.y(), 0.75, 1e-3);
}

TEST_F(ModelSets, APropInMillimetresIsASeatOfItsOwnName) {
  write_model(couch, {scale(1000)});
  const Compilation room =
      compiled(R"(<Prop id="sofa" file="m.gltf" x="3" z="0" heading="90"/><Actor id="ben" sit="sofa2"/>)");
  ASSERT_EQ(codes_of(room), "assumed-fit");
  EXPECT_TRUE(scenery_in(room).props[0].size.isApprox(Vector3(1.6F, 0.85F, 0.8F), 1e-4F));
  // Its front is 0.4 m from its middle, and the second seat is a quarter of the cushion to its left.
  EXPECT_LT((place_in(room, "sofa2").stand.position - Vector2(3.18F, -0.325F)).norm(), 0.03);
  EXPECT_NEAR(place_in(room, "sofa2").stand.heading, pi / 2, 1e-4);
}

TEST_F(ModelSets, OneEntersAClosedRoomFromWithinIt) {
  write_model(lounge);
  const Compilation room = compiled(
      R"(<Set file="m.gltf"/><Actor id="ben" present="false"/><Dialogue><Enter by="ben"/></Dialogue>)");
  EXPECT_EQ(codes_of(room), "");
  EXPECT_TRUE((room.program->actors[0].start.position.cwiseAbs().array() < Eigen::Array2f(2.8F, 2)).all());
}

TEST_F(ModelSets, OneEntersFromBeyondAPartitionWhereThereIsOne) {
  // The partition is at x = 2, with a doorway from z = -0.5 to 0.5.
  write_model(shell_of(9, 5) +
              Blocks{{{2, 0, -2.5F}, {2.1F, 2.6F, -0.5F}}, {{2, 0, 0.5F}, {2.1F, 2.6F, 2.5F}}});
  const Vector2 outside = place_in(compiled(), "door").outside.value();
  EXPECT_GT(outside.x(), 2.1);
  EXPECT_GT(std::abs(outside.y()), 0.5);
}

TEST_F(ModelSets, AMugIsHeldRoundItsBodyAndNotItsHandle) {
  write_model({{{0, 0, 0}, {8, 10, 8}}, {{8, 4, 3.5F}, {12, 5, 4.5F}}});
  const Compilation held = compiled(R"(<Prop id="mug" file="m.gltf" unit="cm" in_hand="ana"/>)");
  const Grip& grip = scenery_in(held).props.at(0).grip.value();
  EXPECT_NEAR(grip.width, 0.08, 1e-4);
  EXPECT_LT((grip.middle - Vector3(-0.02F, 0.05F, 0)).norm(), 1e-3);
}

TEST_F(ModelSets, AVerySmallPropStaysSmall) {
  write_model({{{0, 0, 0}, {0.02F, 0.02F, 0.02F}}});
  const Compilation die = compiled(R"(<Prop id="die" file="m.gltf" x="2" z="0"/>)");
  EXPECT_EQ(codes_of(die), "");
  EXPECT_NEAR(scenery_in(die).props.at(0).size.y(), 0.02, 1e-5);
}

TEST_F(ModelSets, AGroupGathersInTheRoomAndNotAtTheOrigin) {
  write_model(shell_of(8, 6), {shift(20, 0, 10)});
  for (const std::string preset : {"default", "meeting"}) {
    work.write("pair.siml", R"(<SIML><SocialAgent><Name>ana</Name></SocialAgent>
      <SocialAgent><Name>ben</Name></SocialAgent><Model preset=")" +
                                preset + R"("/></SIML>)");
    const Compilation room =
        compiled(R"(<Set file="m.gltf"/><Import file="pair.siml"/><Actor id="ben"/><Simulate/>)");
    ASSERT_TRUE(room.program) << codes_of(room);
    for (const Actor& actor : room.program->actors)
      EXPECT_LT((actor.start.position - Vector2(20, 10)).norm(), 2.5) << preset;
  }
}

TEST_F(ModelSets, AModelWithNoSkeletonIsCheckedAsASet) {
  write_model(lounge, {scale(100)});
  const Compilation alone = stage.compile_file(work.path() / "m.gltf");
  EXPECT_EQ(codes_of(alone), "");
  EXPECT_THAT(scenery_in(alone).set_model->report,
              ::testing::AllOf(
                  ::testing::StartsWith("a set, 6.20 m wide, 4.60 m deep and 2.80 m high, of 192 triangles"),
                  ::testing::HasSubstr("centimetres, with Y up"), ::testing::HasSubstr("indoors"),
                  ::testing::HasSubstr("a seat 0.44 m high")));
}

TEST_F(ModelSets, WhateverAnExporterDoesToARoomItsPlacesStay) {
  write_model(lounge);
  const Compilation plain = compiled();
  std::mt19937 random(25);
  const auto between = [&](float low, float high) {
    return std::lerp(low, high, static_cast<float>(random() % 10'000) / 10'000);
  };
  for (int trial = 0; trial < 40; ++trial) {
    const float unit = std::array{1.0F, 0.01F, 0.001F, 0.0254F, 0.3048F, 0.1F, 100.0F}[random() % 7];
    const bool is_z_up = random() % 4 == 0;
    const float heading = random() % 2 == 0 ? between(-pi, pi) : static_cast<float>(random() % 4) * pi / 2;
    const Eigen::Affine3f placed = shift(between(-40, 40), between(-12, 12), between(-40, 40)) *
                                   Eigen::AngleAxisf(heading, Vector3::UnitY());
    const Eigen::Affine3f tipped(Eigen::AngleAxisf(is_z_up ? pi / 2 : 0, Vector3::UnitX()));
    // Some exporters wrap the whole in nodes that undo each other.
    const Eigen::Affine3f wrapper = scale(0.01F) * Eigen::AngleAxisf(-pi / 2, Vector3::UnitX());
    Blocks shuffled = lounge;
    std::ranges::rotate(shuffled, shuffled.begin() + trial % std::ssize(shuffled));
    write_model(shuffled, {wrapper, wrapper.inverse(), scale(1 / unit), tipped, placed},
                std::array{"Cube.001", "middle", "Head", ""}[random() % 4]);
    SCOPED_TRACE(fmt::format("trial {}: unit {}, Z up {}, heading {}", trial, unit, is_z_up, heading));
    const Compilation moved = compiled();
    ASSERT_TRUE(moved.program);
    EXPECT_NEAR(scenery_in(moved).set_model->fit.floor, placed.translation().y(), 0.02);
    for (const char* name : {"middle", "seat1", "seat2", "table1"}) {
      const Vector2 was = place_in(plain, name).stand.position;
      EXPECT_LT(
          (place_in(moved, name).stand.position - on_floor(placed * Vector3(was.x(), 0, was.y()))).norm(),
          0.02)
          << name;
    }
  }
}

}  // namespace
}  // namespace troupe::testing

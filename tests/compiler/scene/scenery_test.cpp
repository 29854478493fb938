#include "runtime/program/scenery.h"

#include <gmock/gmock.h>

#include "runtime/formats/program_file.h"
#include "runtime/mesh/model.h"
#include "runtime/picture/encoding.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

/// A black PNG file that is 16 pixels high.
std::string png_of_width(int width) {
  return encode_png({{width, 16}, std::vector<std::uint8_t>(64UL * width)});
}

/// An upright triangle 2 m wide and 1 m high at z = -3, and an empty node called `spot`.
const std::string panel_gltf = R"({"asset": {"version": "2.0"},
  "nodes": [{"mesh": 0, "translation": [0, 0, -3]}, {"name": "spot", "translation": [1, 0, 2]}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "panel.bin", "byteLength": 36}]})";

class SceneryScripts : public ::testing::Test {
 protected:
  SceneryScripts() {
    const std::array<float, 9> corners = {-1, 0, 0, 1, 0, 0, 0, 1, 0};
    work.write("panel.bin", {reinterpret_cast<const char*>(corners.data()), sizeof(corners)});
    work.write("panel.gltf", panel_gltf);
    work.write("one.png", png_of_width(16));
    work.write("two.png", png_of_width(32));
    work.write("wide.png", png_of_width(9000));
  }

  Compilation compiled(const std::string& content) const {
    return stage.compile_file(work.write(
        "main.scene", tag("Scene", R"(<Actor id="ana" x="0" z="1"/>)" + content, R"(duration="9")")));
  }

  Scenery scenery_of(const std::string& content) const {
    const Compilation compilation = compiled(content);
    EXPECT_EQ(codes_of(compilation), "");
    return *compilation.program.value().scenery;
  }

  static const Place& place_named(const Scenery& scenery, std::string_view name) {
    return scenery.places.at(static_cast<std::size_t>(std::ranges::find(scenery.places, name, &Place::name) -
                                                      scenery.places.begin()));
  }

  ScratchFolder work;
  Stage stage;
};

TEST_F(SceneryScripts, WithNoSetItIsTheStudio) {
  const Scenery scenery = scenery_of("");
  EXPECT_EQ(scenery.set, "studio");
  EXPECT_EQ(scenery.places.size(), 1U);
  EXPECT_TRUE(scenery.obstacles.empty());
  EXPECT_EQ(scenery_of(R"(<Set name="Bar"/>)").set, "bar");
}

TEST_F(SceneryScripts, APropIsAPlaceAndAnObstacle) {
  const Scenery scenery = scenery_of(R"(<Prop id="desk" kind="table" x="3" z="-1" heading="90" depth="1"/>
      <Prop id="cup" x="3" y="0.74" z="-1" heading="90" width="0.1" height="0.1" depth="0.1"/>
      <Prop id="seat" kind="chair" x="-2" heading="90"/><Prop id="gift" in_hand="ana"/>)");
  EXPECT_TRUE(place_named(scenery, "desk").stand.position.isApprox(Vector2(3.95F, -1)));
  EXPECT_NEAR(degrees(place_named(scenery, "desk").stand.heading), -90, 1e-3);
  // One stands clear of the table that the cup is on.
  EXPECT_NEAR(place_named(scenery, "cup").stand.position.x(), 3.875, 0.03);
  EXPECT_NEAR(place_named(scenery, "seat").seat_height.value(), 0.45, 1e-5);
  ASSERT_EQ(scenery.obstacles.size(), 3U);
  EXPECT_TRUE(scenery.obstacles[0].half_size.isApprox(Vector2(0.6F, 0.5F)));
  EXPECT_FLOAT_EQ(std::ranges::find(scenery.obstacles, "cup", &Obstacle::name)->top, 0.84F);
  EXPECT_TRUE(scenery.props[3].holder.has_value());
}

TEST_F(SceneryScripts, APropTakesItsNameFromAPlaceOfTheSet) {
  const Scenery scenery = scenery_of(R"(<Set name="bar"/><Prop id="chair1" kind="chair" x="1.5"/>)");
  EXPECT_EQ(place_named(scenery, "chair1").stand.position, Vector2(1.5F, 0));
  EXPECT_EQ(std::ranges::count(scenery.obstacles, "chair1", &Obstacle::name), 1);
}

TEST_F(SceneryScripts, AShowWaitsForACue) {
  const Scenery scenery = scenery_of(R"(<Prop id="slide" image="one.png" width="3.2"/>
      <Dialogue start="1"><Line id="hi" by="ana">one two</Line></Dialogue>
      <Show on="slide" image="two.png" start="hi.end + 0.5s"/>)");
  const Prop& screen = scenery.props.at(0);
  EXPECT_FLOAT_EQ(screen.size.y(), 1.8F);
  ASSERT_EQ(screen.showings.size(), 2U);
  EXPECT_EQ(screen.showings[1].start, from_seconds(2.5));
}

TEST_F(SceneryScripts, AModelIsASetOrAPropThatKeepsItsShape) {
  const Scenery scenery =
      scenery_of(R"(<Set file="panel.gltf"/><Prop id="sign" file="panel.gltf" x="4" height="0.25"/>)");
  EXPECT_EQ(place_named(scenery, "spot").stand.position, Vector2(1, 2));
  EXPECT_EQ(place_named(scenery, "middle").stand.position, Vector2(0, 0));
  // At 15 cm up, the triangle is 1.7 m wide.
  float widest = 0;
  for (const Obstacle& each : scenery.obstacles) {
    if (each.name == "set") widest = std::max(widest, std::abs(each.place.position.x()) + each.half_size.x());
  }
  EXPECT_NEAR(widest, 0.85, 0.051);
  EXPECT_EQ(scenery.props.at(0).size, Vector3(0.5F, 0.25F, 0));
}

TEST_F(SceneryScripts, ACompiledProgramReloadsItsFilesAndNoticesAChange) {
  const Program program =
      compiled(R"(<Set file="panel.gltf"/><Prop id="slide" image="one.png" x="3"/>)").program.value();
  const std::string json = write_program(program, work.path());
  const Result<Program> read = read_program(json, work.path(), stage.files());
  ASSERT_TRUE(read) << read.error().message;
  EXPECT_EQ(write_program(*read, work.path()), json);
  EXPECT_EQ(read->scenery->set_model->model->surfaces.size(), 1U);
  EXPECT_EQ(read->scenery->props[0].showings[0].image->picture->bytes, png_of_width(16));
  for (const std::string name : {"one.png", "panel.bin"}) {
    work.write(name, png_of_width(17));
    EXPECT_THAT(read_program(json, work.path(), stage.files()).error().message,
                ::testing::HasSubstr(name + "' has changed"));
  }
}

TEST_F(SceneryScripts, MistakesAreNamed) {
  for (const auto& [content, code] : std::vector<std::pair<std::string, std::string>>{
           {R"(<Set name="barr"/>)", "unknown-place"},
           {R"(<Set/>)", "missing-attribute"},
           {R"(<Set name="bar" file="panel.gltf"/>)", "conflicting-values"},
           {R"(<Set file="nowhere.glb"/>)", "missing-file"},
           {R"(<Set file="one.png"/>)", "malformed-file"},
           {R"(<Prop id="p" image="panel.gltf"/>)", "malformed-file"},
           {R"(<Prop id="p" image="wide.png"/>)", "malformed-file"},
           {R"(<Prop id="p" kind="table" image="one.png" x="3"/>)", "conflicting-values"},
           {R"(<Prop id="p" kind="table" file="panel.gltf" x="3"/>)", "conflicting-values"},
           {R"(<Prop id="p" in_hand="ana" x="3"/>)", "conflicting-values"},
           {R"(<Prop id="p" in_hand="anna"/>)", "unknown-actor"},
           {R"(<Prop id="p" width="0"/>)", "bad-value"},
           {R"(<Prop id="p" file="panel.gltf" height="60" z="-9"/>)", "limit-exceeded"},
           {R"(<Prop id="ana"/>)", "duplicate-id"},
           {R"(<Prop id="p"/><Prop id="p"/>)", "duplicate-id"},
           {R"(<Prop id="p"/><Show on="p" image="one.png"/>)", "unknown-place"}})
    EXPECT_EQ(codes_of(compiled(content)), code) << content;
}

}  // namespace
}  // namespace troupe::testing

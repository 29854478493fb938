#include <gmock/gmock.h>
#include <sstream>

#include "player/export/glb_export.h"
#include "player/export/measures.h"
#include "player/export/subtitle_export.h"
#include "tests/player/export/one_scene.h"
#include "tests/staging/glb_file.h"
#include "tests/staging/small_room.h"

namespace troupe::testing {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;

/// At a frame a second, so that frames count seconds.
template <class Write>
std::string written_by(Write write, std::string_view content) {
  const Performance performance = with_small_room(Stage()).perform(in_small_room(content));
  const RenderRequest request;
  const FrameRate rate(1);
  const Take take{performance, request, rate, 0, rate.frames_in(performance.program().duration)};
  return bytes_written([&](OutputFile& file) { return write(OneScene{take}, file); });
}

using Row = std::map<std::string, std::string>;

std::vector<Row> measures_of(std::string_view content, std::string_view actor) {
  std::istringstream lines(written_by(write_measures, content));
  std::vector<std::string> names;
  std::vector<Row> rows;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream fields(line);
    std::vector<std::string> values;
    for (std::string field; std::getline(fields, field, ',');) values.push_back(field);
    if (names.empty()) names = values;
    Row row;
    for (std::size_t i = 0; i < names.size(); ++i) row[names[i]] = values.at(i);
    if (row["actor"] == actor) rows.push_back(std::move(row));
  }
  return rows;
}

constexpr std::string_view comings = R"(<Prop id="gift" kind="mug" in_hand="ben"/>
  <Actor id="ana" sit="seat" mood="worried"/><Actor id="ben"/><Dialogue>
  <Line by="narrator">Monday morning.</Line><Enter by="ben" start="2.5s"/><Mood by="ana" name="neutral"/>
  <Take by="ana" prop="mug"/><Exit by="ben"/><Wait for="2s"/></Dialogue>)";

TEST(Measures, TellWhoIsThereAndHow) {
  const std::vector<Row> ana = measures_of(comings, "ana");
  const std::vector<Row> ben = measures_of(comings, "ben");
  const auto state = [](const Row& row) {
    return row.at("scene") + '|' + row.at("present") + '|' + row.at("seated") + '|' + row.at("holds") + '|' +
           row.at("mood");
  };
  EXPECT_EQ(state(ana.front()), "visit|1|1||worried");
  EXPECT_EQ(state(ana.back()), "visit|1|1|mug|");
  EXPECT_EQ(state(ben[2]), "visit|0|0|gift|");
  EXPECT_EQ(state(ben[3]), "visit|1|0|gift|");
  EXPECT_EQ(state(ben.back()), "visit|0|0|gift|");
  EXPECT_EQ(ben[2].at("face_size"), "0.000");
  EXPECT_TRUE(measures_of(comings, "narrator").empty());
}

TEST(Measures, FaceSizeIsTheHeadsShareOfThePicture) {
  // From 4 m, a lens of 28.07 degrees takes in 2 m.
  const auto size = [](std::string_view ana, std::string_view more = "") {
    return std::stod(measures_of(tag("Actor", "", "id='ana' " + std::string(ana)) + std::string(more) + R"(
      <Shot kind="free" from="0 1.55 4" look="0 1.55 0" fov="28.07"/><Dialogue><Wait for="1s"/></Dialogue>)",
                                 "ana")
                         .at(0)
                         .at("face_size"));
  };
  const Program program = Stage().program(R"(<Scene><Actor id="ana"/></Scene>)");
  const float head = 2 * skeleton_of(program.actors[0], program.library).outline.head_radii.y();
  EXPECT_NEAR(size("x='0' z='0' heading='0'"), head / 2, 0.002);
  EXPECT_NEAR(size("x='0' z='2' heading='70'"), head, 0.004);
  EXPECT_EQ(size("x='0' z='0' heading='80'"), 0);
  EXPECT_EQ(size("x='2' z='0' heading='0'"), 0);
  EXPECT_EQ(size("x='0' z='0' heading='0'", R"(<Actor id="bea" x="0" z="1"/>)"), 0);
  EXPECT_EQ(size("x='0' z='0' heading='0'", R"(<Prop id="pile" kind="box" x="0" z="1" height="2"/>)"), 0);
}

TEST(GlbPresence, WhoeverIsAwayHasNoSizeAndNorHasWhatTheyHold) {
  const GlbFile file(written_by(write_glb, comings));
  EXPECT_EQ(file.json["skins"].size(), 2U);
  EXPECT_TRUE(file.keys(file.node("ana"), "scale").times.empty());
  for (const char* name : {"ben", "gift"}) {
    EXPECT_THAT(file.value(file.node(name), "scale", 2), Each(0));
    EXPECT_THAT(file.value(file.node(name), "scale", 3), Each(1));
    EXPECT_THAT(file.value(file.node(name), "scale", 1000), Each(0));
  }
}

TEST(Subtitles, ShowWhatTheNarratorSays) {
  EXPECT_THAT(written_by(write_vtt, comings), HasSubstr("<v narrator>Monday morning."));
}

}  // namespace
}  // namespace troupe::testing

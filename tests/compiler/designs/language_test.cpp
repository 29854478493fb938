#include <gmock/gmock.h>

#include "compiler/source/printing.h"
#include "runtime/formats/program_file.h"
#include "runtime/program/scenery.h"
#include "tests/staging/staging.h"

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;

Compilation compile_with(const Path& file, const std::string& text, const std::string& content) {
  return Stage()
      .with(file, text)
      .with("main.scene", tag("Scene", "<Actor id='a' x='9' z='9'/>" + content))
      .compile_file("main.scene");
}

Compilation compile_design(const std::string& content, const std::string& attributes = "") {
  return compile_with("own.design", tag("Design", content, attributes),
                      "<Prop id='p' kind='own' x='0' z='0'/>");
}

Scenery scenery_from(const Compilation& compilation) {
  EXPECT_EQ(codes_of(compilation), "") << diagnostics_text(compilation.diagnostics);
  return *compilation.program.value().scenery;
}

std::vector<Solid> solids_of(const std::string& content, const std::string& attributes = "") {
  return scenery_from(compile_design(content, attributes)).props.at(0).structure.solids;
}

TEST(Formulas, GiveWhatArithmeticDoes) {
  for (const auto& [formula, value] :
       std::vector<std::pair<std::string, float>>{{"1 + 2 * 3", 7},
                                                  {"(1 + 2) * 3", 9},
                                                  {"8 - 2 - 1", 5},
                                                  {"8 / 2 / 2", 2},
                                                  {"-1 % 3", 2},
                                                  {"-2 * -2", 4},
                                                  {"2 > 1 ? 4 : 5", 4},
                                                  {"0 ? 1 : 0 ? 2 : 3", 3},
                                                  {"not 1 == 2 and 3 >= 3", 1},
                                                  {"0 or 1 != 1", 0},
                                                  {"max(1, 5, 3) + min(2, 1)", 6},
                                                  {"sin(30) + cos(60)", 1},
                                                  {"atan(1, 1)", 45},
                                                  {"nth(4, 7, 8, 9)", 8},
                                                  {"floor(2.7) + round(2.7) + abs(-1) + sqrt(9)", 9},
                                                  {"w + d", 5},
                                                  {"day + 2 * night", 1}}) {
    EXPECT_NEAR(solids_of("<Ball size='1' at='" + formula + ", 0, 0'/>", "size='2, 1, 3'").at(0).centre.x(),
                value, 1e-5)
        << formula;
  }
}

TEST(Formulas, MixColoursByChannel) {
  EXPECT_EQ(solids_of("<Ball size='1' colour='mix(#000000, #204060, 0.5)'/>").at(0).colour.code, 0x102030U);
  EXPECT_EQ(solids_of("<Ball size='1' colour='shade(#9010ff, 2)'/>").at(0).colour.code, 0xff20ffU);
  EXPECT_EQ(solids_of("<Ball size='1'/>", "colour='oak'").at(0).colour.code, 0xd2a46fU);
}

TEST(Designs, PlaceShapesByTheirBasesWithinTheirGroups) {
  const std::vector<Solid> solids = solids_of(
      "<Group at='1, 0, 0' turn='90'><Block count='3' if='i != 1' at='0, 1, i' size='1, 2'/></Group>");
  ASSERT_EQ(solids.size(), 2U);
  EXPECT_TRUE(solids[1].centre.isApprox(Vector3(3, 2, 0), 1e-5F));
  EXPECT_EQ(solids[1].half_size, Vector3(0.5F, 1, 0.5F));
}

TEST(Designs, TakeOptionsAndSeeNoneOfTheirUsersValues) {
  const std::string post =
      "<Design name='post' size='1, 2, 1'><Option name='tall' value='1'/><Drum size='w, h * tall'/></Design>";
  const std::vector<Solid> solids =
      solids_of(post + "<Use design='post'/><Use design='post' size='3, 0, 0' with='tall = 4'/>");
  EXPECT_EQ(solids.at(0).half_size.head<2>(), Vector2(0.5F, 1));
  EXPECT_EQ(solids.at(1).half_size.head<2>(), Vector2(1.5F, 4));
  EXPECT_EQ(codes_of(compile_design(
                "<Let name='x' value='1'/><Design name='q'><Ball size='x'/></Design><Use design='q'/>")),
            "bad-formula");
}

TEST(Designs, KeepTheirShapeWhereTheyScaleEvenly) {
  const Scenery scenery = scenery_from(
      compile_with("own.design", "<Design size='1, 2, 4' scale='even'><Block size='w, h, d'/></Design>",
                   "<Prop id='p' kind='own' height='1' x='0'/>"));
  EXPECT_EQ(scenery.props.at(0).size, Vector3(0.5F, 1, 2));
}

TEST(Sets, BuildOnTheLibrarysAndAnswerToTheLight) {
  const std::string set =
      "<Set><Use set='office'/><Place name='spot{i + 1}' count='2' at='i, 0, night ? 2 : 3'/></Set>";
  const Scenery scenery = scenery_from(compile_with("office.set", set, "<Set name='office' light='night'/>"));
  ASSERT_NE(place_named(&scenery, "spot2"), nullptr);
  EXPECT_EQ(place_named(&scenery, "spot2")->stand.position, Vector2(1, 2));
  EXPECT_NE(prop_named(&scenery, "chair1"), nullptr);
  EXPECT_LT(scenery.lighting->sky.sum(),
            scenery_from(compile_with("office.set", set, "<Set name='office'/>")).lighting->sky.sum());
}

TEST(Sets, AreHeldWholeByACompiledProgram) {
  const Program program =
      compile_with("unused", "", "<Set name='kitchen'/><Prop id='p' kind='laptop' text='Hi'/>")
          .program.value();
  const std::string json = write_program(program, ".");
  const Result<Program> read = read_program(json, ".", Disk());
  ASSERT_TRUE(read) << read.error().message;
  EXPECT_EQ(write_program(*read, "."), json);
  EXPECT_EQ(read->scenery->structure->solids.back().centre, program.scenery->structure->solids.back().centre);
  EXPECT_EQ(read->scenery->structure->solids.size(), program.scenery->structure->solids.size());
}

TEST(Designs, HaveEachMistakeReportedOnceAndInPlace) {
  for (const auto& [content, message] : std::vector<std::pair<std::string, std::string>>{
           {"<Ball count='50' size='1' colour='oka'/>", "there is no value or colour 'oka'"},
           {"<Ball size='1' at='1, 2'/>", "this takes 3 values"},
           {"<Ball size='1 / 0'/>", "division by zero"},
           {"<Ball size='(1'/>", "')' is expected"},
           {"<Ball size='-1'/>", "never negative"},
           {"<Ball size='1' colour='#fff'/>", "six digits"},
           {"<Ball size='" + std::string(100, '(') + "'/>", "limit of 64"},
           {"<Ball size='sqrt(1, 2)'/>", "cannot take 2"},
           {"<Use design='chiar'/>", "chair"},
           {"<Use design='chair' with='legs=3'/>", "no option 'legs'"},
           {"<Design name='q'><Use design='q'/><Use design='q'/></Design><Use design='q'/>", "limit of 16"},
           {"<Ball count='30000' size='1'/>", "limit of 20,000"},
           {"<Group count='1000000000'/>", "limit of 200,000"},
           {"<Prop id='q' kind='cup'/>", "cannot hold another"}}) {
    const Compilation compilation = compile_design(content, "size='1'");
    ASSERT_EQ(compilation.diagnostics.size(), 1U) << content << diagnostics_text(compilation.diagnostics);
    EXPECT_THAT(diagnostics_text(compilation.diagnostics), HasSubstr(message));
    EXPECT_EQ(compilation.diagnostics[0].location.file.filename(), "own.design") << content;
  }
}

}  // namespace
}  // namespace troupe::testing

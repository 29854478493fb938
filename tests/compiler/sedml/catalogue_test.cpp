#include <gmock/gmock.h>

#include "compiler/source/printing.h"
#include "runtime/program/direction.h"
#include "runtime/program/gathering.h"
#include "tests/staging/societies.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

using namespace social;

Compilation scene_with(const std::string& scene_children, const std::string& displays = "",
                       const std::string& more_siml = "") {
  return Stage()
      .with("people.siml",
            tag("SIML", agent("Ana", "<AgeGroup>Elder</AgeGroup><Extraversion>0.9</Extraversion>", "") +
                            agent("Ben Ho", "<Gender>Male</Gender>", "") + more_siml))
      .with("own.sedml", tag("SEDML", displays))
      .compile("<Scene><Import file='people.siml'/><Import file='own.sedml'/>" + scene_children + "</Scene>");
}

TEST(Sedml, TheLibraryDescribesEveryGesture) {
  const Program shown =
      Stage().compile_file(source_folder() / "stdlib/displays/library.sedml").program.value();
  std::set<std::string> described;
  for (const Cue& cue : shown.actors[0].cues) described.insert(describe(cue, shown.library) + ".gesture");
  EXPECT_THAT(described, ::testing::IsSupersetOf(Disk().list(source_folder() / "stdlib/gestures")));
}

// The thesis, 6.6.3.1.
TEST(Sedml, AnEmptyScoreIsOneThatIsLeftOut) {
  const Program program =
      scene_with("<Simulate/>", R"(<SEDisplay><Type>Adaptor</Type><Name>scratch_head</Name>
    <Immediacy></Immediacy><Relaxation>0.3</Relaxation></SEDisplay>)")
          .program.value();
  const Display& display = program.direction->gatherings.at(0)->displays.back();
  EXPECT_EQ(display.immediacy, std::nullopt);
  EXPECT_EQ(display.relaxation, 0.3);
}

TEST(Sedml, ReadsTheThesisSyntaxAndReplacesByName) {
  const Program program = scene_with("<Simulate/>", R"(
    <SEDisplay GroupId="1"><Type>FacialExpression</Type><Name>laugh</Name><File>joy</File><Duration>2.5</Duration>
      <Immediacy>0.9</Immediacy><Responsiveness>0.8</Responsiveness>
      <UseContext><InteractionPhase>Midterm</InteractionPhase><InteractionRole>Receiver</InteractionRole>
        <DisplayAgent><Gender>Female</Gender><Culture>eastasia</Culture></DisplayAgent>
        <Interaction><Type MinSuccess="0.8" MaxSuccess="1.0 ">ShowTensionRelease</Type></Interaction></UseContext></SEDisplay>
    <SEDisplay><Type>Emblem</Type><Name>wink</Name><Frequency>0</Frequency></SEDisplay>)")
                              .program.value();
  const std::vector<Display>& displays = program.direction->gatherings.at(0)->displays;
  EXPECT_EQ(std::ranges::count(displays, "wink", &Display::name), 0);
  ASSERT_EQ(std::ranges::count(displays, "laugh", &Display::name), 1);
  const Display& laugh = displays.back();
  EXPECT_EQ(program.library.expressions[laugh.face.value()].name, "joy");
  EXPECT_EQ(laugh.duration, std::chrono::milliseconds(2500));
  EXPECT_EQ(laugh.relaxation, std::nullopt);

  const Person woman{.culture = "EastAsia"};
  const Person man{.gender = Gender::male, .culture = "EastAsia"};
  const Situation fitting{&woman,
                          {&man},
                          Phase::midterm,
                          Role::receiver,
                          ActPart{Role::receiver, Category::show_tension_release, 0.8}};
  EXPECT_TRUE(allows(laugh.context, fitting));
  const std::vector<std::function<void(Situation&)>> changes = {
      [&](Situation& each) { each.performer = &man; }, [](Situation& each) { each.phase = Phase::contact; },
      [](Situation& each) { each.role.reset(); }, [](Situation& each) { each.act.reset(); },
      [](Situation& each) {
        each.act = {Role::receiver, Category::show_tension_release, 0.79};
      }};
  for (const auto& change : changes) {
    Situation other = fitting;
    change(other);
    EXPECT_FALSE(allows(laugh.context, other));
  }
}

TEST(Gatherings, CastEveryMemberUnlessSomeArePlayed) {
  const Program all = scene_with("<Simulate/>").program.value();
  ASSERT_EQ(all.actors.size(), 2);
  EXPECT_EQ(all.actors[1].id, "ben_ho");
  EXPECT_EQ(all.actors[1].name, "Ben Ho");
  EXPECT_EQ(all.actors[1].appearance.gender, Gender::male);
  EXPECT_EQ(all.duration, std::chrono::minutes(1));
  // An elder, an extravert and a woman.
  EXPECT_NEAR(all.direction->styles[0].haste_cost, 1.3 * 0.7, 1e-12);
  EXPECT_EQ(all.direction->styles[0].passivity, 1);

  const Program one =
      scene_with("<Actor id='x'/><Actor id='ANA' age='child' profile='male introvert'/><Simulate/>")
          .program.value();
  ASSERT_EQ(one.direction->gatherings.at(0)->cast.size(), 1);
  EXPECT_EQ(one.actors[1].appearance.age, AgeGroup::child);
  EXPECT_EQ(one.direction->styles[1].min_distance, 1);
  EXPECT_NEAR(one.direction->styles[1].gesture_extent, 1.1 * 0.7, 1e-12);
}

TEST(Gatherings, EachFaultGetsOneLocatedMessage) {
  const auto display = [](const std::string& more) {
    return "<SEDisplay><Type>Emblem</Type><Name>nod</Name>" + more + "</SEDisplay>";
  };
  Stage people;
  people.with("people.siml", tag("SIML", agent("a", "", "") + agent("b", "", "")));
  const std::vector<std::tuple<Compilation, std::string, std::string>> faults = {
      {scene_with("<Actor id='a' agent='Anna'/><Simulate/>"), "unknown-member", "Anna"},
      {scene_with("<Actor id='a' agent='Ana'/><Actor id='b' agent='Ana'/>"), "duplicate-id", "Ana"},
      {scene_with("<Actor id='a' profile='introvret'/>"), "bad-value", "introvret"},
      {scene_with("<Simulate group='3'/>"), "unknown-member", "3"},
      {scene_with("<Simulate/>", "", "<SocialAgent><Name>Cy</Name><Group Id='2'/></SocialAgent>"),
       "missing-attribute", "Simulate"},
      {scene_with("<Simulate/>", "", "<Profile Name='p' MinDistance='0.1'/>"), "bad-value", "0.1"},
      {scene_with("<Simulate/>", "", "<Profile Name='p' MinDistance='3' MaxDistance='1'/>"),
       "conflicting-values", "3"},
      {scene_with("<Simulate/>", "", "<Phrases><Phrase Category='Agree'>{you}, {name}</Phrase></Phrases>"),
       "bad-value", "{name}"},
      {scene_with("<Actor id='anna'/><Simulate/>"), "no-partner", "anna"},
      {scene_with("<Actor id='ana'/><Simulate/>"), "no-partner", "Simulate"},
      {people.compile("<Scene><Import file='people.siml'/><Simulate displays='own'/></Scene>"),
       "missing-element", "own"},
      {people.compile("<Scene duration='20s'><Import file='people.siml'/><Simulate start='30s'/></Scene>"),
       "hidden-cue", "30s"},
      {scene_with("<Simulate start='hi.end'/>"), "unknown-id", "hi"},
      {Stage().compile("<Scene><Simulate/></Scene>"), "missing-element", "Simulate"},
      {scene_with("<Simulate/>", display("<File>nodd</File>")), "unknown-gesture", "nodd"},
      {scene_with("<Simulate/>", display("") + display("")), "duplicate-id", "nod"},
      {scene_with("<Simulate/>",
                  display("<UseContext><Interaction><Type>Agre</Type></Interaction></UseContext>")),
       "bad-value", "Agre"},
      {scene_with(
           "<Simulate/>",
           display(
               "<UseContext><Interaction><Type MinSuccess='1' MaxSuccess='0'/></Interaction></UseContext>")),
       "conflicting-values", "Type"},
  };
  for (const auto& [compilation, code, marked] : faults) {
    ASSERT_EQ(codes_of(compilation), code) << diagnostics_text(compilation.diagnostics);
    EXPECT_EQ(compilation.diagnostics[0].location.marked, marked);
  }
}

}  // namespace
}  // namespace troupe::testing

#include <gmock/gmock.h>

#include "compiler/siml/society_saving.h"
#include "tests/staging/societies.h"

namespace troupe::testing {
namespace {

using std::chrono::minutes;
using ::testing::HasSubstr;
using ::testing::Not;

/// Runs the first group, saves it, and checks that the saved text opens as the group ended.
std::string saved_after(const social::Society& society, Time duration,
                        social::Mode mode = social::Mode::evolution) {
  social::GroupEngine engine(society.groups[0], society.model, mode, 0);
  while (engine.now() < duration) engine.step();
  engine.finish();
  const Result<std::string> saved = siml::saved_society(society, engine, Schemas());
  if (!saved) throw std::runtime_error(saved.error().message);
  const social::Society later = *Stage().program(*saved).society;
  const social::GroupState state = state_at_start(later.groups[0], later.model);
  EXPECT_EQ(state.present, engine.state().present);
  for (std::size_t from = 0; from < state.size(); ++from) {
    EXPECT_EQ(state.member(from).person.name, engine.state().member(from).person.name);
    for (std::size_t to = 0; to < state.size(); ++to) {
      const social::Bond& bond = state.bonds(from, to);
      for (const auto field : {&social::Bond::liking, &social::Bond::familiarity, &social::Bond::trust,
                               &social::Bond::commitment})
        EXPECT_NEAR(bond.*field, engine.state().bonds(from, to).*field, 1e-6);
      EXPECT_EQ(bond.stage, engine.state().bonds(from, to).stage);
    }
  }
  return *saved;
}

constexpr std::string_view annotated = R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- Before -->
<SIML>
  <Param name="warmth" default="0.5"/>
  <SocialAgent>
    <Name>Ana &amp; co</Name> <!-- Inside -->
    <Group>
      <IdInGroup>1</IdInGroup>
      <Role>Joker</Role>
      <Relationship With="*"><Liking>${warmth}</Liking><RateFactors><Agree>2</Agree></RateFactors></Relationship>
      <Relationship With="2"/>
      <Relationship With="9"><Liking>0.25</Liking></Relationship>
    </Group>
    <Group Id="2"><Relationship With="2"><Trust>0.125</Trust></Relationship></Group>
  </SocialAgent>
  <SocialAgent><Name>Ben</Name><Group><IdInGroup>2</IdInGroup></Group><Group Id="2"/></SocialAgent>
</SIML>
<!-- After -->
)";

TEST(Saving, ChangesNothingWhereNothingHasChanged) {
  EXPECT_EQ(
      saved_after(*Stage().program(std::string(annotated)).society, minutes(30), social::Mode::simulation),
      annotated);
}

TEST(Saving, KeepsWhatTheRunDidNotChange) {
  Stage stage;
  stage.options.defines["warmth"] = "0.75";
  const std::string saved = saved_after(*stage.program(std::string(annotated)).society, minutes(90));
  for (const char* kept :
       {"<!-- Before -->", "<!-- Inside -->", "<!-- After -->", "<Role>Joker</Role>", "<Agree>2</Agree>",
        "<Liking>0.25</Liking>",
        R"(<Group Id="2"><Relationship With="2"><Trust>0.125</Trust></Relationship></Group>)",
        R"(name="warmth" default="0.75")"})
    EXPECT_THAT(saved, HasSubstr(kept));
}

TEST(Saving, GivesAgentsWithNoGroupOneAndCanBeRepeatedWithoutGrowing) {
  const std::string once = saved_after(
      society_of("<SocialAgent><Name>a</Name></SocialAgent><SocialAgent><Name>b</Name></SocialAgent>"),
      minutes(60));
  const std::string twice = saved_after(*Stage().program(once).society, minutes(60));
  EXPECT_NE(once, twice);
  EXPECT_EQ(std::ranges::count(once, '\n'), std::ranges::count(twice, '\n'));
}

TEST(Saving, JoinsImportedFilesIntoOne) {
  Stage stage;
  stage.with("b.siml", "\xef\xbb\xbf<SIML xmlns:x='a>b'>\r\n" + agent("Ben", "", "") + "\r\n</SIML>")
      .with("c.siml", "<SIML/>");
  EXPECT_THAT(
      saved_after(
          *stage.program(tag("SIML", "<Import file='b.siml'/><Import file='c.siml'/>" + agent("Ana", "", "")))
               .society,
          minutes(60)),
      Not(HasSubstr("Import")));
}

TEST(Saving, KeepsTheEventsStillToComeAndWhoIsAway) {
  const std::string saved = saved_after(society_of(agent("a", "", "") + agent("b", "", "") +
                                                   agent("c", "", "") + agent("d", "", "") + R"(<Events>
      <Leave At="5min" Member="a"/><Join At="5min" Member="b"/><Leave At="6min" Member="c"/><Join At="25min" Member="c"/>
      <Act At="7min" By="b" Category="Disagree"/><Act At="10min" By="b" To="d" Category="Agree"/></Events>)"),
                                        minutes(10));
  EXPECT_THAT(saved, HasSubstr(R"(<Join At="900s" Member="c"/>)"));
  EXPECT_THAT(saved, HasSubstr(R"(<Act At="0s" By="b" To="d" Category="Agree"/>)"));
  EXPECT_THAT(saved, Not(HasSubstr("Disagree")));
}

TEST(Saving, RefusesASourceThatIsNotTheGroups) {
  social::Society society = society_of(agent("a", "", "") + agent("b", "", ""));
  society.source = "<SIML/>";
  EXPECT_FALSE(
      siml::saved_society(society, {society.groups[0], society.model, social::Mode::control, 0}, Schemas()));
}

}  // namespace
}  // namespace troupe::testing

#include <gmock/gmock.h>

#include "compiler/source/printing.h"
#include "runtime/formats/program_file.h"
#include "tests/staging/societies.h"

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;
using namespace social;
using enum Category;

const Tie& tie_of(const Society& society, std::size_t from, std::optional<std::uint32_t> to) {
  const std::optional<Id<Member>> partner = to ? std::optional(Id<Member>{*to}) : std::nullopt;
  const std::vector<Tie>& ties = society.groups[0].members[from].ties;
  return ties.at(static_cast<std::size_t>(std::ranges::find(ties, partner, &Tie::with) - ties.begin()));
}

std::string pair_with(std::string_view membership) {
  return agent("Ana", "", membership) + agent("Ben", "", "");
}

TEST(Siml, ReadsAllThreeLayers) {
  const Society society = society_of(R"(
    <SocialAgent><Name>Ana</Name><Gender>male</Gender><AgeGroup>Elder</AgeGroup><Culture>east asia</Culture>
      <Extraversion>0.1</Extraversion><Agreeableness>0.2</Agreeableness><Conscientiousness>0.3</Conscientiousness>
      <Stability>0.4</Stability><Intelligence>0.6</Intelligence>
      <Group Id="4"><GroupName>Club</GroupName><IdInGroup>9</IdInGroup>
        <Leadership>0.7</Leadership><Power>0.8</Power><Prestige>0.9</Prestige>
        <Relationship With="1"><Liking>0.6</Liking><Familiarity>0.3</Familiarity><Trust>0.9</Trust>
          <InteractionRates><Agree>0.02</Agree></InteractionRates>
          <InteractionsAverageSuccess><Agree>0.9</Agree></InteractionsAverageSuccess></Relationship>
        <Relationship With="0"><InteractionRates><GiveOpinion>0.01</GiveOpinion></InteractionRates></Relationship>
      </Group><Group Id="2"/></SocialAgent>
    <SocialAgent><Name>Ben</Name><Group Id="4"/></SocialAgent>)");
  ASSERT_EQ(society.groups.size(), 2);
  const Group& club = society.groups[1];
  EXPECT_EQ(club.name, "Club");
  EXPECT_EQ(club.members[0].person.name, "Ben");
  const Member& ana = club.members[1];
  EXPECT_EQ(ana.number, 9);
  EXPECT_EQ(ana.person.gender, Gender::male);
  EXPECT_EQ(ana.person.age, AgeGroup::elder);
  EXPECT_EQ(ana.person.culture, "EastAsia");
  EXPECT_THAT(ana.person.personality, ::testing::ElementsAre(0.1, 0.2, 0.3, 0.4, 0.6));
  EXPECT_THAT(ana.status, ::testing::ElementsAre(0.7, 0.8, 0.9));
  ASSERT_EQ(ana.ties.size(), 2);
  EXPECT_EQ(society.model.relationship_stages[ana.ties[0].bond.stage.index].name, "Intensifying");
  EXPECT_NEAR(ana.ties[0].bond.commitment, 0.36, 1e-12);
  EXPECT_EQ(ana.ties[0].habit.value().rates[agree], 0.02);
  EXPECT_EQ(ana.ties[0].habit.value().rates[disagree], 0);
  EXPECT_EQ(ana.ties[0].success[agree], 0.9);
  EXPECT_EQ(ana.ties[1].with, std::nullopt);
}

TEST(Siml, AveragesAnAgentsRatesWithThoseOfItsRolesByWeight) {
  const Society society = society_of(
      agent("Ana", "", "<Role Weight='2'>Host</Role><Role>Observer</Role>" + rates_toward("Ben", {{0.01}})) +
      agent("Ben", "", "") + agent("Cy", "", "") +
      tag("SocialRole", rates_toward("*", {{0.04}}) + rates_toward("3", {{0.07}}),
          "Name='Host' GroupId='1'"));
  EXPECT_NEAR(tie_of(society, 0, 1).habit.value().rates[show_solidarity], (2 * 0.04 + 0.01) / 4, 1e-12);
  EXPECT_NEAR(tie_of(society, 0, 1).habit.value().factors[agree], 0.1 / 4, 1e-12);
  EXPECT_NEAR(tie_of(society, 0, 2).habit.value().rates[show_solidarity], 2 * 0.07 / 3, 1e-12);
}

TEST(Siml, AnAgentWithNoGroupIsInTheOnlyOne) {
  const Society society = society_of(
      "<SocialAgent><Name>Di</Name></SocialAgent><SocialAgent><Name>Ana</Name><Group Id='7'/></SocialAgent>");
  ASSERT_EQ(society.groups.size(), 1);
  EXPECT_EQ(society.groups[0].members.size(), 2);
}

TEST(Siml, ARoleOfTheFileTakesThePlaceOfABuiltInOne) {
  const Society society = society_of(pair_with("<Role>NewMember</Role>") +
                                     tag("SocialRole", rates_toward("*", {{0.04}}), "Name='NewMember'"));
  EXPECT_EQ(tie_of(society, 0, 1).habit.value().factors[agree], 0);
}

TEST(Siml, MergesImportsOnceEvenInACircle) {
  Stage stage;
  stage.with("more/b.siml",
             tag("SIML", "<Import file='../main.aml'/>" + agent("Ben", "<Stability>0.9</Stability>", "") +
                             "<Model><Parameters><Pace>0.3</Pace></Parameters></Model>"));
  const Program program = stage.program(
      tag("SIML", "<Import file='more/b.siml'/><Import file='more/b.siml'/>" + agent("Ana", "", "") +
                      "<SocialAgent><Name>Ben</Name><Group Id='2'/></SocialAgent>"
                      "<Model><Parameters><Pace>0.2</Pace></Parameters></Model>"));
  EXPECT_EQ(program.society->groups[0].members.size(), 2);
  EXPECT_EQ(program.society->groups[1].members[0].person.personality[Trait::stability], 0.9);
  EXPECT_EQ(program.society->model.parameters.pace, 0.2);
}

TEST(Siml, PresetsBuildOnEachOtherAndAFolderMayAddOne) {
  const GroupParameters thesis = society_of("<Model preset='thesis'/>").model.parameters;
  EXPECT_EQ(thesis.atmosphere, 0);
  EXPECT_EQ(thesis.hierarchy, 1);
  EXPECT_EQ(thesis.reactivity, 1.5);
  Stage stage;
  stage.with("mine/groups/slow.siml",
             "<SIML><Model preset='even'><Parameters><Pace>0.01</Pace></Parameters></Model></SIML>");
  stage.options.include_folders = {"mine"};
  stage.options.preset = "slow";
  const GroupParameters slow =
      stage.program("<SIML><Model preset='thesis'/></SIML>").society->model.parameters;
  EXPECT_EQ(slow.pace, 0.01);
  EXPECT_EQ(slow.atmosphere, 0.4);
}

TEST(Siml, TheDefaultModelAndTheSchemaNameEveryParameter) {
  const Result<std::string> text = Disk().read(Stage().options.stdlib / "groups/default.siml", 1 << 20);
  for (const NumberParameter& each : number_parameters)
    EXPECT_THAT(*text, HasSubstr(std::string("<") + each.name + ">"));
  const Schemas schemas;
  EXPECT_EQ(child_rule(child_rule(schemas.root("SIML"), "Model"), "Parameters")->children.size(),
            number_parameters.size() + switch_parameters.size());
}

struct SimlFault {
  std::string markup;
  std::string_view code;
  std::string_view marked;
  std::string_view said;
};

TEST(Siml, EachFaultGetsOneLocatedMessage) {
  const std::string pair = pair_with("");
  const std::vector<SimlFault> faults = {
      {agent("Ana", "", rates_toward("*", {{0.9}})) + agent("Ben", "", rates_toward("*", {{0.25}})),
       "impossible-rates", "InteractionRates", "busy 115% of the time"},
      {pair_with(rates_toward("*", {{0.9}})) + "<Model preset='thesis'/>", "impossible-rates",
       "InteractionRates", "acts will be lost"},
      {agent("Ana", "", "<IdInGroup>3</IdInGroup>") + agent("Ben", "", "<IdInGroup>3</IdInGroup>"),
       "duplicate-id", "3", "taken by 'Ana'"},
      {pair + agent("Ana", "", ""), "duplicate-id", "Ana", "already has a member"},
      {"<SocialAgent><Name>Ana</Name><Group/><Group Id='1'/></SocialAgent>", "duplicate-id", "Group",
       "already has a member"},
      {pair_with("<Relationship With='2'/><Relationship With='Ben'/>"), "duplicate-id", "Ben",
       "already a relationship"},
      {"<SocialRole Name='A'/><SocialRole Name='A'/>", "duplicate-id", "A", "already defined"},
      {pair_with("<Relationship With='7'/>"), "no-partner", "7", "1 (Ana) and 2 (Ben)"},
      {pair_with("<Relationship With='Bem'/>"), "no-partner", "Bem", "did you mean 'Ben'"},
      {pair_with("<Relationship With='1'/>"), "no-partner", "1", "the agent itself"},
      {pair_with("<Relationship With='-1'/>"), "bad-value", "-1", "number or name"},
      {pair_with("<Role>NewMembr</Role>"), "unknown-role", "NewMembr", "did you mean 'NewMember'"},
      {pair_with("<Role>A</Role>") + "<SocialRole Name='A' GroupId='2'/>", "unknown-role", "A",
       "only for group 2"},
      {pair_with("<Relationship><InteractionRates/><RateFactors/></Relationship>"), "conflicting-values",
       "RateFactors", "not both"},
      {pair_with("<Relationship><Stage>Bondng</Stage></Relationship>"), "bad-value", "Bondng", "'Bonding'"},
      {agent("Ana", "<Culture>WesternEurop</Culture>", ""), "bad-value", "WesternEurop", "'WesternEurope'"},
      {agent("Ana", "<Stability>1.5</Stability>", ""), "bad-value", "1.5", "from 0 to 1"},
      {pair + "<Events GroupId='2'/>", "unknown-member", "2", "no members"},
      {pair + "<Events><Leave At='1' Member='Cy'/></Events>", "unknown-member", "Cy", "no member"},
      {pair + "<Events><Leave At='1' Member='1'/><Leave At='2' Member='Ana'/></Events>", "bad-event", "Ana",
       "already left"},
      {pair + "<Events><Act At='1' By='1' To='Ana' Category='Agree'/></Events>", "bad-event", "Ana",
       "both parties"},
      {pair + "<Events><Leave At='10001h' Member='1'/></Events>", "bad-time", "10001h", "10000 hours"},
      {pair_with("<Relationship With='0'><Liking>0.5</Liking></Relationship>"), "no-partner", "Liking",
       "whole group"},
      {pair + "<SocialAgent><Name>Cy</Name><Group "
              "Id='2'/></SocialAgent><SocialAgent><Name>Di</Name></SocialAgent>",
       "no-partner", "SocialAgent", "'Di' is in none"},
      {agent("Ana", "", "<GroupName>A</GroupName>") + agent("Ben", "", "<GroupName>B</GroupName>"),
       "conflicting-values", "B", "two names"},
      {"<Model><Reactions><Rule Name='goingon'/></Reactions></Model>", "bad-value", "goingon", "'going-on'"},
      {"<Model preset='tesis'/>", "bad-value", "tesis", "'thesis'"},
      {"<Model><Theories>congruity impact</Theories></Model>", "bad-value", "impact", "no theory"},
      {"<Model><Parameters><Step>0</Step></Parameters></Model>", "bad-value", "0", "from 0.01 to 60"},
      {"<Model><Reactions><Rule Name='x' After='Agre'/></Reactions></Model>", "bad-value", "Agre", "'Agree'"},
      {"<Model><GroupStages><Stage Name='a' From='0.1'/></GroupStages></Model>", "bad-value", "0.1",
       "must be from 0"},
      {"<Import file='none.siml'/>" + pair_with("<Role>Theirs</Role>"), "missing-file", "none.siml",
       "not found"},
  };
  for (const SimlFault& fault : faults) {
    const Compilation compilation = Stage().compile(tag("SIML", fault.markup));
    ASSERT_EQ(codes_of(compilation), fault.code) << fault.markup;
    EXPECT_EQ(compilation.diagnostics[0].location.marked, fault.marked) << fault.markup;
    EXPECT_THAT(diagnostics_text(compilation.diagnostics), HasSubstr(fault.said));
  }
}

TEST(Siml, RefusesWhatIsPastItsLimits) {
  std::string crowd;
  for (int i = 0; i <= 100; ++i) crowd += agent(std::to_string(i) + "x", "", "");
  EXPECT_EQ(codes_of(Stage().compile(tag("SIML", crowd))), "limit-exceeded");
  Stage stage;
  for (int i = 0; i < 20; ++i)
    stage.with(std::to_string(i), tag("SIML", "<Import file='" + std::to_string(i + 1) + "'/>"));
  EXPECT_EQ(codes_of(stage.compile_file("0")), "limit-exceeded");
}

TEST(Siml, ACompiledProgramHoldsItAllAndRefusesDamage) {
  const std::string json = write_program(
      Stage().program(
          tag("SIML", pair_with("<Role>Expert</Role><Relationship "
                                "With='2'><Liking>0.1</Liking><Distance>2</Distance></Relationship>") +
                          "<Events><Act At='500h' By='1' Category='Agree'/></Events>")),
      ".");
  const Result<Program> read = read_program_alone(json, ".");
  ASSERT_TRUE(read) << read.error().message;
  EXPECT_EQ(write_program(*read, "."), json);
  for (const auto& [good, bad] : {std::pair<std::string, std::string>("\"with\": 1", "\"with\": 2"),
                                  {"\"stage\": 0", "\"stage\": 10"},
                                  {"\"member\": 0", "\"member\": 9"},
                                  {"\"Step\": 1.0", "\"Step\": 0"}}) {
    const Result<Program> damaged = read_program_alone(
        std::string(json).replace(json.find(good, json.find("\"society\"")), good.size(), bad), ".");
    ASSERT_FALSE(damaged) << bad;
    EXPECT_THAT(damaged.error().message, HasSubstr("/society"));
  }
}

}  // namespace
}  // namespace troupe::testing

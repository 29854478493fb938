#include "player/simulation/live_group.h"

#include <gmock/gmock.h>

#include "player/simulation/tables.h"
#include "tests/player/simulation/trials.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

using namespace group_command;
using namespace std::chrono_literals;
using social::Category;
using social::Mode;
using social::Theory;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr Id<social::Member> first_member{0};
constexpr Id<social::Member> second_member{1};

class Live : public ::testing::Test {
 protected:
  void open(const std::string& siml_children, Mode mode = Mode::evolution, std::uint64_t seed = 0) {
    open_document(tag("SIML", siml_children), mode, seed);
  }

  void open_document(const std::string& text, Mode mode = Mode::evolution, std::uint64_t seed = 0) {
    const Path path = folder.write("group.siml", text);
    std::optional<Program> program = compiler.compile_society({&path, 1}).program;
    if (!program) throw std::runtime_error("this does not compile:\n" + text);
    program->seed = seed;
    group = std::move(*LiveGroup::create(*program, {}, mode, compiler));
  }

  void reopen() { open_document(*group->saved()); }

  /// Empty where it is obeyed.
  std::string refusal_of(const GroupCommand& command) {
    const Result<> obeyed = group->obey(command);
    return obeyed ? "" : obeyed.error().message;
  }

  void obey(const GroupCommand& command) { EXPECT_EQ(refusal_of(command), ""); }

  void run(std::chrono::minutes length) {
    for (; length > 0min; --length) group->advance(1min);
  }

  std::vector<bool> presence() const {
    std::vector<bool> there;
    for (const GroupSnapshot::Member& member : group->snapshot().members) there.push_back(member.is_present);
    return there;
  }

  ScratchFolder folder;
  Disk disk;
  MetronomeVoices voices;
  Compiler compiler{{.stdlib = source_folder() / "stdlib"}, disk, voices};
  std::unique_ptr<LiveGroup> group;
};

TEST_F(Live, UntouchedGivesTheActsOfASimulation) {
  const std::string people = random_people(5, 1) + "<Events><Leave At='20min' Member='2'/></Events>";
  for (const Mode mode : {Mode::control, Mode::simulation, Mode::evolution}) {
    const Trial trial(people, mode, 2h, 7);
    open(people, mode, 7);
    std::vector<social::Act> acts;
    group->follow([&](const social::Act& act) { acts.push_back(act); });
    obey(SetSpeed{100});
    for (int frame = 0; frame < 900; ++frame) group->advance(40ms);
    EXPECT_EQ(group->snapshot().time, 1h);
    ASSERT_GT(acts.size(), 50);
    for (std::size_t i = 0; i < acts.size(); ++i)
      ASSERT_EQ(interaction_row(acts[i], group->group()), interaction_row(trial.acts[i], group->group()));
  }
}

TEST_F(Live, AnInjectedActBeginsWhilePausedAndLastsItsLength) {
  open(random_people(3, 1));
  obey(SetSpeed{0});
  obey(InjectAct{first_member, second_member, Category::disagree, 0.25});
  group->advance(1min);
  ASSERT_EQ(group->snapshot().under_way.size(), 1);
  EXPECT_EQ(group->snapshot().time, 0s);
  obey(SetSpeed{1});
  group->advance(11s);
  const GroupSnapshot after = group->snapshot();
  EXPECT_EQ(after.recent.at(0).end, 10s);
  EXPECT_EQ(after.recent[0].success, 0.25);
  EXPECT_EQ(after.members[0].acts_made, 1);
  EXPECT_EQ(after.members[1].acts_received, 1);
}

TEST_F(Live, RelationshipsGrowOnlyWhileTheModeIsEvolution) {
  open(random_people(3, 1), Mode::simulation);
  run(20min);
  EXPECT_EQ(group->snapshot().indicators.familiarity, 0);
  obey(SetMode{Mode::evolution});
  run(20min);
  const double grown = group->snapshot().indicators.familiarity;
  EXPECT_GT(grown, 0);
  obey(SetMode{Mode::control});
  run(20min);
  EXPECT_EQ(group->snapshot().indicators.familiarity, grown);
}

TEST_F(Live, AParameterTakesEffectAtOnce) {
  open(random_people(3, 1));
  obey(SetParameter{"Step", 0.5});
  obey(SetParameter{"ActLength", 2.5});
  obey(InjectAct{first_member, second_member});
  group->advance(3s);
  EXPECT_EQ(group->snapshot().recent.at(0).end, 2500ms);
}

TEST_F(Live, ANewcomerIsAStrangerAndAllElseCarriesOn) {
  open(agent("Ana", "", "<IdInGroup>7</IdInGroup><Relationship><Liking>0.5</Liking></Relationship>") +
       agent("Ben", "", ""));
  run(30min);
  obey(InjectAct{first_member, second_member});
  const GroupSnapshot before = group->snapshot();
  obey(AddMember{{.name = "Cy & <Di>"}, {{1, 0, 0.25}}, {"NewMember"}});
  const GroupSnapshot after = group->snapshot();
  ASSERT_EQ(after.members.size(), 3);
  EXPECT_EQ(after.members[2].number, 8);
  EXPECT_EQ(after.time, 30min);
  EXPECT_EQ(after.members[0].acts_made, before.members[0].acts_made);
  EXPECT_EQ(after.bonds(0, 1), before.bonds(0, 1));
  EXPECT_EQ(after.bonds(1, 2), social::Bond());
  EXPECT_EQ(after.under_way.size(), 1);
  run(60min);
  const GroupSnapshot later = group->snapshot();
  EXPECT_GT(later.members[2].acts_made, 0);
  EXPECT_GT(later.members[2].acts_received, 0);
  reopen();
  const GroupSnapshot saved = group->snapshot();
  EXPECT_EQ(saved.members.at(2).person.name, "Cy & <Di>");
  EXPECT_THAT(saved.members[2].roles, ElementsAre("NewMember"));
  EXPECT_THAT(saved.members[2].status, ElementsAre(1, 0, 0.25));
  EXPECT_NEAR(saved.bonds(1, 2).liking, later.bonds(1, 2).liking, 1e-6);
}

TEST_F(Live, SavesAbsencesAndTheChangedModel) {
  open(random_people(3, 1) + "<Model><Theories>congruity</Theories></Model>");
  obey(SetPresence{second_member, false});
  obey(SetParameter{"LikingDecay", 1e-7});
  obey(SetParameter{"PayByShare", 0});
  obey(SetTheory{Theory::congruity, false});
  reopen();
  EXPECT_THAT(presence(), ElementsAre(true, false, true));
  EXPECT_EQ(group->snapshot().parameters.liking_decay, 1e-7);
  EXPECT_FALSE(group->snapshot().parameters.pay_by_share);
  EXPECT_THAT(group->snapshot().theories, ::testing::Each(false));
  obey(SetTheory{Theory::social_impact, true});
  obey(SetPresence{second_member, true});
  reopen();
  EXPECT_THAT(presence(), ::testing::Each(true));
  EXPECT_THAT(group->snapshot().theories, ElementsAre(false, false, true, false, false));
}

TEST_F(Live, DoesNotSaveEventsThatCanNoLongerHappen) {
  open(random_people(3, 1) + R"(<Events><Join At="1h" Member="1"/><Leave At="2h" Member="2"/>
    <Act At="1h" By="3" To="2" Category="Agree"/></Events>)");
  obey(SetPresence{first_member, true});
  obey(SetPresence{second_member, false});
  reopen();
  EXPECT_THAT(presence(), ElementsAre(true, false, true));
  EXPECT_EQ(group->group().events.size(), 1);
}

TEST_F(Live, RefusesWhatCannotBe) {
  open(random_people(2, 1));
  const std::string before = *group->saved();
  EXPECT_EQ(refusal_of(SetSpeed{1001}), "the speed must be from 0 to 1000");
  EXPECT_EQ(refusal_of(SetParameter{"Pace", NAN}), "Pace must be from 0 to 1");
  EXPECT_EQ(refusal_of(SetParameter{"PayByShare", 0.5}), "PayByShare must be 0 or 1");
  EXPECT_THAT(refusal_of(SetParameter{"Pase", 0}), HasSubstr("did you mean 'Pace'?"));
  EXPECT_EQ(refusal_of(AddMember{{.name = " "}}), "a new member needs a name");
  EXPECT_EQ(refusal_of(AddMember{{.name = "p1"}}), "group 1 already has a member named 'p1'");
  EXPECT_THAT(refusal_of(AddMember{.person = {.name = "Cy"}, .roles = {"Wizard"}}), HasSubstr("Wizard"));
  EXPECT_EQ(refusal_of(SetPresence{{2}, false}), "the group has no such member");
  EXPECT_EQ(refusal_of(SetPresence{first_member, true}), "'p0' is there already");
  EXPECT_THAT(refusal_of(InjectAct{first_member, first_member}), HasSubstr("both parties"));
  EXPECT_EQ(*group->saved(), before);
  obey(SetPresence{second_member, false});
  EXPECT_EQ(refusal_of(InjectAct{first_member, second_member}), "'p1' is not there");
  EXPECT_EQ(refusal_of(InjectAct{first_member}), "nobody else is there");
  obey(SetPresence{first_member, false});
  run(1min);
  EXPECT_EQ(group->snapshot().indicators.members, 0);
}

TEST_F(Live, BoundsItsWorkAndItsMemory) {
  open(random_people(100, 1), Mode::control);
  obey(SetSpeed{1000});
  group->advance(24h);
  // A step of 100 members is 10,100 of the 500,000 units of work.
  EXPECT_EQ(group->snapshot().time, 50s);
  for (int i = 0; i < 10; ++i) group->advance(24h);
  EXPECT_EQ(group->snapshot().recent.size(), most_recent_acts);
}

}  // namespace
}  // namespace troupe::testing

#include "player/serve/hosted_directors.h"
#include "player/simulation/run.h"
#include "tests/player/serve/live_stage.h"

namespace troupe::testing {
namespace {

using namespace std::chrono_literals;
using live::Json;
using ::testing::HasSubstr;

std::vector<Json> told(LiveStage& live, const std::vector<Json>& requests) {
  return messages_after(live, {live.folder.path(), live::Clock::manual}, requests);
}

Json reply_to(LiveStage& live, const Json& request) { return told(live, {request}).back(); }

std::string fault_of(LiveStage& live, const Json& request) {
  return reply_to(live, request).value("message", "");
}

std::string gathering_scene() {
  return fmt::format(R"(<Scene duration="40s"><Import file="{}"/><Set name="bar"/><Simulate/></Scene>)",
                     (source_folder() / "samples/groups/regulars.siml").string());
}

TEST(ServedGroup, TellsOfTheActsOfASimulation) {
  LiveStage live(three_members);
  // Frame 450 is at 18 s, which at this speed is half an hour.
  const std::vector<Json> acts = of_type(told(live, {R"({"type": "subscribe", "streams": "acts"})",
                                                     R"({"type": "tune", "speed": 100})", advance(18.04)}),
                                         "act");
  EXPECT_EQ(reply_to(live, R"({"type": "group"})")["time"], 1800);
  const Program program = *live.compiler.compile(live.folder / "stage.scene").program;
  const social::Group& group = program.society->groups.front();
  social::GroupEngine engine(group, program.society->model, social::Mode::evolution, program.seed);
  std::vector<social::Act> simulated;
  run_group(engine, 1h, {}, [&](const social::Act& act) { simulated.push_back(act); });
  ASSERT_GT(acts.size(), 20);
  for (std::size_t i = 0; i < acts.size(); ++i) {
    EXPECT_EQ(acts[i]["by"], group.members[simulated[i].initiator.index].person.name);
    EXPECT_EQ(acts[i]["category"], social::category_names[simulated[i].category]);
    EXPECT_EQ(acts[i]["start"], to_seconds(simulated[i].start));
  }
  EXPECT_GE(simulated.at(acts.size()).end, 30min);
  EXPECT_EQ(live.stage.hosted_directors(), nullptr);
  EXPECT_EQ(live.send(0, makes("wave"), Joining::append), "");
}

TEST(ServedGroup, IsChangedAndSaved) {
  LiveStage live(three_members);
  const std::vector<Json> messages = told(
      live,
      {R"({"type": "tune", "speed": 0, "mode": "control", "parameters": {"Pace": 0.5, "PayByShare": false},
                 "theories": {"congruity": true}})",
       R"({"type": "add", "name": "Di", "gender": "Male", "traits": {"Stability": 0.25}})",
       R"({"type": "leave", "member": 3})",
       R"({"type": "act", "by": "Di", "to": "ana", "category": "Agree", "success": 1})",
       R"({"type": "save", "file": "now.siml"})", R"({"type": "save", "file": "now.siml"})",
       R"({"type": "group"})"});
  EXPECT_EQ(of_type(messages, "error"), std::vector<Json>());
  const Json& group = messages.back();
  EXPECT_EQ(group["mode"], "control");
  EXPECT_EQ(group["members"][2]["present"], false);
  EXPECT_EQ(group["under_way"], Json::parse(R"([{"by": "Di", "to": "Ana", "category": "Agree", "success": 1,
                                                 "start": 0, "end": 10, "interrupted": false}])"));
  const social::Society saved = *live.compiler.compile(live.folder / "now.siml").program->society;
  EXPECT_EQ(saved.groups[0].members.at(3).person.personality[social::Trait::stability], 0.25);
  EXPECT_EQ(saved.model.parameters.pace, 0.5);
  EXPECT_TRUE(saved.model.theories[social::Theory::congruity]);
}

TEST(ServedGroup, ARefusalChangesNothing) {
  LiveStage live(three_members);
  const Json before = reply_to(live, R"({"type": "group"})");
  live.folder.write("notes.siml", "not a group");
  EXPECT_EQ(fault_of(live, R"({"type": "tune", "speed": 5, "parameters": {"Pace": 2}})"),
            "Pace must be from 0 to 1");
  EXPECT_THAT(fault_of(live, R"({"type": "add", "name": "Ana"})"), HasSubstr("already has a member named"));
  EXPECT_THAT(fault_of(live, R"({"type": "leave", "member": "Benn"})"), HasSubstr("did you mean 'Ben'?"));
  EXPECT_EQ(fault_of(live, R"({"type": "act", "by": "Ana"})"), "'category' is missing");
  EXPECT_THAT(fault_of(live, R"({"type": "save", "file": "notes.siml"})"), HasSubstr("is not SIML"));
  EXPECT_THAT(fault_of(live, R"({"type": "save", "file": "../out.siml"})"),
              HasSubstr("not within the folder"));
  EXPECT_EQ(read_file(live.folder / "notes.siml"), "not a group");
  EXPECT_EQ(reply_to(live, R"({"type": "group"})"), before);
  LiveStage plain;
  EXPECT_THAT(fault_of(plain, R"({"type": "tune", "speed": 5})"), HasSubstr("runs no group"));
  EXPECT_THAT(fault_of(plain, R"({"type": "act", "by": "ana", "category": "Agree"})"),
              HasSubstr("needs a group"));
}

TEST(ServedAttitudes, AreReadAndSet) {
  LiveStage live(with_attitudes);
  const auto friendliness_of = [&](std::size_t actor) {
    return reply_to(live, R"({"type": "attitudes"})")["actors"][actor]["parameters"][0];
  };
  EXPECT_EQ(
      friendliness_of(1),
      Json::parse(R"({"name": "friendliness", "value": 0.2, "lowest": -1, "highest": 1, "choices": []})"));
  EXPECT_EQ(
      fault_of(live, R"({"type": "adjust", "actor": "ben", "parameter": "friendliness", "value": -0.5})"),
      "");
  live.play(25);
  EXPECT_EQ(friendliness_of(1)["value"], -0.5);
  EXPECT_EQ(friendliness_of(0)["value"], 0.2);
  EXPECT_EQ(fault_of(live, R"({"type": "adjust", "actor": "ben", "parameter": "liking", "value": 2})"),
            "'value' must be a number from -1 to 1");
  LiveStage plain;
  EXPECT_EQ(fault_of(plain, R"({"type": "adjust", "actor": "ben", "parameter": "liking", "value": 0})"),
            "'ben' has no attitudes to adjust");
}

TEST(ServedGathering, TellsOfAnActThatJoinedUntilItIsOver) {
  LiveStage live(gathering_scene());
  const Json quarrel =
      R"({"type": "act", "by": "rosa", "to": "bruno", "category": "ShowAntagonism", "success": 0.125})";
  const std::vector<Json> messages =
      told(live, {R"({"type": "subscribe", "streams": "acts"})", advance(8), quarrel, advance(33), quarrel});
  const Json joined = of_type(messages, "ok").at(2);
  EXPECT_GT(joined["start"], 8.96);
  const std::vector<Json> acts = of_type(messages, "act");
  EXPECT_GT(acts.size(), 3);
  const auto act = std::ranges::find_if(acts, [](const Json& each) { return each["success"] == 0.125; });
  ASSERT_NE(act, acts.end());
  EXPECT_EQ((*act)["to"], "bruno");
  EXPECT_EQ((*act)["start"], joined["start"]);
  EXPECT_EQ(messages.back()["message"], "the gathering was over at 40 s");
  const Program run = *live.stage.whole_run();
  EXPECT_TRUE(
      std::ranges::any_of(std::ranges::find(run.actors, "rosa", &Actor::id)->cues, [&](const Cue& cue) {
        return std::holds_alternative<SpeechAction>(cue.action) &&
               live::seconds_of(cue.start) == joined["start"];
      }));
}

TEST(ServedGathering, LeavesOutWhomAClientHasStopped) {
  LiveStage live(gathering_scene());
  told(live, {advance(3), R"({"type": "stop", "actor": "rosa"})"});
  EXPECT_EQ(fault_of(live, R"({"type": "act", "by": "rosa", "to": "bruno", "category": "Agree"})"),
            "a script has taken 'rosa' out of the gathering");
}

TEST(ServedGathering, ActsThatJoinChangeNoPoseShownAndMakeNobodyJump) {
  const char* wanted = std::getenv("TROUPE_RUNS");
  for (int seed = 1; seed <= (wanted != nullptr ? std::stoi(wanted) : 2); ++seed) {
    LiveStage live(gathering_scene());
    int joined = 0;
    for (std::uint32_t turn = 0; turn < 8; ++turn) {
      live.play(40 + 13 * static_cast<int>(turn) + seed);
      const std::optional<Id<Actor>> to =
          turn == 3 ? std::nullopt : std::optional(Id<Actor>{(turn + 1 + turn % 4) % 6});
      const Result<Time> start =
          live.stage.hosted_directors()->interpose({{turn % 6}, to, social::all_categories[turn]});
      joined += start ? 1 : 0;
      EXPECT_THAT(start ? "" : start.error().message, ::testing::Not(HasSubstr("a script")));
    }
    live.play(300);
    EXPECT_GE(joined, 5) << "seed " << seed;
    EXPECT_EQ(first_difference(live), "") << "seed " << seed;
    for (const std::vector<Pose>& poses : live.shown) {
      for (std::size_t frame = 1; frame < poses.size(); ++frame) {
        const auto moved = [&](Bap bap) { return poses[frame].body[bap] - poses[frame - 1].body[bap]; };
        // That would be 2.5 m/s.
        ASSERT_LT(std::hypot(moved(Bap::root_lateral), moved(Bap::root_frontal)), 0.1) << "frame " << frame;
      }
    }
  }
}

}  // namespace
}  // namespace troupe::testing

#include <condition_variable>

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

/// A client that waits for the reply to each request before it makes the next.
class PatientClient {
 public:
  explicit PatientClient(LiveStage& live)
      : settings_{live.folder.path(), live::Clock::manual},
        session_(live.stage, settings_, std::bind_front(&PatientClient::hear, this), stopping_) {}

  /// All that is told up to the reply, which is last.
  std::vector<Json> replies_to(Json request) {
    request["id"] = "asked";
    ask(session_, request.dump());
    std::unique_lock lock(mutex_);
    has_heard_.wait(lock, [&] { return heard_.find("\"asked\"") != std::string::npos; });
    std::vector<Json> messages;
    std::istringstream lines(std::exchange(heard_, ""));
    for (std::string line; std::getline(lines, line);) messages.push_back(Json::parse(line));
    return messages;
  }

 private:
  bool hear(std::string_view lines) {
    const std::scoped_lock lock(mutex_);
    heard_.append(lines);
    has_heard_.notify_one();
    return true;
  }

  std::mutex mutex_;
  std::condition_variable has_heard_;
  std::string heard_;
  std::atomic<bool> stopping_ = false;
  live::Settings settings_;
  live::Session session_;
};

std::string gathering_scene(std::string_view attributes = "") {
  return fmt::format(R"(<Scene duration="40s"><Import file="{}"/><Set name="bar"/><Simulate {}/></Scene>)",
                     (source_folder() / "samples/groups/regulars.siml").string(), attributes);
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
  LiveStage live(gathering_scene("duration='40s'"));
  const Json quarrel =
      R"({"type": "act", "by": "rosa", "to": "bruno", "category": "ShowAntagonism", "success": 0.125})";
  const std::vector<Json> messages =
      told(live, {R"({"type": "subscribe", "streams": "acts"})", advance(8), quarrel, advance(33), quarrel});
  const Json joined = of_type(messages, "ok").at(2);
  EXPECT_GT(joined["start"], 8);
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

TEST(ServedGathering, SpeaksAloudWithoutEndAndTakesBackWhomAClientBorrowed) {
  LiveStage live(gathering_scene());
  const std::vector<Json> acts = of_type(
      told(live,
           {R"({"type": "subscribe", "streams": "acts"})", advance(8),
            R"({"type": "say", "actor": "rosa", "to": "bruno", "text": "You fool.", "mode": "replace"})",
            advance(50), advance(50)}),
      "act");
  EXPECT_TRUE(
      std::ranges::any_of(acts, [](const Json& act) { return act["by"] == "rosa" && act["start"] > 40; }));
  const Program run = *live.stage.whole_run();
  for (const Json& act : acts) {
    const std::vector<Cue>& cues =
        std::ranges::find(run.actors, act["by"].get<std::string>(), &Actor::id)->cues;
    EXPECT_TRUE(std::ranges::any_of(cues, [&](const Cue& cue) {
      const auto* speech = std::get_if<SpeechAction>(&cue.action);
      const bool is_seen =
          speech != nullptr ? speech->request.has_value() : std::holds_alternative<TouchAction>(cue.action);
      return is_seen && live::seconds_of(cue.start) == act["start"];
    })) << act;
  }
}

TEST(ServedGathering, HoldsUpNoLineOfAnyActor) {
  LiveStage live(
      fmt::format(R"(<Scene><Import file="{}"/><Actor id="rosa"/><Actor id="femi"/><Simulate/></Scene>)",
                  (source_folder() / "samples/groups/regulars.siml").string()));
  told(live, {advance(2)});
  EXPECT_LT(reply_to(live, R"({"type": "say", "actor": "femi", "text": "Hello."})")["start"], 10);
}

TEST(ServedGathering, IsTunedLeftJoinedAndSavedAsItPlays) {
  LiveStage live(gathering_scene());
  const Json subscribe = R"({"type": "subscribe", "streams": "acts"})";
  const auto is_rosas = [](const Json& act) { return act["by"] == "rosa"; };
  told(live, {R"({"type": "leave", "member": "Rosa"})", advance(10)});
  const std::vector<Json> without = of_type(told(live, {subscribe, advance(30)}), "act");
  EXPECT_FALSE(without.empty());
  EXPECT_FALSE(std::ranges::any_of(without, is_rosas));
  EXPECT_TRUE(std::ranges::any_of(
      of_type(told(live, {subscribe, R"({"type": "join", "member": "Rosa"})", advance(60)}), "act"),
      is_rosas));
  told(live, {R"({"type": "tune", "speed": 0, "parameters": {"Pace": 0.5}})", advance(30)});
  EXPECT_EQ(of_type(told(live, {subscribe, advance(20)}), "act"), std::vector<Json>());
  const std::vector<Json> messages = told(
      live, {R"({"type": "act", "by": "rosa", "to": "femi", "category": "ShowAntagonism", "success": 1})",
             advance(20), R"({"type": "save", "file": "now.siml"})", R"({"type": "group"})"});
  EXPECT_EQ(of_type(messages, "error"), std::vector<Json>());
  const social::Society saved = *live.compiler.compile(live.folder / "now.siml").program->society;
  EXPECT_EQ(saved.model.parameters.pace, 0.5);
  const social::Society written = *live.compiler.compile(live.folder / "stage.scene").program->society;
  const auto liking = [](const social::Society& society) {
    const auto place = [&](const char* name) {
      const auto& members = society.groups[0].members;
      return static_cast<std::size_t>(
          std::ranges::find(members, name, [](const social::Member& each) { return each.person.name; }) -
          members.begin());
    };
    return social::GroupState(society.groups[0], society.model).bonds(place("Femi"), place("Rosa")).liking;
  };
  EXPECT_LT(liking(saved), 0.6 * liking(written));
}

TEST(ServedGathering, AdmitsANewMemberWhomAnActorPlays) {
  LiveStage live(
      fmt::format(R"(<Scene><Import file="{}"/><Actor id="rosa"/><Actor id="femi"/><Actor id="zoe" x="3"/>
    <Simulate/></Scene>)",
                  (source_folder() / "samples/groups/regulars.siml").string()));
  EXPECT_THAT(fault_of(live, R"({"type": "add", "name": "Max"})"), HasSubstr("needs a body"));
  const std::vector<Json> acts =
      of_type(told(live, {R"({"type": "subscribe", "streams": "acts"})", advance(5),
                          R"({"type": "add", "name": "Zoe", "traits": {"Extraversion": 0.9}})", advance(60),
                          advance(60)}),
              "act");
  EXPECT_TRUE(std::ranges::any_of(acts, [](const Json& act) { return act["by"] == "zoe"; }));
}

TEST(ServedGathering, AsksAClientForTheWordsAndHasItsOwnIfNoneCome) {
  LiveStage live(gathering_scene());
  PatientClient client(live);
  const auto replies_to = [&](const Json& request) { return client.replies_to(request); };
  replies_to({{"type", "subscribe"}, {"streams", "words"}});
  bool is_told_back = false;
  for (int second = 0; second < 30; ++second) {
    for (const Json& wanted : of_type(replies_to(advance(1)), "words_wanted")) {
      for (const Json& before : wanted["before"]) is_told_back |= before["text"] == "Tom & <b>Jerry</b>";
      EXPECT_EQ(replies_to({{"type", "words"}, {"act", wanted["act"]}, {"text", "Tom & <b>Jerry</b>"}})
                    .back()["type"],
                "ok");
    }
  }
  EXPECT_TRUE(is_told_back);
  EXPECT_THAT(replies_to({{"type", "words"}, {"act", 9999}, {"text", "Late."}}).back().value("message", ""),
              HasSubstr("not waiting"));
  replies_to(advance(30));
  std::array<int, 2> lines{};
  for (const Program run = *live.stage.whole_run(); const Actor& actor : run.actors) {
    for (const Cue& cue : actor.cues) {
      const auto* speech = std::get_if<SpeechAction>(&cue.action);
      if (speech == nullptr) continue;
      const bool is_clients = speech->request->text.starts_with("Tom &");
      EXPECT_TRUE(is_clients || cue.start > 30s);
      ++lines[is_clients ? 0 : 1];
    }
  }
  EXPECT_THAT(lines, ::testing::Each(::testing::Gt(1)));
}

TEST(ServedGathering, AClientPlaysAGuestOfTheSampleEvening) {
  std::string scene = read_file(source_folder() / "samples/evening.scene");
  for (const std::string file : {"groups/thursday.siml", "roles/evening.roles"})
    scene.replace(scene.find(file), file.size(), (source_folder() / "samples" / file).string());
  LiveStage live(scene);
  const std::vector<Json> messages = told(
      live, {R"({"type": "subscribe", "streams": "acts"})", R"({"type": "drive", "actor": "bruno"})",
             advance(20), R"({"type": "act", "by": "bruno", "to": "greta", "category": "ShowAntagonism"})",
             advance(50), R"({"type": "drive", "actor": "bruno", "on": false})", advance(60),
             R"({"type": "trace", "actor": "otto"})"});
  EXPECT_EQ(of_type(messages, "error"), std::vector<Json>());
  std::array<std::vector<std::string>, 2> brunos;
  for (const Json& act : of_type(messages, "act")) {
    if (act["by"] == "bruno") brunos[act["start"] < 70 ? 0 : 1].push_back(act["category"]);
  }
  EXPECT_THAT(brunos[0], ::testing::ElementsAre("ShowAntagonism"));
  EXPECT_FALSE(brunos[1].empty());
  EXPECT_THAT(messages.back().dump(), HasSubstr("keep_the_peace (Guest = bruno)"));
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

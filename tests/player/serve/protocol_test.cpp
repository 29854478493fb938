#include <future>

#include "runtime/base/base64.h"
#include "runtime/fba/decoder.h"
#include "runtime/formats/fba_file.h"
#include "tests/player/serve/live_stage.h"

namespace troupe::testing {
namespace {

using live::Json;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Protocol : public ::testing::Test {
 protected:
  std::vector<Json> talk(const std::vector<Json>& requests) {
    return messages_after(live, settings, requests);
  }

  std::string error_of(const Json& request) { return talk({request}).back().value("message", "no error"); }

  static Json say(std::string_view actor, std::string_view text) {
    return {{"type", "say"}, {"actor", actor}, {"text", text}, {"id", actor}};
  }

  LiveStage live;
  live::Settings settings{live.folder.path(), live::Clock::manual};
  std::atomic<bool> stopping = false;
};

TEST(Base64, GivesTheVectorsOfRfc4648) {
  EXPECT_EQ(to_base64(""), "");
  EXPECT_EQ(to_base64("f"), "Zg==");
  EXPECT_EQ(to_base64("fo"), "Zm8=");
  EXPECT_EQ(to_base64("foobar"), "Zm9vYmFy");
  EXPECT_EQ(from_base64("Zm8="), "fo");
  EXPECT_EQ(from_base64("Zm8=Zm8="), std::nullopt);
}

TEST_F(Protocol, GreetsWithTheVersionAndTheCast) {
  const Json ready = talk({}).front();
  EXPECT_EQ(ready["protocol"], 1);
  EXPECT_EQ(ready["actors"][1]["id"], "ben");
  EXPECT_EQ(ready["actors"][1]["heading"], -135);
  EXPECT_THAT(error_of({{"type", "hello"}, {"protocol", 2}}), HasSubstr("speaks protocol 1"));
}

TEST_F(Protocol, ReportsEachPointAtItsPredictedTime) {
  // Frame 24, at 0.96 s, is the last shown, and each word takes half a second.
  const std::vector<Json> messages = talk({advance(1), say("ana", "a <b> ${c}"), {{"type", "advance"}}});
  const Json accepted = of_type(messages, "accepted").at(0);
  EXPECT_EQ(accepted["start"], 0.961);
  EXPECT_EQ(accepted["end"], 2.461);
  std::vector<std::string> words;
  const std::vector<Json> progress = of_type(messages, "progress");
  for (const Json& event : progress) {
    EXPECT_EQ(event["time"], accepted["cues"][0]["points"][event["point"].get<std::string>()]);
    if (event.contains("word")) words.push_back(event["word"]);
  }
  EXPECT_EQ(progress.size(), 8);
  EXPECT_THAT(words, ElementsAre("a", "<b>", "${c}"));
  EXPECT_EQ(of_type(messages, "done").at(0),
            Json({{"type", "done"}, {"id", "ana"}, {"time", 2.461}, {"interrupted", false}}));
}

TEST_F(Protocol, LinesTakeTurnsAndAreHeard) {
  const std::vector<Json> messages =
      talk({{{"type", "subscribe"}, {"actor", "ben"}, {"streams", "perception"}},
            say("ana", "one two"),
            say("ben", "three"),
            {{"type", "advance"}}});
  EXPECT_EQ(of_type(messages, "accepted").at(1)["start"], 1.301);
  std::vector<std::string> noticed;
  for (const Json& event : of_type(messages, "percept")) {
    if (event["sense"] != "watched")
      noticed.push_back(fmt::format("{} {} {}", event["sense"].get<std::string>(), event.value("what", "-"),
                                    event["begins"].get<bool>()));
  }
  // They stand 2.8 m apart, face to face.
  EXPECT_THAT(noticed,
              ElementsAre("sees - true", "near social true", "hears one two true", "hears one two false"));
}

TEST_F(Protocol, TellsHowFarAnInterruptedScriptCame) {
  const std::vector<Json> messages =
      talk({say("ana", "one two three four"), advance(0.8), {{"type", "stop"}}, {{"type", "advance"}}});
  const std::vector<Json> progress = of_type(messages, "progress");
  EXPECT_EQ(progress.rbegin()[1]["word"], "two");
  EXPECT_EQ(progress.back()["interrupted"], true);
  EXPECT_EQ(of_type(messages, "done").at(0)["interrupted"], true);
}

TEST_F(Protocol, OneScriptIsStoppedAloneAndWaitingLinesMoveUp) {
  const Json stroll{{"type", "perform"},
                    {"actor", "ana"},
                    {"script", moves(walk({{-4, 0}}))},
                    {"mode", "merge"},
                    {"id", "walk"}};
  const std::vector<Json> messages =
      talk({{{"type", "subscribe"}, {"actor", "ben"}, {"streams", "perception"}},
            say("ana", "one two three four five six"),
            stroll,
            say("ben", "fine"),
            advance(0.8),
            {{"type", "stop"}, {"request", "ana"}},
            {{"type", "advance"}}});
  const std::vector<Json> done = of_type(messages, "done");
  ASSERT_EQ(done.size(), 3);
  // The lips close 0.18 s after frame 19, and the next turn comes 0.3 s later.
  EXPECT_EQ(done[0]["time"], 0.94);
  EXPECT_EQ(done[1], Json({{"type", "done"}, {"id", "ben"}, {"time", 1.74}, {"interrupted", false}}));
  EXPECT_EQ(done[2]["interrupted"], false);
  const auto cut = std::ranges::find_if(
      messages, [](const Json& each) { return each["type"] == "percept" && each.contains("interrupted"); });
  ASSERT_NE(cut, messages.end());
  EXPECT_EQ((*cut)["what"], "one two");
}

TEST_F(Protocol, AStoppedWalkIsDoneWhenTheFeetAreAtRest) {
  const Json state{{"type", "state"}};
  const std::vector<Json> states =
      of_type(talk({{{"type", "perform"}, {"actor", "ana"}, {"script", moves(walk({{0, 9}}))}},
                    advance(2),
                    {{"type", "perform"}, {"actor", "ana"}, {"script", "<AML/>"}, {"mode", "replace"}},
                    {{"type", "advance"}},
                    state,
                    advance(2),
                    state}),
              "state");
  EXPECT_LT(states.at(0)["actors"][0]["z"], 4);
  EXPECT_EQ(states.at(0)["actors"][0]["z"], states.at(1)["actors"][0]["z"]);
  EXPECT_EQ(states.at(0)["actors"][0]["holds"], Json::array({"box"}));
}

TEST_F(Protocol, APostureIsNoticed) {
  const std::vector<Json> percepts =
      of_type(talk({{{"type", "subscribe"}, {"actor", "ana"}, {"streams", "perception"}},
                    {{"type", "perform"},
                     {"actor", "ben"},
                     {"script", moves(tag("PostureAction", tag("Name", "arms_crossed")))}},
                    advance(4)}),
              "percept");
  EXPECT_EQ(
      std::ranges::count(percepts, "arms_crossed", [](const Json& each) { return each.value("what", ""); }),
      2);
}

TEST_F(Protocol, BmlNamesItsOwnActorAndComposition) {
  const auto block = [](std::string_view composition) {
    return Json{
        {"type", "perform"},
        {"script",
         fmt::format(R"(<bml xmlns="http://www.bml-initiative.org/bml/bml-1.0" id="b" characterId="ben"
                                          composition="{}"><wait id="w" duration="2"/></bml>)",
                     composition)}};
  };
  const std::vector<Json> accepted =
      of_type(talk({block("MERGE"), block("APPEND"), block("MERGE")}), "accepted");
  EXPECT_EQ(accepted.at(0)["cues"][0]["actor"], "ben");
  EXPECT_EQ(accepted.at(1)["start"], 2.001);
  EXPECT_EQ(accepted.at(2)["start"], 0.001);
}

TEST_F(Protocol, ALateJoinersStreamBeginsWithAnIntraPlaneAndDecodes) {
  talk({{{"type", "perform"}, {"actor", "ana"}, {"script", moves(walk({{-20, 9}}))}}, advance(2)});
  const std::vector<Json> frames =
      of_type(talk({{{"type", "subscribe"}, {"actor", "ana"}, {"streams", {"fba", "ground"}}}, advance(20)}),
              "frame");
  ASSERT_EQ(frames.size(), 500);
  EXPECT_EQ(frames[0]["frame"], 50);
  EXPECT_EQ(frames[0]["fba"]["intra"], true);
  EXPECT_EQ(frames.back()["ground"]["x"], -20);
  std::string stream;
  for (const Json& frame : frames) stream += from_base64(frame["fba"]["data"].get<std::string>()).value();
  stream += std::string("\0\0\1\xb1", 4);
  fba::Decoder decoder(stream, fba::BodySteps::visage);
  const Performance replay = live.replay();
  for (const Json& frame : frames) {
    const Result<bool> read = decoder.next();
    ASSERT_TRUE(read && *read) << frame["frame"];
    Pose pose = replay.pose_at(0, FrameRate().time_of(frame["frame"]));
    pose.body[Bap::root_lateral] -= frames[0]["fba"]["origin"]["x"].get<float>();
    const fba::Values expected = fba_values(Dialect::visage, pose.body, {});
    for (const Bap bap : {Bap::root_lateral, Bap::l_knee_flexion}) {
      const fba::Channel channel = fba::channel_of(bap);
      const int step = fba::Scale(fba::Part::body, fba::Quantisers()).step(channel, fba::BodySteps::visage);
      ASSERT_NEAR(decoder.values()[channel], expected[channel], 0.501 * step) << frame["frame"];
    }
  }
}

TEST_F(Protocol, ABadRequestIsNamedAndTheNextIsAnswered) {
  EXPECT_THAT(error_of("{\"type\": nope}"), HasSubstr("not valid JSON, at byte 11"));
  EXPECT_THAT(error_of("[1]"), HasSubstr("a JSON object"));
  EXPECT_THAT(error_of({{"type", "sey"}}), HasSubstr("did you mean 'say'?"));
  EXPECT_THAT(error_of({{"type", "say"}, {"txet", "Hi"}}),
              HasSubstr("no field 'txet' here; did you mean 'text'?"));
  EXPECT_THAT(error_of(say("anna", "Hi")), HasSubstr("no actor 'anna'; did you mean 'ana'?"));
  EXPECT_THAT(error_of({{"type", "say"}, {"text", "Hi"}}), HasSubstr("'actor' is missing"));
  EXPECT_THAT(error_of(advance(-1)), HasSubstr("'by'"));
  const std::vector<Json> messages = talk(
      {{{"type", "perform"}, {"actor", "ana"}, {"script", makes("wavve")}, {"id", 7}}, say("ana", "Hi")});
  EXPECT_EQ(messages.at(1)["id"], 7);
  EXPECT_EQ(messages.at(1)["diagnostics"][0]["code"], "unknown-gesture");
  EXPECT_EQ(messages.at(2)["type"], "accepted");
}

TEST_F(Protocol, SavesOnlyUnderTheRootAndOverNothingElse) {
  live.folder.write("package.json", "{}");
  EXPECT_THAT(error_of({{"type", "save"}, {"file", "../run.json"}}), HasSubstr("not within"));
  EXPECT_THAT(error_of({{"type", "save"}, {"file", std::string("notes\0.json", 11)}}),
              HasSubstr("not within"));
  EXPECT_THAT(error_of({{"type", "save"}, {"file", "package.json"}}), HasSubstr("is there already"));
  EXPECT_EQ(read_file(live.folder / "package.json"), "{}");
  for (int i = 0; i < 2; ++i) EXPECT_EQ(error_of({{"type", "save"}, {"file", "run.json"}}), "no error");
}

TEST_F(Protocol, AClientThatStallsMissesFramesButNoProgress) {
  std::promise<void> release;
  const std::shared_future<void> released = release.get_future();
  std::string heard;
  {
    const auto stall = [&](std::string_view lines) { return released.wait(), heard.append(lines), true; };
    live::Session stalled(live.stage, settings, stall, stopping);
    ask(stalled, Json{{"type", "subscribe"}, {"actor", "ana"}, {"streams", "fba"}}.dump());
    ask(stalled, say("ana", "one two three four five six seven eight").dump());
    EXPECT_EQ(
        of_type(talk({{{"type", "subscribe"}, {"actor", "ana"}, {"streams", "ground"}}, advance(8)}), "frame")
            .size(),
        200);
    release.set_value();
    ask(stalled, advance(1).dump());
  }
  EXPECT_THAT(heard, HasSubstr(R"("word":"eight")"));
  EXPECT_THAT(heard, HasSubstr(R"({"type":"skipped","frames":135})"));
  std::string stream;
  std::istringstream lines(heard);
  for (std::string line; std::getline(lines, line);) {
    if (const Json message = Json::parse(line); message.contains("fba"))
      stream += from_base64(message["fba"]["data"].get<std::string>()).value();
  }
  const Result<ClipReading> read = read_fba(stream + std::string("\0\0\1\xb1", 4), Dialect::visage, {});
  ASSERT_TRUE(read) << read.error().message;
  EXPECT_EQ(read->clip.length, std::chrono::seconds(9));
}

}  // namespace
}  // namespace troupe::testing

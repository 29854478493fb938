#include <random>

#include "tests/player/serve/live_stage.h"

namespace troupe::testing {
namespace {

using live::Json;

constexpr std::string_view furnished = R"(<Scene><Narrator/><Prop id="table" kind="table" x="0" z="-1.5"/>
  <Prop id="chair" kind="chair" x="0" z="-2.23" heading="0"/><Prop id="box" kind="box" on="table"/>
  <Prop id="shelf" kind="table" x="3" z="2" height="0.9"/>
  <Actor id="ana" x="1" z="0" mood="worried"/><Actor id="ben" gender="male" present="false"/></Scene>)";

Json performing(std::string_view beats) { return {{"type", "perform"}, {"script", tag("Dialogue", beats)}}; }

const Json& entry_of(const Json& list, const char* key, std::string_view name) {
  return *std::find_if(list.begin(), list.end(), [&](const Json& each) { return each[key] == name; });
}

TEST(LiveActions, TheStateTellsOfPresenceMoodsAndMovedProps) {
  LiveStage live(furnished);
  const Json finish = {{"type", "advance"}};
  const std::vector<Json> messages =
      messages_after(live, {.clock = live::Clock::manual},
                     {advance(0.1),
                      {{"type", "state"}},
                      performing(R"(<Enter by="ben"/><Mood by="ana" name="happy"/>
        <Give by="ana" prop="box" to="ben"/><Put by="ben" prop="box" on="shelf"/>)"),
                      finish,
                      advance(5),
                      {{"type", "say"}, {"actor", "narrator"}, {"text", "The end."}},
                      finish,
                      {{"type", "state"}}});
  ASSERT_EQ(of_type(messages, "accepted").size(), 2U) << Json(messages).dump().substr(0, 3000);
  const Json before = of_type(messages, "state").front();
  const Json after = of_type(messages, "state").back();
  ASSERT_EQ(before["actors"].size(), 2U);
  EXPECT_EQ(before["actors"][0]["mood"], "worried");
  EXPECT_EQ(before["actors"][1]["present"], false);
  EXPECT_EQ(after["actors"][0]["mood"], "happy");
  EXPECT_EQ(after["actors"][1]["present"], true);
  EXPECT_NEAR(entry_of(before["props"], "id", "box")["y"].get<double>(), 0.74, 0.001);
  EXPECT_NEAR(entry_of(after["props"], "id", "box")["y"].get<double>(), 0.9, 0.001);
  for (const Json& box : {entry_of(after["props"], "id", "box"), entry_of(after["places"], "name", "box")})
    EXPECT_LT(std::hypot(box["x"].get<double>() - 3, box["z"].get<double>() - 2), 1);
}

TEST(LiveActions, AMoodOutlastsFoldingAndIsHeard) {
  LiveStage live(furnished);
  for (const char* name : {"happy", "angry", "sad"}) {
    ASSERT_EQ(
        live.send(0, fmt::format(R"(<Dialogue><Mood by="ana" name="{}"/></Dialogue>)", name), Joining::merge),
        "");
    live.play(60);
  }
  ASSERT_EQ(live.send(0, R"(<Dialogue><Line by="ana">one two</Line></Dialogue>)", Joining::replace), "");
  const live::StageFrame frame = live.stage.now();
  int moods = 0;
  for (const Cue& cue : frame.program().actors[0].cues) {
    moods += std::holds_alternative<MoodAction>(cue.action) ? 1 : 0;
    if (const auto* speech = std::get_if<SpeechAction>(&cue.action)) {
      EXPECT_THAT(speech->request->emotions, ::testing::ElementsAre(SpokenEmotion{0, "sad", 0.5F}));
    }
  }
  EXPECT_EQ(moods, 1);
  live.play(60);
  EXPECT_EQ(first_difference(live), "");
}

TEST(LiveActions, TheNarratorOnlySpeaksAndOnlyWhereTheSceneHasOne) {
  EXPECT_EQ(LiveStage(furnished).send(2, makes("wave"), Joining::append), "unknown-actor");
  EXPECT_EQ(LiveStage().send(0, R"(<Dialogue><Line by="narrator">one</Line></Dialogue>)", Joining::append),
            "unknown-actor");
}

TEST(LiveActions, TheSavedRunGivesExactlyThePosesThatWereShown) {
  constexpr std::array beats = {
      R"(<Take by="{0}" prop="box"/>)",
      R"(<Put by="{0}" prop="box" on="table"/>)",
      R"(<Use by="{0}" prop="box"/>)",
      R"(<Give by="{0}" prop="box" to="{1}"/>)",
      R"(<Sit by="{0}" on="chair"/>)",
      R"(<Enter by="{0}"/>)",
      R"(<Enter by="{0}"/><Line by="{1}">one two</Line>)",
      R"(<Exit by="{0}"/>)",
      R"(<Touch by="{0}" kind="hug" to="{1}"/>)",
      R"(<Gesture by="{0}" name="jump"/>)",
      R"(<Posture by="{0}" name="kneel"/>)",
      R"(<Mood by="{0}" name="sad"/>)",
      R"(<Mood by="{0}" name="happy"/><Line by="{0}" emotion="angry">one two</Line>)",
      R"(<Line by="{0}" to="camera">one two</Line><Line by="narrator">one</Line>)"};
  const char* wanted = std::getenv("TROUPE_RUNS");
  for (unsigned seed = 1; seed <= (wanted != nullptr ? std::stoul(wanted) : 4); ++seed) {
    LiveStage live(furnished);
    std::mt19937 dice(seed);
    int accepted = 0;
    for (int turn = 0; turn < 30; ++turn) {
      const auto actor = static_cast<std::uint32_t>(dice() % 2);
      const std::string beat = fmt::format(fmt::runtime(beats[dice() % beats.size()]),
                                           actor == 0 ? "ana" : "ben", actor == 0 ? "ben" : "ana");
      const Joining joining = dice() % 4 == 0 ? Joining::replace : Joining::append;
      accepted += live.send(actor, tag("Dialogue", beat), joining).empty() ? 1 : 0;
      live.play(static_cast<int>(dice() % 150));
    }
    live.play(100);
    EXPECT_GT(accepted, 8) << "seed " << seed;
    EXPECT_EQ(first_difference(live), "") << "seed " << seed;
  }
}

}  // namespace
}  // namespace troupe::testing

#include <gmock/gmock.h>

#include "runtime/speech/laughter.h"
#include "tests/staging/small_room.h"

namespace troupe::testing {
namespace {

using namespace std::chrono_literals;

std::string talk_of(std::string_view beats) {
  return tag("Scene", R"(<Actor id="ana"/><Actor id="ben"/>)" + tag("Dialogue", beats));
}

TEST(React, ShowsItsFaceAndHoldsTheNextLineBack) {
  const Performance performance = Stage().perform(talk_of(
      R"(<Line by="ben">one two</Line><React id="r" by="ana" emotion="surprise" for="2s" intensity="0.5"/>)"
      R"(<Line id="next" by="ben">three</Line>)"));
  const Cue& reaction = cue_with_id(performance.program(), "r");
  EXPECT_EQ(reaction.start, 2150ms);
  EXPECT_EQ(reaction.end, 4150ms);
  EXPECT_EQ(cue_with_id(performance.program(), "next").start, 4300ms);
  EXPECT_EQ(performance.pose_at(0, 3s).face[Fap::open_jaw], 280);
  EXPECT_EQ(performance.pose_at(0, 4200ms).face[Fap::open_jaw], 0);
}

TEST(React, TakesStartGapAndMeanwhile) {
  const Program program = Stage().program(talk_of(
      R"(<Line id="a" by="ben">one</Line><React id="with" by="ana" emotion="fear" meanwhile="true"/>)"
      R"(<React id="late" by="ben" emotion="joy" gap="1s"/><React id="set" by="ana" emotion="sad" start="a.end + 9s"/>)"));
  EXPECT_EQ(cue_with_id(program, "with").start, 1s);
  EXPECT_EQ(cue_with_id(program, "late").start, 3500ms) << "a second after the reaction of 1.5 s";
  EXPECT_EQ(cue_with_id(program, "set").start, 10500ms);
}

TEST(React, RefusesWhatCouldNotBeSeen) {
  for (const auto& [beats, code] : {std::pair(R"(<React by="ana" emotion="joy" for="0s"/>)", "bad-value"),
                                    {R"(<React by="ana"/>)", "missing-attribute"},
                                    {R"(<React by="eve" emotion="joy"/>)", "unknown-actor"},
                                    {R"(<Exit by="ana"/><React by="ana" emotion="joy"/>)", "not-present"}})
    EXPECT_EQ(codes_of(Stage().compile(talk_of(beats))), code) << beats;
}

TEST(Laugh, IsAWordThatNoReaderSeesWithTheGestureOnIt) {
  const Program program = Stage().program(talk_of(R"(<Line id="a" by="ana">You *did*<laugh/>! Well</Line>)"));
  const auto& speech = std::get<SpeechAction>(cue_with_id(program, "a").action);
  EXPECT_EQ(speech.request->text, "You did! hah Well");
  EXPECT_TRUE(is_laughed(*speech.request, {9, 3}));
  EXPECT_FALSE(is_laughed(*speech.request, {13, 4}));
  ASSERT_EQ(speech.aliases.size(), 1U);
  EXPECT_TRUE(speech.aliases[0].offset == 9 && speech.aliases[0].length == 3 &&
              speech.aliases[0].written.empty());
  const std::vector<Cue>& cues = program.actors[0].cues;
  const auto laugh =
      std::ranges::find_if(cues, [](const Cue& cue) { return as_gesture(cue.action) != nullptr; });
  ASSERT_NE(laugh, cues.end());
  EXPECT_EQ(program.library.gestures[as_gesture(laugh->action)->gesture].name, "laugh");
  EXPECT_EQ(time_of(*laugh, Point::stroke), 2s);
}

TEST(Laugh, KeepsTheMoodOfItsLineAndNeedsNoBody) {
  const Program program = Stage().program(talk_of(
      R"(<Mood by="ana" name="sad"/><Line id="a" by="ana"><laugh/>Fine</Line><Line by="narrator">So <laugh/></Line>)"));
  EXPECT_EQ(std::get<SpeechAction>(cue_with_id(program, "a").action).request->emotions.at(0).name, "sad");
  for (const Cue& cue : program.actors.back().cues) EXPECT_EQ(as_gesture(cue.action), nullptr);
}

}  // namespace
}  // namespace troupe::testing

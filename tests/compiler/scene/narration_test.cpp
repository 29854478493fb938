#include <gmock/gmock.h>

#include "runtime/program/cast.h"
#include "tests/staging/small_room.h"

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string scene_with(std::string_view cast, std::string_view beats) {
  return tag("Scene", std::string(cast) + tag("Dialogue", beats));
}

const SpeechRequest& request_of(const Program& program, std::string_view id) {
  return *std::get<SpeechAction>(cue_with_id(program, id).action).request;
}

constexpr std::string_view two_women = R"(<Actor id="ana"/><Actor id="bea"/>)";
constexpr std::string_view told = R"(<Line id="n" by="narrator">Monday</Line>)";

TEST(Narrator, HasAVoiceThatNoActorHasAndNoBody) {
  for (int count = 0; count <= 6; ++count) {
    std::string cast;
    std::string lines(told);
    for (int i = 0; i < count; ++i) {
      const std::string id = "a" + std::to_string(i);
      cast += tag("Actor", "", "id='" + id + "'");
      lines += tag("Line", "one", fmt::format("by='{0}' id='by_{0}'", id));
    }
    const Program program = Stage().program(scene_with(cast, lines));
    EXPECT_EQ(std::ssize(cast_of(program)), count);
    EXPECT_FALSE(program.actors.back().has_body || program.actors.back().is_present);
    for (int i = 0; i < count; ++i)
      EXPECT_NE(request_of(program, "by_a" + std::to_string(i)).voice, request_of(program, "n").voice);
  }
}

TEST(Narrator, SpeaksAsItsElementAndTheSceneSay) {
  const Program program = Stage().program(scene_with(
      R"(<Actor id="ana"/><Say text="Monday" as="mundy"/><Narrator lang="de" rate="1.25" volume="-3"/>)",
      told));
  const SpeechRequest& request = request_of(program, "n");
  EXPECT_THAT(request.voice, HasSubstr("de"));
  EXPECT_EQ(request.delivery, (Delivery{1.25F, 1, -3}));
  EXPECT_EQ(request.pronunciations.size(), 1U);
}

TEST(Narrator, LeavesTheCastWhereItWouldStand) {
  const Program with = Stage().program(scene_with(two_women, told));
  const Program without = Stage().program(scene_with(two_women, R"(<Line by="ana">Monday</Line>)"));
  for (const std::size_t actor : {0U, 1U}) {
    EXPECT_EQ(with.actors[actor].start.position, without.actors[actor].start.position);
    EXPECT_EQ(with.actors[actor].start.heading, without.actors[actor].start.heading);
  }
}

TEST(Narrator, IsAnActorWhereOneHasThatId) {
  const Program program = Stage().program(scene_with(R"(<Actor id="narrator"/>)", told));
  ASSERT_EQ(program.actors.size(), 1U);
  EXPECT_TRUE(program.actors[0].has_body);
  EXPECT_EQ(codes_of(Stage().compile(scene_with(R"(<Actor id="narrator"/><Narrator/>)", told))),
            "duplicate-id");
}

TEST(Narrator, IsRefusedAllThatNeedsABody) {
  for (const auto& [beat, code] :
       {std::pair(R"(<Walk by="narrator" to="ana"/>)", "unknown-actor"),
        {R"(<Mood by="narrator" name="sad"/>)", "unknown-actor"},
        {R"(<Touch by="ana" kind="hug" to="narrator"/>)", "unknown-actor"},
        {R"(<Line by="ana" to="narrator">one</Line>)", "unknown-actor"},
        {R"(<Look by="ana" at="narrator"/>)", "unknown-target"},
        {R"(<Line by="narrator" to="ana">one</Line>)", "conflicting-values"},
        {R"(<Line by="narrator"><gesture name="wave"/>one</Line>)", "conflicting-values"}}) {
    EXPECT_EQ(codes_of(Stage().compile(scene_with(two_women, std::string(told) + beat))), code) << beat;
  }
  EXPECT_EQ(codes_of(Stage().compile(scene_with("", std::string(told) + R"(<Sit by="narrator"/>)"))),
            "unknown-actor");
}

TEST(Narrator, DoesNotMakeALoneActorsScriptNeedAnId) {
  const std::string waving = aml(body(track(tag("GestureAction", tag("Name", "wave"), "id='w'"))));
  EXPECT_EQ(Stage().program(scene_with(R"(<Actor id="ana"/>)" + waving, told)).actors[0].cues.front().id,
            "w");
}

TEST(MoodInVoice, IsHeardAtHalfStrengthUntilALinesOwnEmotion) {
  const Program program =
      Stage().program(scene_with(R"(<Actor id="ana" mood="worried"/><Actor id="bea"/>)", R"(
    <Line id="a" by="ana">one</Line><Line id="b" by="bea">one</Line><Line id="c" by="ana" emotion="angry">one</Line>
    <Mood by="ana" name="happy" intensity="0.5"/><Line id="d" by="ana">one <emotion name="sad"/>two</Line>
    <Mood by="ana" name="neutral"/><Line id="e" by="ana">one</Line>)"));
  EXPECT_THAT(request_of(program, "a").emotions, ElementsAre(SpokenEmotion{0, "worried", 0.5F}));
  EXPECT_THAT(request_of(program, "b").emotions, IsEmpty());
  EXPECT_THAT(request_of(program, "c").emotions, ElementsAre(SpokenEmotion{0, "angry", 1}));
  EXPECT_THAT(request_of(program, "d").emotions,
              ElementsAre(SpokenEmotion{0, "happy", 0.25F}, SpokenEmotion{4, "sad", 1}));
  EXPECT_THAT(request_of(program, "e").emotions, IsEmpty());
  EXPECT_EQ(codes_of(Stage().compile(R"(<Scene><Actor id="ana" mood="woried"/></Scene>)")),
            "unknown-expression");
}

TEST(FacingAway, IsNotWarnedOfForTheCameraOrForThoseWhoAreNotThere) {
  const auto codes = [](std::string_view ben, std::string_view to) {
    return codes_of(Stage().compile(scene_with(
        R"(<Actor id="ana" x="0" z="0" heading="90"/>)" + tag("Actor", "", "id='ben' " + std::string(ben)),
        tag("Line", "one", "by='ana' " + std::string(to)))));
  };
  EXPECT_EQ(codes("x='-2' z='0'", ""), "facing-away");
  EXPECT_EQ(codes("x='-2' z='0'", "to='camera'"), "");
  EXPECT_EQ(codes("present='false'", ""), "");
  EXPECT_EQ(codes("x='2' z='0'", "to='camera ben'"), "conflicting-values");
}

}  // namespace
}  // namespace troupe::testing

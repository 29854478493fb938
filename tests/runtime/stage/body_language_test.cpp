#include "runtime/program/direction.h"
#include "tests/runtime/schedule/stage_measures.h"
#include "tests/runtime/stage/talks.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

using ::testing::AnyOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

constexpr std::string_view news =
    "Nobody told me about the letter, and now the whole street knows your secret.";

std::string line_of_anas(std::string_view attributes, std::string_view text = news) {
  return fmt::format(R"(<Dialogue><Line by="ana" to="ben" {}>{}</Line>
    <Line by="ben" to="ana">Let us go home now and talk about it over supper.</Line></Dialogue>)",
                     attributes, text);
}

std::vector<std::string> gestures_by(const Program& program, std::string_view director) {
  std::vector<std::string> names;
  for (const Cue& cue : cues_by(program, 0, director))
    names.push_back(program.library.gestures[as_gesture(cue.action)->gesture].name);
  return names;
}

TEST(BodyLanguage, FeetStepButDoNotSlideAndNoHandEntersABody) {
  std::size_t steps = 0;
  StageMeasures measures;
  Extreme in_own;
  for (const char* mood : {"neutral", "anger", "fear", "sadness", "joy"}) {
    for (std::uint64_t seed = 0; seed < 2; ++seed) {
      const Performance performance(directed(
          fmt::format(R"(<Scene><Actor id="ana" mood="{0}"/><Actor id="ben" gender="male" mood="{0}"/>
            <Pair a="ana" b="ben" distance="{1}"/><Prop id="ball" kind="ball" x="3" z="-3"/>{2}</Scene>)",
                      mood, seed == 0 ? 0.6 : 1.2, long_talk),
          seed));
      measures.add(performance, mood);
      steps += performance.ground(0).steps[Side::left].size();
      for (const Time time : frames_between({}, performance.program().duration)) {
        const Pose pose = performance.pose_at(0, time);
        const BodyVolume body(performance.skeleton(0), pose.body);
        for (const Side side : both_sides) {
          const JointFrame wrist =
              frame_of(performance.skeleton(0), pose.body, on_side(side, Joint::l_wrist));
          in_own.note(body.deepest_of_hand(side, wrist, pose.body).way_out.norm(),
                      [&] { return fmt::format("{} {} at {}", mood, seed, to_seconds(time)); });
        }
      }
    }
  }
  EXPECT_GT(steps, 0U);
  EXPECT_LE(measures.slide.value, 0.005F) << measures.slide.where;
  EXPECT_EQ(measures.in_another.value, 0) << measures.in_another.where;
  EXPECT_LE(in_own.value, 0.01F) << in_own.where;
}

TEST(BodyLanguage, AnActorWhoIsToBeStillStaysSoWhateverItFeelsAndSays) {
  for (const char* still : {R"(auto="none" mood="fear")", R"(auto="faces" liveliness="0" mood="fear")"}) {
    const Performance performance(directed(two_talk(long_talk, still)));
    const BodyPose first = performance.pose_at(0, {}).body;
    for (const Time time : frames_between({}, performance.program().duration))
      ASSERT_EQ(performance.pose_at(0, time).body, first) << still << to_seconds(time);
  }
}

TEST(BodyLanguage, EachFeelingHasItsPosture) {
  // The same seed gives the same idle life, so the difference is the mood's.
  const auto moved = [](const char* mood, Joint joint, const char* more = "") -> Vector3 {
    const auto place = [&](const char* name) {
      return joint_at(
          Performance(
              Stage()
                  .with("fuming.ex", read_file(source_folder() / "stdlib/expressions/anger.ex"))
                  .program(fmt::format(
                      R"(<Scene duration="5s"><Actor id="ana" x="0" z="0" heading="0" mood="{}"/>{}</Scene>)",
                      name, more))),
          4, joint);
    };
    return place(mood) - place("neutral");
  };
  EXPECT_LT(moved("sadness", Joint::skullbase).y(), -0.02F);
  EXPECT_GT(moved("anger", Joint::skullbase).z(), 0.04F);
  EXPECT_LT(moved("fear", Joint::root).z(), -0.01F);
  EXPECT_GT(moved("fear", Joint::l_shoulder).y() - moved("fear", Joint::vt1).y(), 0.015F);
  EXPECT_LT(moved("joy", Joint::skullbase).z(), moved("caring", Joint::skullbase).z());
  EXPECT_EQ(moved("fuming", Joint::skullbase), moved("anger", Joint::skullbase));
  EXPECT_LT(moved("sadness", Joint::skullbase, script_of("ana", "<SittingAction/>").c_str()).y(), -0.02F);
}

TEST(BodyLanguage, FuryGetsNoCourteousPalm) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const std::vector<std::string> names = gestures_by(
        directed(two_talk(line_of_anas(R"(emotion="anger")",
                                       "Why did you do it? Are you happy with all of your work?")),
                 seed),
        "hands");
    EXPECT_THAT(names, Not(IsEmpty()));
    EXPECT_THAT(names, Each(AnyOf("jab", "pound", "shake_fists", "chop", "slash")));
  }
}

TEST(BodyLanguage, SorrowEbbsAndNoSmileFollowsIt) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const Performance performance(
        directed(two_talk(line_of_anas(R"(emotion="sadness")"), R"(friendliness="1")"), seed));
    const Time end = speeches_of(performance.program(), 0).front().end;
    const auto corner = [&](Time time) { return performance.pose_at(0, time).face[Fap::raise_l_cornerlip]; };
    for (const Time time : frames_between(end + from_seconds(0.3), end + from_seconds(4)))
      ASSERT_LT(corner(time), 0) << to_seconds(time - end);
    EXPECT_LT(corner(end + from_seconds(1)), corner(end + from_seconds(4)));
  }
}

TEST(BodyLanguage, TheAngryStareAndTheSadLookAway) {
  const auto looking = [](const char* mood) {
    Time total{};
    for (const Cue& cue :
         cues_by(directed(two_talk(long_talk, "", fmt::format("mood='{}'", mood))), 1, "gaze")) {
      if (std::get<GazeAction>(cue.action).offset.isZero()) total += time_of(cue, Point::relax) - cue.start;
    }
    return total;
  };
  EXPECT_GT(looking("anger"), looking("neutral"));
  EXPECT_LT(looking("sadness"), looking("neutral"));
}

TEST(BodyLanguage, AversionSetsHowFarALookTurnsAway) {
  std::size_t aversions = 0;
  for (const Cue& cue : cues_by(directed(two_talk(long_talk, R"(aversion="38")")), 0, "gaze")) {
    const float angle = degrees(std::get<GazeAction>(cue.action).offset.norm());
    if (angle == 0) continue;
    ++aversions;
    // Twice the usual 16 to 22 degrees.
    EXPECT_NEAR(angle, 38, 6.01);
  }
  EXPECT_GT(aversions, 0U);
}

TEST(BodyLanguage, WordsDrawGesturesInFourLanguagesUnlessTheyAreNegated) {
  for (const auto& [language, plain, negated] : {std::tuple("en", "It was huge.", "It was not very huge."),
                                                 {"de", "Es war riesig.", "Es war nicht sehr riesig."},
                                                 {"fr", "Il est énorme.", "Il n'est pas très énorme."},
                                                 {"es", "Es enorme.", "No es muy enorme."}}) {
    const auto choices = [attribute = fmt::format("lang='{}'", language)](const char* text) {
      return choices_of(directed(two_talk(line_of_anas(attribute, text))), 0);
    };
    EXPECT_THAT(choices(plain), Contains(EndsWith(": big"))) << language;
    EXPECT_THAT(choices(negated), Not(Contains(EndsWith(": big")))) << language;
  }
  EXPECT_THAT(choices_of(directed(two_talk(line_of_anas("", "Of course not."))), 0),
              Not(Contains(StartsWith("opening"))));
}

TEST(BodyLanguage, AmongMatchedVariantsAVoiceMovesNoChoice) {
  const auto variant = [](bool drawls) {
    Program program = Stage().program(two_talk());
    Direction direction = *program.direction;
    direction.is_matched = true;
    program.direction = std::make_shared<const Direction>(std::move(direction));
    for (Cue& cue : program.actors[0].cues) {
      auto* speech = std::get_if<SpeechAction>(&cue.action);
      for (std::size_t i = 1; drawls && speech != nullptr && i < speech->timing.words.size(); i += 2)
        speech->timing.words[i - 1].end = speech->timing.words[i].start += from_seconds(0.1);
    }
    direct(program);
    return program;
  };
  const Program one = variant(false);
  const Program other = variant(true);
  EXPECT_THAT(choices_of(one, 0), ::testing::UnorderedElementsAreArray(choices_of(other, 0)));
  ASSERT_EQ(choices_of(one, 1), choices_of(other, 1));
  ASSERT_EQ(one.actors[1].cues.size(), other.actors[1].cues.size());
  for (std::size_t i = 0; i < one.actors[1].cues.size(); ++i)
    EXPECT_EQ(one.actors[1].cues[i].start, other.actors[1].cues[i].start);
}

TEST(BodyLanguage, MoodsAndProfilesSetTheDistanceOfTalk) {
  const auto apart = [](const char* manner) {
    const Program program = Stage().program(
        fmt::format(R"(<Scene duration="1s"><Actor id="a" {0}/><Actor id="b" {0}/></Scene>)", manner));
    return (program.actors[0].start.position - program.actors[1].start.position).norm();
  };
  EXPECT_NEAR(apart(""), 1.15, 1e-3);
  // An immediacy of 0.365 asks for 0.46 + 3.2 * 0.635^2 m, where one of 0.5 asks for 1.26.
  EXPECT_NEAR(apart("mood='anger'"), 1.15 * 1.7503 / 1.26, 1e-3);
  EXPECT_LT(apart("mood='caring'"), apart(""));
  EXPECT_GT(apart("profile='introvert'"), apart("profile='extravert'"));
}

TEST(BodyLanguage, AWalkTakesTheStyleOfTheMoodUnlessItNamesOne) {
  const Program program =
      Stage().program(R"(<Scene><Set name="park"/><Actor id="a" mood="sad" x="2" z="1"/><Dialogue>
    <Walk id="one" by="a" to="middle"/><Mood by="a" name="anger"/><Walk id="two" by="a" to="2 0 1"/>
    <Walk id="three" by="a" to="middle" style="normal"/></Dialogue></Scene>)");
  const auto style = [&](const char* id) {
    return std::get<WalkAction>(cue_named(program, id).action).style;
  };
  EXPECT_EQ(style("one"), WalkStyle::sad);
  EXPECT_EQ(style("two"), WalkStyle::brisk);
  EXPECT_EQ(style("three"), WalkStyle::normal);
}

TEST(BodyLanguage, AScriptAloneIsDirectedOnlyWhereItsFigureAsks) {
  const auto beats = [](const char* figure) {
    return cues_by(directed(fmt::format("<AML>{}<FA><TTS><Text>{}</Text></TTS></FA></AML>", figure, news)), 0,
                   "hands");
  };
  EXPECT_THAT(beats(""), IsEmpty());
  EXPECT_THAT(beats("<Figure auto='all'/>"), Not(IsEmpty()));
}

TEST(BodyLanguage, ARuleForAnUnknownFeelingIsAnError) {
  const Compilation compilation = Stage().with("dialogue/en.rules", "feel angre -> chop").compile(two_talk());
  ASSERT_EQ(codes_of(compilation), "bad-value");
  EXPECT_THAT(diagnostics_text(compilation.diagnostics), HasSubstr("'angre' is no feeling; did you mean"));
}

}  // namespace
}  // namespace troupe::testing

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <set>

#include "compiler/scene/formation.h"
#include "compiler/source/printing.h"
#include "runtime/formats/program_file.h"
#include "runtime/motion/sitting.h"
#include "tests/staging/staging.h"

namespace troupe::testing {
namespace {

const std::string two_actors =
    R"(<Actor id="a" x="-1" z="0" heading="90"/><Actor id="b" x="1" z="0" heading="-90"/>)";

std::string scene(const std::string& content, std::string_view attributes = "") {
  return tag("Scene", content, attributes);
}

std::string crowd(int count, std::string_view traits = "") {
  std::string actors;
  for (int i = 0; i < count; ++i) actors += fmt::format(R"(<Actor id="p{}" {}/>)", i, traits);
  return actors;
}

std::string acting(std::string_view actor, const std::string& actions) {
  return tag("AML", body(track(actions)), fmt::format(R"(body_id="{}")", actor));
}

const Cue& cue_of_any(const Program& program, std::string_view id) {
  for (const Actor& actor : program.actors) {
    const auto found = std::ranges::find(actor.cues, id, &Cue::id);
    if (found != actor.cues.end()) return *found;
  }
  throw std::runtime_error("no such cue");
}

float apart(const Program& program, std::size_t a, std::size_t b) {
  return (program.actors[a].start.position - program.actors[b].start.position).norm();
}

TEST(Scenes, LinesFollowWithNaturalGapsOrAsTheyAreTold) {
  // Each word takes half a second.
  const Program program = Stage().program(scene(two_actors + R"(<Dialogue>
      <Line id="l1" by="a">one two?</Line> <Line id="l2" by="b">one.</Line> <Line id="l3" by="a">one.</Line>
      <Line id="l4" by="a">one two.</Line> <Line id="l5" by="b" gap="-0.2s">one</Line>
      <Line id="l6" by="a" start="l5.end + 2s">one</Line>
    </Dialogue><Dialogue><Line id="l7" by="b">one</Line></Dialogue><Dialogue start="20s"><Line id="l8" by="b">one</Line></Dialogue>)"));
  std::vector<double> starts;
  for (int line = 1; line <= 8; ++line)
    starts.push_back(to_seconds(cue_of_any(program, fmt::format("l{}", line)).start));
  EXPECT_THAT(starts,
              ::testing::Pointwise(::testing::DoubleNear(1e-6), {1.0, 2.3, 3.2, 4.2, 5.0, 7.5, 9.0, 20.0}));
  EXPECT_NEAR(to_seconds(program.duration), 21.7, 1e-6);
}

TEST(Scenes, AStrokeFallsOnAnotherActorsWord) {
  const Program program = Stage().program(scene(
      two_actors +
      R"(<Dialogue start="2s"><Line id="l" by="a" emotion="joy">one two <gesture name="beat"/>three</Line></Dialogue>)" +
      acting(
          "b",
          R"(<GestureAction id="g"><Name>nod</Name><StartTime at="stroke">l.word(2)</StartTime></GestureAction>)")));
  EXPECT_EQ(time_of(cue_of_any(program, "g"), Point::stroke), from_seconds(2.5));
  std::map<std::string_view, Time> strokes;
  for (const Cue& cue : program.actors[0].cues) strokes[name_of(cue.action)] = time_of(cue, Point::stroke);
  EXPECT_EQ(strokes["expression"], from_seconds(2));
  EXPECT_EQ(strokes["gesture"], from_seconds(3));
}

TEST(Scenes, AnEmotionInALineBeginsAtItsWord) {
  const Program program = Stage().program(
      scene(two_actors +
            R"(<Dialogue start="2s"><Line by="a">one two <emotion name="sad"/>three</Line></Dialogue>)"));
  std::vector<Time> strokes;
  for (const Cue& cue : program.actors[0].cues) {
    if (name_of(cue.action) == "expression") strokes.push_back(time_of(cue, Point::stroke));
  }
  EXPECT_EQ(strokes, std::vector{from_seconds(3)});
}

TEST(Scenes, EachActorHasItsOwnVoice) {
  for (const std::string language : {"en", "de"}) {
    std::string lines;
    for (const char* actor : {"p0", "p1", "p2", "m0", "m1", "m2", "named"})
      lines += fmt::format(R"(<Line by="{}">ja</Line>)", actor);
    const std::string men =
        R"(<Actor id="m0" gender="Male"/><Actor id="m1" gender="male"/><Actor id="m2" gender="male"/>)";
    const Program program =
        Stage().program(scene(crowd(3) + men + R"(<Actor id="named" voice="slt"/>)" + tag("Dialogue", lines),
                              "lang='" + language + "'"));
    std::set<std::string> voices;
    for (const Actor& actor : program.actors) {
      const std::string& voice = std::get<SpeechAction>(actor.cues[0].action).request->voice;
      EXPECT_EQ(voice.starts_with("de+"), language == "de" && actor.id != "named") << voice;
      voices.insert(voice);
    }
    EXPECT_EQ(voices.size(), 7U) << language;
  }
}

TEST(Scenes, WhatTheAuthorGivesOfLooksAndMannerIsKept) {
  const Actor actor =
      Stage()
          .program(scene(
              R"(<Actor id="a" top_colour="#102030" gaze="0.8" friendliness="-0.5" auto="Gaze, beats=0.5"/>)"))
          .actors[0];
  EXPECT_EQ(actor.appearance.top_colour.code, 0x102030U);
  EXPECT_EQ(actor.manner.gaze, 0.8F);
  EXPECT_EQ(actor.manner.friendliness, -0.5F);
  EXPECT_THAT(actor.manner.dials, ::testing::ElementsAre(1, 0.5, 0, 0, 0, 0));
  EXPECT_EQ(actor.liveliness, 0);
}

TEST(Scenes, ActorsWithNoPlaceStandInARingThatIsOpenToTheCamera) {
  for (int count = 2; count <= 7; ++count) {
    const Program program = Stage().program(scene(crowd(count)));
    Vector2 middle = Vector2::Zero();
    for (const Actor& actor : program.actors) middle += actor.start.position / count;
    for (std::size_t i = 0; i < program.actors.size(); ++i) {
      const Placement& start = program.actors[i].start;
      if (i > 0) {
        EXPECT_NEAR(apart(program, i - 1, i), count == 2 ? 1.15 : 1.05, 1e-4);
      }
      EXPECT_LT(std::abs(wrap_angle(start.heading - heading_of(middle - start.position))), radians(44))
          << count << " " << i;
      EXPECT_FALSE(start.position.y() > 0 && std::abs(start.position.x()) < 0.5F)
          << "nobody stands in the gap";
    }
  }
}

TEST(Scenes, ThoseWithNoPlaceDoNotJoinOneWhoComesToThem) {
  const auto farthest_from_middle = [](std::string_view more) {
    const Program program = Stage().program(
        scene(R"(<Actor id="a"/><Actor id="b"/><Actor id="late" x="4" z="1"/>)" + std::string(more)));
    return std::max(program.actors[0].start.position.norm(), program.actors[1].start.position.norm());
  };
  EXPECT_GT(farthest_from_middle(""), 2.5F);
  EXPECT_NEAR(farthest_from_middle(R"(<Dialogue><Walk by="late" to="a"/></Dialogue>)"), 0.575, 1e-3);
  EXPECT_NEAR(farthest_from_middle(
                  tag("AML", body(track(tag("WalkingAction", tag("Target", "b")))), R"(body_id="late")")),
              0.575, 1e-3);
}

TEST(Scenes, NobodyIsPutInAnObstacleOrOnAnother) {
  const std::vector<Obstacle> table = {{"table", {}, {1.5F, 0.5F}, 0, 0.8F}};
  const std::vector<Placement> seated = {{{0, -0.9F}, 0}};
  for (const std::size_t count : {1, 2, 5, 40}) {
    for (const std::vector<Placement>& placed : {std::vector<Placement>(), seated}) {
      std::vector<Vector2> points = formation(count, {0, 0}, placed, table).value();
      ASSERT_EQ(points.size(), count);
      for (const Vector2& point : points)
        EXPECT_GT((point.cwiseAbs() - table[0].half_size).cwiseMax(0.0F).norm(), 0.29);
      for (const Placement& place : placed) points.push_back(place.position);
      for (std::size_t a = 0; a < points.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) EXPECT_GT((points[a] - points[b]).norm(), 0.69) << count;
      }
    }
  }
}

TEST(Scenes, APairIsHeldAtItsDistance) {
  for (const std::string& actors :
       {crowd(2), crowd(4), std::string(R"(<Actor id="p0" x="1" z="1"/><Actor id="p1"/>)")}) {
    for (const double distance : {0.7, 2.5})
      EXPECT_NEAR(apart(Stage().program(
                            scene(actors + fmt::format(R"(<Pair a="p0" b="p1" distance="{}"/>)", distance))),
                        0, 1),
                  distance, 1e-3);
  }
}

TEST(Scenes, ASeatedActorsHipsAreOverTheChair) {
  const Performance performance = Stage().perform(scene(
      R"(<Prop id="c" kind="chair" x="2" z="1" heading="90"/><Actor id="a" sit="c"/>)", R"(duration="1")"));
  const Vector3 hips = joint_at(performance, 0, Joint::root);
  EXPECT_LT((on_floor(hips) - Vector2(2, 1)).norm(), 0.1);
  EXPECT_NEAR(hips.y(), 0.56, 0.08);
  EXPECT_GT(joint_at(performance, 0, Joint::l_knee).x(), 2.3);
}

TEST(Scenes, AChildSitsOnTopOfAChairWithItsFeetHanging) {
  const Performance performance = Stage().perform(scene(
      R"(<Prop id="c" kind="chair"/><Actor id="a" age="child" height="1.15" sit="c"/>)", R"(duration="1")"));
  EXPECT_NEAR(joint_at(performance, 0, Joint::l_hip).y(), 0.51, 0.02) << "the seat is 0.45 m high";
  EXPECT_GT(joint_at(performance, 0, Joint::l_knee).y(), 0.46);
  EXPECT_GT(joint_at(performance, 0, Joint::l_ankle).y(), 0.15);
}

TEST(Scenes, OneWithNoPlaceJoinsOnTheCustomersSideOfACounter) {
  const Program program = Stage().program(scene(
      R"(<Set name="bar"/><Actor id="staff" at="behind_counter"/><Actor id="guest" at="counter"/><Actor id="friend"/>)"));
  EXPECT_NEAR(program.actors[2].start.position.y(), program.actors[1].start.position.y(), 0.7);
}

TEST(Scenes, HandsAreShakenAcrossTheBuiltInCounters) {
  for (const std::string set : {"shop", "bar"}) {
    const Performance performance = Stage().perform(
        scene("<Set name='" + set + R"('/><Actor id="a" at="behind_counter"/><Actor id="b" at="counter"/>)" +
              acting("b", "<TouchAction><Target>a</Target></TouchAction>")));
    const Time end = performance.program().duration;
    EXPECT_GT(performance.place_at(1, end).position.y() - performance.place_at(0, end).position.y(), 1.2)
        << set;
  }
}

TEST(Scenes, ALookFollowsAnActorWhoWalks) {
  const Performance performance = Stage().perform(scene(
      R"(<Actor id="a" x="0" z="0" heading="0"/><Actor id="b" x="-2" z="3" heading="90" height="1.9"/>)" +
      acting("a", "<GazeAction><Target>b</Target><Duration>6</Duration></GazeAction>") +
      acting("b", walk({{2, 3}}))));
  for (const double seconds : {1.0, 2.5, 5.5}) {
    const auto frames = [&](std::size_t actor) {
      return frames_of(performance.skeleton(actor), performance.pose_at(actor, from_seconds(seconds)));
    };
    const JointFrame eye = frames(0)[Joint::l_eyeball_joint];
    const Vector3 way = (frames(1)[Joint::l_eyeball_joint].position - eye.position).normalized();
    EXPECT_GT(way.dot(eye.rotation * Vector3::UnitZ()), std::cos(radians(2))) << seconds;
  }
}

TEST(Scenes, AScriptFileIsPlayedByTheActorWhoIsGivenIt) {
  Stage stage;
  stage.with("solo.aml", aml(R"(<Figure age="child"/>)" + body(track(wait("3", "", R"(id="w")")))));
  const Program program = stage.program(scene(two_actors + R"(<Script actor="b" file="solo.aml"/>)"));
  EXPECT_TRUE(program.actors[0].cues.empty());
  EXPECT_EQ(program.actors[1].cues.at(0).reason.file.filename(), "solo.aml");
  EXPECT_EQ(program.actors[1].appearance.age, AgeGroup::adult);
}

TEST(Scenes, ABmlFileCanNameTheOtherActors) {
  Stage stage;
  stage.with(
      "look.bml",
      R"(<bml xmlns="http://www.bml-initiative.org/bml/bml-1.0" id="b"><gaze id="g" target="a" start="2" end="5"/></bml>)");
  const Cue cue =
      stage.program(scene(two_actors + R"(<Script actor="b" file="look.bml"/>)")).actors[1].cues.at(0);
  EXPECT_EQ(std::get<GazeAction>(cue.action).target.actor, Id<Actor>{0});
  EXPECT_EQ(cue.start, from_seconds(2));
}

TEST(Scenes, ACompiledSceneComesBackWhole) {
  Stage stage;
  const std::string json = write_program(
      stage.program(scene(R"(<Actor id="a" name="Dr A" gaze="0.3" auto="nods"/><Actor id="b"/><Dialogue>)"
                          R"(<Line by="a" to="b" act="Agree">one <gaze at="b"/>two</Line></Dialogue>)")),
      ".");
  const Result<Program> read = read_program(json, ".", stage.files());
  ASSERT_TRUE(read) << read.error().message;
  EXPECT_EQ(write_program(*read, "."), json);
  EXPECT_EQ(read->actors[0].name, "Dr A");
  EXPECT_EQ(std::get<SpeechAction>(read->actors[0].cues[0].action).listeners, std::vector{Id<Actor>{1}});
}

TEST(Scenes, EachMistakeGetsOneMessageAtItsPlace) {
  const auto saying = [](const std::string& lines) { return scene(two_actors + tag("Dialogue", lines)); };
  for (const auto& [code, marked, script] : std::vector<std::array<std::string, 3>>{
           {"missing-element", "Scene", "<Scene/>"},
           {"duplicate-id", "a", scene(R"(<Actor id="a"/><Actor id="a"/>)")},
           {"unknown-actor", "c", saying(R"(<Line by="c">hi</Line><Line by="a">ho</Line>)")},
           {"unknown-actor", "c", saying(R"(<Line by="a" to="b c">hi</Line>)")},
           {"conflicting-values", "a", saying(R"(<Line by="a" to="a">hi</Line>)")},
           {"conflicting-values", "1", saying(R"(<Line by="a" start="2" gap="1">hi</Line>)")},
           {"unknown-expression", "glee", saying(R"(<Line by="a" emotion="glee">hi</Line>)")},
           {"unknown-target", "bb", saying(R"(<Line by="a"><gaze at="bb"/>hi</Line>)")},
           {"overlapping-speech", "-0.2s",
            saying(R"(<Line by="a">hi</Line><Line by="a" gap="-0.2s">ho</Line>)")},
           {"cut-speech", "Line",
            scene(two_actors + R"(<Dialogue><Line by="a">one two</Line></Dialogue>)", R"(duration="1.5")")},
           {"unknown-voice", "xx",
            scene(R"(<Actor id="a"/><Dialogue><Line by="a">hi</Line></Dialogue>)", R"(lang="xx")")},
           {"bad-value", "nod", scene(R"(<Actor id="a" auto="gaze nod"/>)")},
           {"missing-attribute", "AML", scene(two_actors + aml(body(track(wait("1")))))},
           {"blocked-path", "Actor", scene(R"(<Actor id="a" x="1" z="0"/><Actor id="b" x="1" z="0"/>)")},
           {"blocked-path", "Actor", scene(R"(<Prop id="t" kind="table"/><Actor id="a" x="0" z="0"/>)")},
           {"unknown-place", "sofa", scene(R"(<Actor id="a" sit="sofa"/>)")},
           {"bad-placing", "1", scene(two_actors + R"(<Pair a="a" b="b" distance="1"/>)")}}) {
    const Compilation compilation = Stage().compile(script);
    ASSERT_EQ(codes_of(compilation), code) << script << "\n" << diagnostics_text(compilation.diagnostics);
    EXPECT_EQ(compilation.diagnostics[0].location.marked, marked) << script;
  }
}

}  // namespace
}  // namespace troupe::testing

#include "runtime/motion/carrying.h"
#include "runtime/program/scenery.h"
#include "tests/runtime/camera/filmed.h"

namespace troupe::testing {
namespace {

constexpr std::string_view unplaced_pair = R"(<Actor id="ana"/><Actor id="ben" gender="male"/>)";

/// Degrees between the way that a face points and the way to the lens.
float face_off_lens(const Filmed& film, std::size_t actor, double seconds) {
  const JointFrame head = frames_of(film.performance.skeleton(actor),
                                    film.performance.pose_at(actor, from_seconds(seconds)))[Joint::skullbase];
  return degrees(std::acos(
      (head.rotation * Vector3::UnitZ()).dot((film.camera(seconds).eye - head.position).normalized())));
}

TEST(Cutting, ComesNearerAsFeelingRises) {
  const auto size_at_last = [](std::string_view feeling, std::string_view mood = "") {
    const Filmed film(directed(scene_of(
        fmt::format(R"(<Actor id="ana" {0}/><Actor id="ben" {0}/>)", mood), "",
        fmt::format(
            R"(<Dialogue><Line by="ana">one two three four five</Line><Line by="ben" {0}>one two three four</Line>
          <Line id="last" by="ana" {0}>one two three four five</Line></Dialogue>)",
            feeling))));
    return film.head_share(0, film.time("last", Point::start) + 1);
  };
  const float calm = size_at_last("");
  EXPECT_GT(size_at_last(R"(emotion="worried")"), 1.2F * calm);
  EXPECT_GT(size_at_last(R"(emotion="sad")"), 1.1F * size_at_last(R"(emotion="worried")"));
  EXPECT_GT(size_at_last(R"(act="ShowAntagonism")"), 1.2F * calm);
  EXPECT_GT(size_at_last("", R"(mood="sad")"), 1.2F * calm);
}

TEST(Cutting, ShowsASilentReactionDuringAnothersLine) {
  for (const std::string_view reaction : {R"(<Mood by="ben" name="sad" start="l.start + 3s"/>)",
                                          R"(<Gesture by="ben" name="facepalm" start="l.start + 3s"/>)"}) {
    const Filmed film(directed(scene_of(three_in_a_ring, "",
                                        fmt::format(R"(<Dialogue><Line id="l" by="ana" to="cleo">one two
      three four five six seven eight nine ten eleven twelve thirteen fourteen</Line>{}</Dialogue>)",
                                                    reaction))));
    const double start = film.time("l", Point::start);
    EXPECT_TRUE(film.holds_face(1, start + 3.8)) << reaction;
    EXPECT_GT(film.head_share(1, start + 3.8), 0.15F) << reaction;
    EXPECT_LT(face_off_lens(film, 1, start + 3.8), 75) << reaction;
    EXPECT_TRUE(film.holds_face(0, start + 2) && film.holds_face(0, start + 6.5)) << reaction;
  }
}

TEST(Cutting, TurnsToTheListenerInTheSilenceAfterAStrongLine) {
  const Filmed film(directed(scene_of(unplaced_pair, "", R"(<Dialogue><Line by="ben">one two three four</Line>
    <Line id="l" by="ana" emotion="sad">one two three four</Line><Line by="ana" gap="2s">one two three four</Line></Dialogue>)")));
  const double time = film.time("l", Point::end) + 0.8;
  EXPECT_TRUE(film.holds_face(1, time) && !film.holds_face(0, time));
}

TEST(Cutting, ATouchIsNotTwoProfiles) {
  const Program program =
      directed(scene_of(unplaced_pair, "", R"(<Dialogue><Line by="ana">one two three four</Line>
    <Touch id="t" by="ana" kind="shoulder" to="ben"/></Dialogue>)"));
  for (const ImageSize size : picture_shapes) {
    const Filmed film(program, size);
    const double time = film.time("t", Point::stroke);
    EXPECT_TRUE(film.holds_face(0, time) && film.holds_face(1, time));
    EXPECT_LT(face_off_lens(film, 1, time), 65);
    EXPECT_GT(film.head_share(1, time), 0.12F);
  }
}

TEST(Cutting, AHandoverIsSeenFromTheSideWithBothFaces) {
  const Filmed film(
      directed(scene_of(std::string(unplaced_pair) + R"(<Prop id="keys" kind="keys" in_hand="ana"/>)", "",
                        R"(<Dialogue><Line by="ana">one two three four</Line>
    <Give id="g" by="ana" prop="keys" to="ben"/></Dialogue>)")));
  const double time = film.time("g", Point::stroke) - 0.3;
  for (const std::size_t actor : {0U, 1U}) {
    EXPECT_TRUE(film.holds_face(actor, time));
    EXPECT_LT(face_off_lens(film, actor, time), 110);
  }
}

TEST(Cutting, GoesNearToOneWhoComesInWithStrongFeeling) {
  const auto head_share = [](std::string_view feeling) {
    const Filmed film(directed(fmt::format(
        R"(<Scene><Set name="office"/><Actor id="ana" sit="chair1"/><Actor id="ben"/><Dialogue>
      <Line by="ana">one two three four</Line><Enter by="ben"/>
      <Line id="l" by="ben" {}>one two three four five six seven eight</Line></Dialogue></Scene>)",
        feeling)));
    const double time = film.time("l", Point::start) + 1;
    EXPECT_TRUE(film.holds_face(1, time));
    return film.head_share(1, time);
  };
  EXPECT_GT(head_share(R"(emotion="angry")"), 2 * head_share(""));
}

TEST(Cutting, KeepsTheLensAtTheEyesOfThoseAtATable) {
  const Filmed film(directed(scene_of(R"(<Prop id="t" kind="table" x="0" z="0" width="1.8" depth="0.9"/>
    <Prop id="c1" kind="chair" x="-1.2" z="0" heading="90"/><Prop id="c2" kind="chair" x="1.2" z="0" heading="-90"/>
    <Prop id="c3" kind="chair" x="0" z="-0.72"/><Actor id="ana" sit="c1"/><Actor id="ben" sit="c2"/><Actor id="cy" sit="c3"/>)",
                                      "")));
  film.through_lines([&](std::size_t speaker, double time) {
    EXPECT_NEAR(film.camera(time).eye.y(), film.head(speaker, time).y(), 0.25F);
  });
}

TEST(Cutting, ASmallThingFillsThePictureOnceAsItIsTaken) {
  const Filmed film(directed(
      R"(<Scene><Set name="office"/><Prop id="keys" kind="keys" on="desk"/><Actor id="ana" sit="chair1"/>
    <Dialogue><Wait for="2s"/><Take id="first" by="ana" prop="keys"/><Put by="ana" prop="keys"/>
    <Take id="again" by="ana" prop="keys"/></Dialogue></Scene>)"));
  const Prop& keys = *prop_named(film.performance.program().scenery.get(), "keys");
  const auto shows_only_keys = [&](std::string_view id) {
    const double time = film.time(id, Point::stroke) - 0.4;
    const Vector3 there = prop_pose(film.performance, keys, from_seconds(time)).frame.position;
    EXPECT_TRUE(film.holds(time, there)) << id;
    return !film.holds_face(0, time);
  };
  EXPECT_TRUE(shows_only_keys("first"));
  EXPECT_FALSE(shows_only_keys("again"));
}

TEST(Cutting, GoesRoundALampThatIsNoObstacle) {
  Program program = directed(scene_of(facing_pair, ""));
  const Filmed clear(program);
  const double time = clear.time("l3", Point::start) + 1;
  const Vector3 lamp = (clear.camera(time).eye + clear.head(0, time)) / 2;
  Scenery scenery = *program.scenery;
  scenery.structure =
      std::make_shared<const Structure>(Structure{{{.centre = lamp, .half_size = Vector3::Constant(0.15F)}}});
  program.scenery = std::make_shared<const Scenery>(std::move(scenery));
  const Filmed film(program);
  const Vector3 eye = film.camera(time).eye;
  const Vector3 way = (film.head(0, time) - eye).normalized();
  EXPECT_TRUE(way.dot(lamp - eye) < 0 || way.cross(lamp - eye).norm() > 0.2F);
}

TEST(Cutting, FilmsAGatheringAsItDoesWrittenTalk) {
  Program program = Stage()
                        .with("people.siml", R"(<SIML><SocialAgent><Name>Ana</Name></SocialAgent>
    <SocialAgent><Name>Ben</Name></SocialAgent><SocialAgent><Name>Cy</Name></SocialAgent>
    <SocialAgent><Name>Di</Name></SocialAgent></SIML>)")
                        .program(R"(<Scene duration="60s"><Import file="people.siml"/><Simulate/></Scene>)");
  direct(program);
  const Filmed film(program);
  const std::vector<Time> cuts = film.framing.cuts();
  for (std::size_t i = 1; i < cuts.size(); ++i) EXPECT_GE(to_seconds(cuts[i] - cuts[i - 1]), 1.2);
  std::set<std::size_t> speakers;
  std::set<std::size_t> seen_near;
  film.through_lines([&](std::size_t speaker, double time) {
    speakers.insert(speaker);
    if (film.holds_face(speaker, time) && film.head_share(speaker, time) > 0.15F &&
        face_off_lens(film, speaker, time) < 60)
      seen_near.insert(speaker);
  });
  EXPECT_GE(speakers.size(), 2U);
  EXPECT_EQ(seen_near, speakers);
}

}  // namespace
}  // namespace troupe::testing

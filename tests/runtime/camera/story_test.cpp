#include <gmock/gmock.h>

#include "runtime/camera/sheet_frames.h"
#include "runtime/motion/carrying.h"
#include "tests/runtime/camera/filmed.h"
#include "tests/staging/small_room.h"

namespace troupe::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;

Program staged(std::string_view content) {
  Program program = with_small_room(Stage()).program(in_small_room(content));
  direct(program);
  return program;
}

Vector3 mug_at(const Filmed& film, double seconds) {
  const Prop& mug = *prop_named(film.performance.program().scenery.get(), "mug");
  return point_in(prop_pose(film.performance, mug, from_seconds(seconds)).frame, {0, 0.05F, 0});
}

/// Metres between the line of sight to a point and the nearest part of an actor's spine that is before it.
float clear_of_trunk(const Filmed& film, std::size_t actor, double seconds, const Vector3& point) {
  const Vector3 eye = film.camera(seconds).eye;
  float least = 1;
  for (const Joint joint : {Joint::root, Joint::vl3, Joint::vt10, Joint::vt1}) {
    const Vector3 spine = film.joint(actor, seconds, joint);
    const float along = (spine - eye).dot(point - eye) / (point - eye).squaredNorm();
    if (along < 1) least = std::min(least, (eye + along * (point - eye) - spine).norm());
  }
  return least;
}

constexpr std::string_view a_visit = R"(<Actor id="ana" sit="seat"/><Actor id="ben" gender="male"/><Dialogue>
  <Line by="narrator">one two three</Line><Enter id="in" by="ben"/><Line by="ben">one two three four</Line>
  <Take id="take" by="ana" prop="mug"/><Use id="use" by="ana" prop="mug"/><Line by="ana">one two three four</Line>
  <Give id="give" by="ana" prop="mug" to="ben"/><Line by="ben">one two three four</Line>
  <Put id="put" by="ben" prop="mug" on="desk"/><Exit id="out" by="ben"/></Dialogue>)";

TEST(Story, AThingIsSeenWithWhoeverHandlesItAndFromNear) {
  const Program program = staged(a_visit);
  for (const ImageSize size : picture_shapes) {
    const Filmed film(program, size);
    const Filmed wide(program, size, {.shot = ShotKind::wide});
    for (const auto& [id, actor] :
         {std::pair("take", 0U), {"use", 0U}, {"give", 0U}, {"give", 1U}, {"put", 1U}}) {
      SCOPED_TRACE(fmt::format("{} at {}x{}", id, size.width, size.height));
      const double time = film.time(id, Point::stroke);
      EXPECT_TRUE(film.holds_face(actor, time) && film.holds(time, mug_at(film, time)));
      EXPECT_GT(clear_of_trunk(film, actor, time, mug_at(film, time)), 0.15F);
      EXPECT_GT(film.head_share(actor, time), 1.5F * wide.head_share(actor, time));
    }
    const std::vector<Time> cuts = film.framing.cuts();
    for (std::size_t i = 1; i < cuts.size(); ++i) EXPECT_GE(to_seconds(cuts[i] - cuts[i - 1]), 1.2);
  }
}

TEST(Story, AnEntranceAndAnExitAreSeenWithTheDoorFromInside) {
  const Filmed film(staged(a_visit));
  int in_doorway = 0;
  for (double time = 0; time < film.length(); time += 0.1) {
    EXPECT_GT(film.camera(time).eye.z(), -3) << time;
    if (std::abs(film.performance.place_at(1, from_seconds(time)).position.y() + 2.8F) > 0.15F) continue;
    ++in_doorway;
    EXPECT_TRUE(film.holds_face(1, time) && film.holds(time, {1.5F, 2.1F, -3.1F}) &&
                film.holds(time, {2.5F, 0, -3.1F}))
        << time;
  }
  EXPECT_GE(in_doorway, 2);
}

TEST(Story, OpensOnThePlaceEvenWithNobodyInIt) {
  for (const std::string_view cast :
       {"", R"(<Actor id="ana" present="false"/>)", R"(<Actor id="ana" x="0" z="0"/>)"}) {
    const Filmed film(
        staged(std::string(cast) + R"(<Dialogue><Line by="narrator">one two</Line></Dialogue>)"));
    EXPECT_TRUE(film.holds(0, {-2, 0, 0}) && film.holds(0, {2, 2.6F, 0})) << cast;
    EXPECT_FALSE(film.holds(0, {5, 1, 0})) << cast;
  }
}

TEST(Story, ThoseWhoAreAwayChangeNoShot) {
  const Filmed two(directed(scene_of(facing_pair, "")));
  const Filmed more(directed(scene_of(facing_pair, R"(<Actor id="cy" present="false"/><Narrator/>)")));
  two.through_lines(
      [&](std::size_t, double time) { EXPECT_EQ(two.camera(time).eye, more.camera(time).eye); });
}

TEST(Story, AVoiceOffLeavesThePictureOnWhoeverHearsIt) {
  const Filmed film(staged(R"(<Actor id="ana" x="0" z="0"/><Actor id="ben" present="false"/><Dialogue>
    <Line by="ana">one two three four</Line><Line by="ben" id="off">one two three four five six seven eight</Line></Dialogue>)"));
  const double time = film.time("off", Point::end) - 1;
  EXPECT_TRUE(film.holds_face(0, time));
  EXPECT_GT(film.head_share(0, time), 2 * film.head_share(0, 0));
  EXPECT_EQ(
      codes_of(Stage().compile(R"(<Scene duration="3s"><Actor id="ana"/><Actor id="ben" present="false"/>
    <Shot on="ben"/></Scene>)")),
      "unseen-shot");
}

TEST(Story, ALineToTheCameraIsSaidIntoTheLensWhicheverWayTheSpeakerStands) {
  for (const int heading : {0, 60, 90, -130, 180}) {
    const Filmed film(directed(scene_of(
        fmt::format(R"(<Actor id="ana" x="0" z="0" heading="{}" gaze="1"/><Actor id="ben" x="-2" z="0"/>)",
                    heading),
        "",
        R"(<Dialogue><Line by="ben">one two three four</Line><Line by="ana">one two three four</Line>
           <Line id="aside" by="ana" to="camera">one two three four five</Line></Dialogue>)")));
    const double time = film.time("aside", Point::end) - 0.5;
    const JointFrame eye = frames_of(film.performance.skeleton(0),
                                     film.performance.pose_at(0, from_seconds(time)))[Joint::l_eyeball_joint];
    EXPECT_TRUE(film.holds_face(0, time));
    EXPECT_GT((eye.rotation * Vector3::UnitZ()).dot((film.camera(time).eye - eye.position).normalized()),
              std::cos(radians(3)))
        << heading;
  }
}

TEST(Story, OneWhoLiesIsSeenFromAboveTheFace) {
  const Filmed film(staged(R"(<Actor id="ana" x="0" z="0"/><Actor id="ben" x="-1" z="0"/><Dialogue>
    <Posture by="ana" name="lie" on="cot"/><Line id="l" by="ana">one two three four five six</Line>
    <Line by="ben">one two three four</Line></Dialogue>)"));
  const double time = film.time("l", Point::start) + 1.5;
  const JointFrame head = frames_of(film.performance.skeleton(0),
                                    film.performance.pose_at(0, from_seconds(time)))[Joint::skullbase];
  EXPECT_TRUE(film.holds_face(0, time));
  EXPECT_GT((head.rotation * Vector3::UnitZ()).dot((film.camera(time).eye - head.position).normalized()),
            std::cos(radians(65)));
}

TEST(Story, AShotOnAPropGoesWithIt) {
  const Filmed film(staged(R"(<Actor id="ana" sit="seat"/><Shot on="mug" kind="close"/><Dialogue>
    <Take by="ana" prop="mug"/><Walk by="ana" to="door"/></Dialogue>)"));
  for (double time = 0; time < film.length(); time += 0.2) {
    EXPECT_TRUE(film.holds(time, mug_at(film, time))) << time;
    EXPECT_FALSE(film.holds(time, mug_at(film, time) + Vector3(0, 0.8F, 0))) << time;
  }
}

TEST(SheetFrames, AreEvenWhereNothingIsDone) {
  const Program program = directed(scene_of(facing_pair, ""));
  EXPECT_THAT(sheet_frames(program, FrameRate(), 10, 20, 4), ElementsAre(10, 13, 17, 20));
  EXPECT_THAT(sheet_frames(program, FrameRate(), 10, 12, 12), ElementsAre(10, 11, 12));
  EXPECT_THAT(sheet_frames(program, FrameRate(), 10, 20, 1), ElementsAre(10));
}

TEST(SheetFrames, FallOnTheStrokesOfActions) {
  const Program program = staged(a_visit);
  const FrameRate rate;
  const std::int64_t last = rate.frames_in(program.duration) - 1;
  for (std::int64_t count = 2; count <= 30; ++count) {
    const std::vector<std::int64_t> frames = sheet_frames(program, rate, 0, last, count);
    ASSERT_EQ(std::ssize(frames), count);
    EXPECT_TRUE(frames.front() == 0 && frames.back() == last);
    EXPECT_EQ(std::ranges::adjacent_find(frames, std::greater_equal()), frames.end());
    for (const char* id : count >= 12 ? std::vector{"take", "give", "put"} : std::vector<const char*>())
      EXPECT_THAT(frames, Contains(rate.frames_in(time_of(cue_with_id(program, id), Point::stroke)))) << id;
  }
}

}  // namespace
}  // namespace troupe::testing

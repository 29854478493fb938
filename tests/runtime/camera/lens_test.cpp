#include "runtime/formats/program_file.h"
#include "tests/runtime/camera/filmed.h"

namespace troupe::testing {
namespace {

/// Degrees between where an actor's eyes point in the final pose and the way to the lens.
float off_the_lens(const Filmed& film, std::size_t actor, double seconds) {
  const JointFrames frames =
      frames_of(film.performance.skeleton(actor), film.performance.pose_at(actor, from_seconds(seconds)));
  const JointFrame& left = frames[Joint::l_eyeball_joint];
  const JointFrame& right = frames[Joint::r_eyeball_joint];
  const Vector3 look = (left.rotation * Vector3::UnitZ() + right.rotation * Vector3::UnitZ()).normalized();
  const Vector3 way = (film.camera(seconds).eye - (left.position + right.position) / 2).normalized();
  return degrees(std::acos(std::min(look.dot(way), 1.0F)));
}

void expect_in_lens(const Program& program, std::size_t actor, std::string_view id) {
  for (const ImageSize size : picture_shapes) {
    const Filmed film(program, size);
    const double start = film.time(id, Point::start) + 0.7;
    for (double time = start; time < film.time(id, Point::relax) - 0.2; time += 0.3) {
      EXPECT_LT(off_the_lens(film, actor, time), 3.5F) << time << " s, " << size.width << " wide";
      EXPECT_TRUE(film.holds_face(actor, time)) << time;
    }
  }
}

constexpr std::string_view a_long_aside = R"(<Dialogue><Line by="ben">one two three four</Line>
  <Line id="aside" by="ana"><gaze at="camera"/>one two three four five six seven eight</Line></Dialogue>)";

TEST(Lens, IsLookedIntoInEveryKindOfShot) {
  for (const std::string_view shot :
       {"", "<Shot/>", R"(<Shot kind="two-shot" on="ana ben"/>)",
        R"(<Shot kind="close" on="ana" orbit="50"/>)", R"(<Shot on="ana" over="ben"/>)",
        R"(<Shot from="2.5 2.4 3" look="ana"/>)"}) {
    SCOPED_TRACE(shot);
    expect_in_lens(directed(scene_of(facing_pair, shot, a_long_aside)), 0, "aside");
  }
}

TEST(Lens, IsFollowedOverACutAndThroughBaking) {
  const Program program = directed(scene_of(facing_pair, R"(<Shot on="ana" orbit="-10"/>
    <Shot start="aside.start + 2s" on="ana" kind="close" orbit="25"/>)",
                                            a_long_aside));
  const Filmed film(*read_program(write_program(program, "."), ".", Disk()));
  const double cut = film.time("aside", Point::start) + 2;
  for (const double time : {cut - 1, cut - 0.2, cut + 0.1, cut + 1})
    EXPECT_LT(off_the_lens(film, 0, time), 3.5F) << time;
}

TEST(Lens, LeavesAProgramSoundWhereverInALookTheCutFalls) {
  for (int tenths = 0; tenths < 45; tenths += tenths < 10 ? 1 : 4) {
    const std::string shots = fmt::format(R"(<Shot on="ana" orbit="-10"/>
      <Shot start="aside.start + {}ms" on="ana" orbit="25"/>)",
                                          100 * tenths);
    EXPECT_TRUE(
        read_program(write_program(directed(scene_of(facing_pair, shots, a_long_aside)), "."), ".", Disk()))
        << tenths;
  }
}

TEST(Lens, GoesRoundOneWhoStandsInFrontAndIsStillLookedInto) {
  const Program program = directed(
      scene_of(R"(<Actor id="ana" x="0" z="0" heading="0"/><Actor id="ben" x="0" z="0.9" heading="180"/>)",
               "", a_long_aside));
  expect_in_lens(program, 0, "aside");
  const Filmed film(program);
  EXPECT_GT(film.turned_from_camera(0, film.time("aside", Point::start) + 2), 15);
}

TEST(Lens, HoldsTheEyesOfALonePresenterStandingOrSeated) {
  for (const std::string_view stage : {R"(<Actor id="ana" gaze="1" x="2"/>)",
                                       R"(<Set name="office"/><Actor id="ana" gaze="1" sit="chair1"/>)"}) {
    SCOPED_TRACE(stage);
    expect_in_lens(
        directed(scene_of(stage, "", R"(<Dialogue><Line id="l" by="ana">one two three four five six seven
      eight nine ten, one two three four five six</Line></Dialogue>)")),
        0, "l");
  }
}

TEST(Lens, IsLookedAtPointedAtAndTurnedToInSilence) {
  for (const std::string_view shot : {"", R"(<Shot from="3 1.5 3" look="ana"/>)"}) {
    SCOPED_TRACE(shot);
    const Program program =
        directed(scene_of(facing_pair, shot, R"(<Dialogue><Line by="ben">one two three four</Line>
      <Look id="look" by="ana" at="camera" for="2s"/><Point id="point" by="ana" at="camera"/>
      <Turn id="turn" by="ana" to="camera"/><Wait for="2s"/></Dialogue>)"));
    expect_in_lens(program, 0, "look");
    const Filmed film(program);
    const double stroke = film.time("point", Point::stroke) + 0.2;
    float least = 180;
    for (const Side side : both_sides) {
      const Vector3 shoulder = film.joint(0, stroke, on_side(side, Joint::l_shoulder));
      const Vector3 arm = (film.joint(0, stroke, on_side(side, Joint::l_index3)) - shoulder).normalized();
      least = std::min(least, degrees(std::acos(arm.dot((film.camera(stroke).eye - shoulder).normalized()))));
    }
    EXPECT_LT(least, 5);
    EXPECT_LT(film.turned_from_camera(0, film.time("turn", Point::end) + 0.8), 5);
  }
}

}  // namespace
}  // namespace troupe::testing

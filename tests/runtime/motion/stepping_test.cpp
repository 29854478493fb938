#include "runtime/body/joint_limits.h"
#include "tests/runtime/motion/bodies.h"
#include "tests/support/limit_excess.h"

namespace troupe::testing {
namespace {

/// In metres, measured on the posed skeleton alone.
struct FootFaults {
  float slide = 0;  ///< The furthest that a point of a sole moves while it touches the floor.
  float sink = 0;
  int steps = 0;
  float limit_excess = 0;  ///< Degrees.
};

FootFaults foot_faults(const Performance& performance) {
  constexpr float touching = 0.002F;
  const Skeleton& skeleton = performance.skeleton(0);
  const FrameRate rate(50);
  FootFaults faults;
  PerSide<std::array<std::optional<Vector2>, 2>> landed;
  for (std::int64_t frame = 0; frame <= rate.frames_in(performance.program().duration); ++frame) {
    const Pose pose = performance.pose_at(0, rate.time_of(frame));
    const JointFrames frames = frames_of(skeleton, pose);
    for (const Joint joint : all_joints)
      faults.limit_excess = std::max(faults.limit_excess, degrees(limit_excess(joint, pose.body)));
    for (const Side side : both_sides) {
      const std::array joints = {on_side(side, Joint::l_subtalar), on_side(side, Joint::l_metatarsal)};
      const std::array ends = {skeleton.outline.heel, skeleton.outline.toe};
      const bool was_down = landed[side][0] || landed[side][1];
      for (std::size_t end = 0; end < 2; ++end) {
        const Vector3 point = carried_by(skeleton, joints[end], frames[joints[end]],
                                         {skeleton.centre[joints[end]].x(), 0, ends[end]});
        std::optional<Vector2>& first_touch = landed[side][end];
        faults.sink = std::max(faults.sink, -point.y());
        first_touch =
            point.y() < touching ? std::optional(first_touch.value_or(on_floor(point))) : std::nullopt;
        if (first_touch) faults.slide = std::max(faults.slide, (on_floor(point) - *first_touch).norm());
      }
      if (was_down && !landed[side][0] && !landed[side][1]) ++faults.steps;
    }
  }
  return faults;
}

struct Trip {
  std::string name;
  std::string tracks;
  std::optional<Vector2> arrival;
  std::optional<float> heading;
};

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest chooses the name.
void PrintTo(const Trip& trip, std::ostream* out) {
  *out << trip.name;
}  // NOLINT(readability-identifier-naming)

std::string turn_to(float heading) {
  return aimed("FacingAction", {5 * std::sin(radians(heading)), 1.5F, 5 * std::cos(radians(heading))});
}

std::vector<Trip> trips() {
  const std::vector<Vector2> curve = {{1, 2}, {3, 2.5F}, {4, 0}};
  std::vector<Trip> all = {
      {"straight", track(walk({{0, 4}})), Vector2(0, 4), 0},
      {"short", track(walk({{0.1F, 0.25F}})), Vector2(0.1F, 0.25F)},
      {"behind", track(walk({{0, -2}})), Vector2(0, -2), 180},
      {"there_and_back", track(walk({{0, 2}, {0, 0}, {1.5F, 0}})), Vector2(1.5F, 0)},
      {"slow", track(walk(curve, "<Speed>slow</Speed>")), curve.back()},
      {"fast", track(walk(curve, "<Speed>fast</Speed>")), curve.back()},
      {"sit_and_walk", track("<SittingAction/>" + wait("1") + walk({{2, 0}})), Vector2(2, 0), 90},
  };
  for (const std::string_view style : walk_style_names)
    all.push_back({std::string(style), track(walk(curve, tag("Style", style))), curve.back()});
  for (const int angle : {10, 60, 90, 135, 180, 270}) {
    all.push_back({"turn_" + std::to_string(angle), track(turn_to(static_cast<float>(angle))), Vector2(0, 0),
                   static_cast<float>(angle)});
  }
  for (const int tenths : {2, 20, 21, 22, 23, 24, 25}) {
    all.push_back(
        {"taken_over_" + std::to_string(tenths),
         track(walk({{0, 6}})) + track(walk({{-2, 2}}, tag("StartTime", std::to_string(tenths * 100) + "ms") +
                                                           "<Priority>2</Priority>")),
         Vector2(-2, 2)});
  }
  return all;
}

class Stepping : public ::testing::TestWithParam<Trip> {};

TEST_P(Stepping, KeepsItsFeetPlantedAndArrives) {
  const Trip& trip = GetParam();
  for (const std::string& figure : figures) {
    const Program program = Stage().program(aml(figure + body(trip.tracks)));
    for (const bool idle : {false, true}) {
      SCOPED_TRACE(figure + (idle ? " idle" : ""));
      const Performance performance(program, {.idle = idle});
      const FootFaults faults = foot_faults(performance);
      EXPECT_GE(faults.steps, 2);
      EXPECT_LT(faults.slide, 0.01);
      EXPECT_LT(faults.sink, 0.01);
      EXPECT_LT(faults.limit_excess, 0.01);
      EXPECT_LT(largest_turn(performance), 45);
      if (idle) continue;
      const BodyPose last = performance.pose_at(0, program.duration).body;
      EXPECT_LT((Vector2(last[Bap::root_lateral], last[Bap::root_frontal]) - *trip.arrival).norm(), 0.001);
      if (trip.heading)
        EXPECT_NEAR(wrap_angle(last[Bap::root_turn] - radians(*trip.heading)), 0, radians(0.1F));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Trips, Stepping, ::testing::ValuesIn(trips()), ::testing::PrintToStringParamName());

TEST(Walking, PassesThroughItsControlPoints) {
  const std::vector<Vector2> points = {{1, 2}, {3, 2.5F}, {4, 0}};
  const Performance performance = Stage().perform(aml(body(track(walk(points)))));
  for (const Vector2& point : points) {
    float nearest = 1e9F;
    for (Time time{}; time <= performance.program().duration; time += std::chrono::milliseconds(5)) {
      nearest = std::min(nearest, (performance.place_at(0, time).position - point).norm());
    }
    EXPECT_LT(nearest, 0.01);
  }
}

TEST(Walking, SwingsEachArmAgainstItsLegAndRollsFromHeelToToe) {
  const Performance performance = Stage().perform(aml(body(track(walk({{0, 8}})))));
  float against = 0;
  float toes_up = 0;
  float heel_up = 0;
  for (int frame = 50; frame < 125; ++frame) {
    const double seconds = frame / 25.0;
    against += (degrees_at(performance, seconds, Bap::l_hip_flexion) -
                degrees_at(performance, seconds, Bap::r_hip_flexion)) *
               (degrees_at(performance, seconds, Bap::l_shoulder_flexion) -
                degrees_at(performance, seconds, Bap::r_shoulder_flexion));
    const Vector3 along = frame_of(performance.skeleton(0),
                                   performance.pose_at(0, from_seconds(seconds)).body, Joint::l_subtalar)
                              .rotation *
                          Vector3::UnitZ();
    toes_up = std::max(toes_up, degrees(std::asin(along.y())));
    heel_up = std::max(heel_up, -degrees(std::asin(along.y())));
  }
  EXPECT_LT(against / 75, -300);
  EXPECT_GT(toes_up, 12);
  EXPECT_GT(heel_up, 40);
}

TEST(Walking, StylesDifferInSpeed) {
  std::vector<Time> lengths;
  for (const std::string_view style : {"run", "brisk", "normal", "sad"}) {
    lengths.push_back(Stage().program(aml(body(track(walk({{0, 10}}, tag("Style", style)))))).duration);
  }
  EXPECT_TRUE(std::ranges::is_sorted(lengths, std::less_equal()));
  EXPECT_NEAR(to_seconds(lengths[2]), 10 / 1.15 + 1, 0.5);
}

TEST(Sitting, PutsTheHipsOnTheSeatAndComesBack) {
  for (const std::string& figure : figures) {
    const Performance performance =
        Stage().perform(aml(figure + body(track("<SittingAction/>" + wait("3") + "<StandingAction/>"))));
    const Vector3 thigh = joint_at(performance, 3, Joint::l_knee) - joint_at(performance, 3, Joint::l_hip);
    EXPECT_NEAR(degrees(std::asin(thigh.normalized().y())), 0, 12) << "thighs are about level";
    EXPECT_LT(
        (joint_at(performance, 3, Joint::l_ankle) - performance.skeleton(0).centre[Joint::l_ankle]).norm(),
        0.002);
    EXPECT_EQ(performance.pose_at(0, performance.program().duration), Pose());
    EXPECT_LT(largest_turn(performance), 45);
  }
}

}  // namespace
}  // namespace troupe::testing

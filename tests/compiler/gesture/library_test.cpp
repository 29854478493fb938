#include <fmt/core.h>
#include <gmock/gmock.h>

#include "runtime/base/curves.h"
#include "runtime/body/clearance.h"
#include "runtime/body/joint_limits.h"
#include "tests/compiler/gesture/gesture_bench.h"
#include "tests/runtime/motion/bodies.h"
#include "tests/support/limit_excess.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

/// The largest value of a measure while each set of gestures plays.
class Worst {
 public:
  void now_playing(const std::string& playing) { current_ = &cases_[playing]; }

  void see(float value, Joint joint, Time time) {
    if (value > current_->value) *current_ = {value, joint, time};
  }

  void expect_at_most(float most, const std::string& measure) const {
    float largest = 0;
    for (const auto& [playing, worst] : cases_) {
      largest = std::max(largest, worst.value);
      EXPECT_LE(worst.value, most) << fmt::format("{}: {}at {}, {:.2f} s", measure, playing,
                                                  name_of(worst.joint), to_seconds(worst.time));
    }
    ::testing::Test::RecordProperty(measure, fmt::format("{:.2f}", largest));
  }

 private:
  struct Case {
    float value = 0;
    Joint joint = Joint::root;
    Time time{};
  };

  std::map<std::string, Case> cases_;
  Case* current_ = &cases_[""];
};

/// The last posture before that time, and whatever is then under way.
std::string playing_at(const Program& program, Time time) {
  const auto name = [&](const Cue& cue) {
    return program.library.gestures[as_gesture(cue.action)->gesture].name + " ";
  };
  const Cue* posture = nullptr;
  std::string names;
  for (const Cue& cue : program.actors[0].cues) {
    if (cue.start <= time && time < cue.end) names += name(cue);
    if (cue.end <= time && std::holds_alternative<PostureAction>(cue.action)) posture = &cue;
  }
  return posture != nullptr ? name(*posture) + names : names;
}

/// In metres: how deep the skin around a hand's bone, from `joint` back to its parent, is in the body.
float bone_depth(const Skeleton& skeleton, const BodyVolume& body, const JointFrames& frames, Joint joint) {
  const float skin = 0.015F * arm_length(skeleton);
  const Vector3& end = frames[joint].position;
  const Vector3 tip = carried_by(skeleton, joint, frames[joint], tip_of(skeleton, joint));
  const Vector3 middle = (end + frames[parent_of(joint)].position) / 2;
  if (body.way_out(end, 2 * (end - middle).norm() + 2 * skin).isZero()) return 0;
  return std::max(
      {body.way_out(middle, skin).norm(), body.way_out(end, skin).norm(), body.way_out(tip, skin).norm()});
}

void expect_sound_motion(const Performance& performance) {
  const Skeleton& skeleton = performance.skeleton(0);
  const FrameRate rate(25);
  Worst excess;
  Worst depth;
  Worst turn;
  BodyPose before = performance.pose_at(0, Time()).body;
  for (std::int64_t frame = 0; frame <= rate.frames_in(performance.program().duration); ++frame) {
    const Time time = rate.time_of(frame);
    const Pose pose = performance.pose_at(0, time);
    const JointFrames frames = frames_of(skeleton, pose);
    const BodyVolume body(skeleton, pose.body);
    const std::string playing = playing_at(performance.program(), time);
    for (Worst* worst : {&excess, &depth, &turn}) worst->now_playing(playing);
    for (const Joint joint : all_joints) {
      const auto is_as_before = [&](Bap bap) { return pose.body[bap] == before[bap]; };
      if (frame > 0 && std::ranges::all_of(rotations_of(joint), is_as_before)) continue;
      excess.see(degrees(limit_excess(joint, pose.body)), joint, time);
      turn.see(degrees(rotation_of(joint, pose.body).angularDistance(rotation_of(joint, before))), joint,
               time);
    }
    for (const Side side : both_sides) {
      const Vector3& wrist = frames[on_side(side, Joint::l_wrist)].position;
      if (body.way_out(wrist, arm_length(skeleton) / 2).isZero()) continue;
      for (std::size_t i = index_of(Joint::l_thumb1); i <= index_of(Joint::l_pinky3); ++i) {
        const Joint joint = on_side(side, all_joints[i]);
        depth.see(1000 * bone_depth(skeleton, body, frames, joint), joint, time);
      }
    }
    before = pose.body;
  }
  excess.expect_at_most(0.01F, "degrees_past_limit");
  depth.expect_at_most(0, "millimetres_inside");
  turn.expect_at_most(45, "degrees_per_frame");
}

std::string right_or_left(std::size_t turn) {
  return turn % 2 == 0 ? "<Hand>right</Hand>" : "<Hand>left</Hand>";
}

class LibraryOnABody : public ::testing::TestWithParam<TestBody> {
 protected:
  static void expect_sound(std::vector<std::string> tracks) {
    expect_sound_motion(perform({.tracks = std::move(tracks), .figure = GetParam().figure, .idle = true}));
  }

  /// Differs from body to body, so that each tries other pairs.
  static std::size_t shift() {
    return static_cast<std::size_t>(std::ranges::find(test_bodies, GetParam().name, &TestBody::name) -
                                    test_bodies.begin());
  }
};

TEST_P(LibraryOnABody, EveryGestureIsSoundWithEitherHand) {
  std::string track;
  for (const std::string& name : library_gestures())
    track += gesture_xml(name, right_or_left(0)) + gesture_xml(name, right_or_left(1));
  expect_sound({track});
}

TEST_P(LibraryOnABody, EveryPostureReplacesEveryOther) {
  const std::vector<std::string> postures = library_gestures("posture");
  std::string track;
  for (std::size_t i = 0; i < postures.size(); ++i) {
    const std::string first = posture_xml(postures[i], right_or_left(i + shift()));
    for (std::size_t j = i + 1; j < postures.size(); ++j)
      track += first + posture_xml(postures[j], right_or_left(j));
    track += first;
  }
  expect_sound({track});
}

TEST_P(LibraryOnABody, EveryGesturePlaysOverAPosture) {
  constexpr std::array postures = {"arms_crossed", "hands_behind_back", "hands_on_hips"};
  std::size_t turn = shift();
  std::string track;
  for (const std::string& name : library_gestures()) {
    track += posture_xml(postures[turn % postures.size()]) + gesture_xml(name, right_or_left(turn));
    ++turn;
  }
  expect_sound({track});
}

TEST_P(LibraryOnABody, EveryGestureOverlapsOthers) {
  std::size_t turn = shift();
  std::string forward;
  std::string backward;
  for (const std::string& name : library_gestures()) {
    forward += gesture_xml(name, right_or_left(shift()));
    backward.insert(
        0, gesture_xml(name, right_or_left(shift()) + (turn++ % 3 == 0 ? "<Priority>2</Priority>" : "")));
  }
  expect_sound({forward, backward});
}

INSTANTIATE_TEST_SUITE_P(Gestures, LibraryOnABody, ::testing::ValuesIn(test_bodies),
                         ::testing::PrintToStringParamName());

TEST(GestureLibrary, NoJointFlipsOnAStoutRobot) {
  const Path robot = corpus_folder() / "avatars/robot_expressive.glb";
  if (!std::filesystem::exists(robot)) GTEST_SKIP() << "no corpus";
  std::string track;
  for (const std::string& name : library_gestures()) track += gesture_xml(name);
  for (const std::string& name : library_gestures("posture"))
    track += posture_xml(name) + "<ResettingAction/>";
  const std::string figure = fmt::format(R"(<Figure avatar="{}"/>)", robot.string());
  EXPECT_LE(largest_turn(perform({.tracks = {track}, .figure = figure, .idle = true})), 45);
}

TEST(GestureLibrary, HasTheActionsOfTheThesis) {
  EXPECT_THAT(library_gestures("posture"), ::testing::IsSupersetOf({"neutral", "attentive", "determined",
                                                                    "relaxed", "insecure", "puzzled"}));
  EXPECT_THAT(library_gestures(),
              ::testing::IsSupersetOf({"yes", "no", "nod", "wink", "smile", "incomprehension", "rejection",
                                       "welcoming", "anger", "joy", "bow", "salute", "mockery", "alert",
                                       "insult", "good", "bad"}));
  EXPECT_GE(library_gestures().size(), 66U);
}

TEST(GestureLibrary, TheLeftHandMirrorsTheRight) {
  std::string right_track;
  std::string left_track;
  for (const std::string& name : library_gestures()) {
    right_track += gesture_xml(name, "<Hand>right</Hand>");
    left_track += gesture_xml(name, "<Hand>left</Hand>");
  }
  const Performance right = perform({.tracks = {right_track}});
  const Performance left = perform({.tracks = {left_track}});
  for (const Cue& cue : right.program().actors[0].cues) {
    const Gesture& gesture = right.program().library.gestures[as_gesture(cue.action)->gesture];
    EXPECT_NE(gesture.category, "other") << gesture.name;
    EXPECT_NE(gesture.meaning, "") << gesture.name;
    const JointFrames one = frames_of(right.skeleton(0), right.pose_at(0, time_of(cue, Point::stroke)));
    const JointFrames other = frames_of(left.skeleton(0), left.pose_at(0, time_of(cue, Point::stroke)));
    for (const Joint joint : {Joint::l_elbow, Joint::l_index3, Joint::l_thumb3, Joint::l_eyeball_joint}) {
      for (const Side side : both_sides) {
        const Vector3 mirrored =
            other[on_side(side == Side::left ? Side::right : Side::left, joint)].position.cwiseProduct(
                Vector3(-1, 1, 1));
        EXPECT_LT((one[on_side(side, joint)].position - mirrored).norm(), 0.002F) << gesture.name;
      }
    }
  }
}

}  // namespace
}  // namespace troupe::testing

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "runtime/body/clearance.h"
#include "runtime/motion/landmarks.h"
#include "tests/compiler/gesture/gesture_bench.h"

namespace troupe::testing {
namespace {

/// A body that holds one key, with `hand` as the attributes of its right hand.
class HeldHand {
 public:
  HeldHand(const TestBody& body, std::string_view hand) {
    const std::string text = fmt::format(
        R"(<Gesture><Stroke hold="1"><Key duration="1"><Hand {}/><Head turn="8"/></Key></Stroke></Gesture>)",
        hand);
    const Performance performance =
        perform({.tracks = {gesture_xml("own")}, .figure = body.figure, .own_gesture = text});
    skeleton_ = performance.skeleton(0);
    frames_ = frames_of(skeleton_, performance.pose_at(0, from_seconds(1.5)));
  }

  Vector3 tip(Joint joint) const {
    return carried_by(skeleton_, joint, frames_[joint], tip_of(skeleton_, joint));
  }

  Vector3 landmark(Landmark at, const Vector3& centimetres) const {
    const BodyPlace place = place_of(skeleton_, Side::right, at);
    return carried_by(skeleton_, place.carrier, frames_[place.carrier],
                      place.point + place.scale * centimetres);
  }

  Vector3 palm_direction() const { return frames_[Joint::r_wrist].rotation * Vector3::UnitX(); }

  /// The least distance between the bones of the thumb's last two joints and a finger's, in finger widths.
  float thumb_gap(Joint last_of_finger) const {
    const auto along = [&](Joint last, int step) -> Vector3 {
      const Vector3& middle = frames_[last].position;
      const Vector3 end = step > 0 ? tip(last) : frames_[parent_of(last)].position;
      return middle + (end - middle) * static_cast<float>(std::abs(step)) / 8;
    };
    float least = 1;
    for (int i = -8; i <= 8; ++i) {
      for (int j = -8; j <= 8; ++j)
        least = std::min(least, (along(Joint::r_thumb3, i) - along(last_of_finger, j)).norm());
    }
    return least / (skeleton_.centre[Joint::r_index1].z() - skeleton_.centre[Joint::r_middle1].z());
  }

 private:
  Skeleton skeleton_;
  JointFrames frames_;
};

class HandOnABody : public ::testing::TestWithParam<TestBody> {};

TEST_P(HandOnABody, AFingertipReachesItsLandmark) {
  for (const Landmark at : {Landmark::chest, Landmark::belly, Landmark::chin, Landmark::mouth, Landmark::nose,
                            Landmark::eye, Landmark::forehead}) {
    const HeldHand hand(
        GetParam(), fmt::format(R"(at="{}" part="index" shape="point" forward="2" palm="back" fingers="{}")",
                                landmark_names[at], at < Landmark::chin ? "in back" : "up up in"));
    EXPECT_LT((hand.tip(Joint::r_index3) - hand.landmark(at, {0, 0, 2})).norm(), 0.02F) << landmark_names[at];
  }
}

TEST_P(HandOnABody, OffsetsAndDirectionsAreInBodyTerms) {
  const HeldHand hand(
      GetParam(), R"(at="shoulder" part="wrist" out="10" up="5" forward="30" palm="forward" fingers="up")");
  EXPECT_LT((hand.tip(Joint::r_wrist) - hand.landmark(Landmark::shoulder, {-10, 5, 30})).norm(), 0.005F);
  EXPECT_GT(hand.palm_direction().z(), 0.98F);
}

TEST_P(HandOnABody, AHandAskedIntoTheChestStopsAtItsSurface) {
  const HeldHand hand(GetParam(), R"(at="chest" forward="-5" palm="back" fingers="in" shape="flat")");
  const float ahead = hand.tip(Joint::r_middle1).z() - hand.landmark(Landmark::chest, Vector3::Zero()).z();
  EXPECT_GT(ahead, 0);
  EXPECT_LT(ahead, 0.03F);
}

TEST_P(HandOnABody, TheThumbMeetsTheFingersWithoutCrossingThem) {
  for (const std::string_view shape : {"fist", "point", "ring", "pinch", "purse", "two"}) {
    const HeldHand hand(GetParam(), fmt::format(R"(at="chest" forward="25" shape="{}")", shape));
    const float gap = std::min(
        {hand.thumb_gap(Joint::r_index3), hand.thumb_gap(Joint::r_middle3), hand.thumb_gap(Joint::r_ring3)});
    EXPECT_GT(gap, 0.35F) << shape;
    EXPECT_LT(gap, 1.1F) << shape;
  }
}

INSTANTIATE_TEST_SUITE_P(Gestures, HandOnABody, ::testing::ValuesIn(test_bodies),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace troupe::testing

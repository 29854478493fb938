#include <gmock/gmock.h>

#include "player/export/glb_export.h"
#include "runtime/figure/figure.h"
#include "tests/staging/glb_file.h"
#include "tests/staging/staging.h"

namespace troupe::testing {
namespace {

GlbFile exported_take(const Performance& performance, double per_second, const RenderRequest& request = {},
                      std::int64_t first_frame = 0) {
  const FrameRate rate(per_second);
  const Take take{performance, request, rate, first_frame,
                  rate.frames_in(performance.program().duration) - first_frame};
  return GlbFile(bytes_written([&](OutputFile& file) { return write_glb(take, file); }));
}

TEST(GlbMotion, KeepsTheLastOfFourPosesAtOneFrameASecond) {
  const auto raised = [](std::int64_t frame) {
    Pose pose;
    pose.body[Bap::r_shoulder_flexion] = radians(30) * static_cast<float>(frame);
    return ClipFrame{pose};
  };
  const GlbFile file(bytes_written([&](OutputFile& out) {
    return write_glb_motion({.rate = FrameRate(1), .count = 4, .at = raised}, {}, out);
  }));
  EXPECT_THAT(file.keys(file.node("r_shoulder"), "rotation").times, ::testing::ElementsAre(0, 1, 2, 3));
  // A quarter turn forward takes what hung below the shoulder to the front of it.
  const Vector3 hanging = file.position("r_wrist", 0) - file.position("r_shoulder", 0);
  const Vector3 last = file.position("r_wrist", 3) - file.position("r_shoulder", 3);
  EXPECT_LT(hanging.y(), -0.4F);
  EXPECT_LT((last - Vector3(hanging.x(), hanging.z(), -hanging.y())).norm(), 1e-4F);
}

TEST(GlbTake, HoldsAWholeTurnThatNeverReverses) {
  std::vector<std::vector<double>> frames;
  for (int frame = 0; frame <= 50; ++frame) frames.push_back({std::clamp(frame - 10, 0, 30) * 12.0});
  const Performance performance = Stage()
                                      .with("turn.bap", bap_text({Bap::root_turn}, frames))
                                      .perform(aml(body(track(clip("turn.bap")))));
  const GlbFile file = exported_take(performance, 25);
  const std::vector<float> turns = file.keys(file.node("HumanoidRoot"), "rotation").values;
  ASSERT_EQ(turns.size(), 4 * 51);
  for (std::size_t frame = 0; frame <= 50; ++frame) {
    const float half = radians(static_cast<float>(frames[frame][0])) / 2;
    EXPECT_NEAR(turns[4 * frame + 1], std::sin(half), 1e-3) << frame;
    EXPECT_NEAR(turns[4 * frame + 3], std::cos(half), 1e-3) << frame;
  }
}

TEST(GlbTake, ShowsTheFigureAsTheRendererDoesFromItsOwnFirstFrame) {
  const Performance performance =
      Stage().perform(aml(tag("FA", tag("TTS", tag("Text", "one two three four"))) +
                          body(track(walk({{1, 1}})) + track(tag("GestureAction", tag("Name", "wave"))))),
                      {});
  const GlbFile file = exported_take(performance, 5, {}, 2);
  const Figure figure({}, Detail::close);
  for (const float seconds : {0.0F, 0.6F, 1.2F}) {
    PosedBody drawn;
    figure.pose(performance.pose_at(0, from_seconds(0.4 + seconds)), drawn);
    for (const auto& [part, name, limit] : {std::tuple(Part::face, "actor_face", 0.001F),
                                            {Part::hands, "actor_hands", 0.01F},
                                            {Part::shoes, "actor_shoes", 0.01F}}) {
      const std::vector<Vector3> shown = file.posed(file.node(name), seconds);
      ASSERT_EQ(shown.size(), drawn.surfaces[index_of(part)].size());
      for (std::size_t i = 0; i < shown.size(); ++i)
        ASSERT_LT((shown[i] - drawn.surfaces[index_of(part)][i].position).norm(), limit)
            << name << " at " << seconds;
    }
  }
  EXPECT_THAT(
      file.mesh_of("actor_face")["extras"]["targetNames"].get<std::vector<std::string>>(),
      ::testing::AllOf(::testing::Contains("open_jaw"), ::testing::Not(::testing::Contains("raise_l_ear"))));
}

TEST(GlbTake, HasTheStoolAndACameraThatFollowsTheFace) {
  const Performance performance =
      Stage().perform(aml(body(track(walk({{0, 2}}) + "<SittingAction/>" + wait("2")))));
  const GlbFile file = exported_take(performance, 2, {.shot = ShotKind::close});
  const float last = file.keys(file.node("camera"), "translation").times.back();
  for (const float seconds : {0.0F, last}) {
    const Vector3 seen =
        file.world(file.node("camera"), seconds).inverse() * file.position("l_eyeball_joint", seconds);
    EXPECT_LT(seen.head<2>().norm(), 0.1F);
    EXPECT_LT(seen.z(), -1);
  }
  const std::size_t corners = file.mesh_of("stool")["primitives"][0]["attributes"]["POSITION"];
  const std::vector<float> lowest = file.json["accessors"][corners]["min"],
                           highest = file.json["accessors"][corners]["max"];
  const Vector3 seat((lowest[0] + highest[0]) / 2, highest[1], (lowest[2] + highest[2]) / 2);
  EXPECT_EQ(lowest[1], 0);
  EXPECT_LT((file.position("HumanoidRoot", last) - seat).norm(), 0.2F);
}

}  // namespace
}  // namespace troupe::testing

#include "runtime/body/clip.h"
#include "tests/staging/staging.h"

namespace troupe::testing {
namespace {

/// Performs tracks in which `a.bap` is two seconds of walking 1 m ahead, 10 cm low, changed by `edit`.
template <class Edit>
Performance with_edited_clip(const std::string& tracks, Edit edit) {
  Stage stage;
  stage.with("a.bap", bap_text({Bap::l_elbow_flexion, Bap::root_vertical, Bap::root_frontal},
                               {{10, -0.1, 0}, {10, -0.1, 1}}, 1));
  Program program = stage.program(aml(body(tracks)));
  ClipAsset& asset = program.library.clips[std::get<ClipAction>(program.actors[0].cues[0].action).clip];
  Clip edited = *asset.clip;
  edit(edited, skeleton_of(program.actors[0], program.library));
  asset.clip = std::make_shared<const Clip>(edited);
  return Performance(std::move(program), {.idle = false});
}

TEST(ClipPlaying, TranslationIsScaledToTheActorsLegs) {
  const Performance performance = with_edited_clip(
      track(clip("a.bap")),
      [](Clip& edited, const Skeleton& skeleton) { edited.leg_length = 2 * leg_length(skeleton); });
  const BodyPose pose = performance.pose_at(0, from_seconds(1)).body;
  EXPECT_NEAR(pose[Bap::root_frontal], 0.5, 1e-5);
  EXPECT_NEAR(pose[Bap::root_vertical], -0.05, 1e-5);
  EXPECT_NEAR(degrees(pose[Bap::l_elbow_flexion]), 10, 1e-3);
}

TEST(ClipPlaying, AClipsFaceIsPlayedHeldAndResetWithItsBody) {
  const auto jaw_at = [](const std::string& actions, double seconds) {
    const Performance performance = with_edited_clip(track(actions), [](Clip& edited, const Skeleton&) {
      edited.face.resize(2);
      edited.face[1][Fap::open_jaw] = 400;
      edited.face_mask.set(index_of(Fap::open_jaw));
    });
    return performance.pose_at(0, from_seconds(seconds)).face[Fap::open_jaw];
  };
  EXPECT_FLOAT_EQ(jaw_at(clip("a.bap"), 0.5), 200);
  EXPECT_FLOAT_EQ(jaw_at(clip("a.bap", "<Speed>2</Speed><Intensity>0.5</Intensity>"), 0.25), 100);
  EXPECT_FLOAT_EQ(jaw_at(clip("a.bap") + wait("2"), 2), 400);
  EXPECT_FLOAT_EQ(jaw_at(clip("a.bap") + wait("2"), 3), 400);
  EXPECT_FLOAT_EQ(jaw_at(clip("a.bap", "", "hold=\"false\"") + wait("2"), 3), 0);
  EXPECT_FLOAT_EQ(jaw_at(clip("a.bap") + "<ResettingAction/>" + wait("2"), 3), 0);
  EXPECT_FLOAT_EQ(jaw_at(clip("a.bap") + clip("a.bap"), 2.5), 200);
  EXPECT_FLOAT_EQ(jaw_at("<Mask>left_arm</Mask>" + clip("a.bap"), 1), 0);
}

}  // namespace
}  // namespace troupe::testing

#include <sstream>

#include "runtime/formats/bap_file.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

class Corpus : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(corpus_folder())) GTEST_SKIP() << "no corpus at " << corpus_folder();
  }

  /// Each frame of a body clip on the H-Anim skeleton.
  static std::vector<JointFrames> frames_in(const std::string& name) {
    std::vector<JointFrames> frames;
    const Result<ClipReading> reading = read_bap(read_file(corpus_folder() / "bap" / name), std::nullopt);
    for (const BodyPose& pose : reading->clip.body) frames.push_back(frames_of(hanim_skeleton(), {pose}));
    return frames;
  }
};

TEST_F(Corpus, EveryListedFrameIsPlayed) {
  std::istringstream truth(read_file(corpus_folder() / "TRUTH.tsv"));
  int files = 0;
  for (std::string line; std::getline(truth, line);) {
    std::vector<std::string> fields;
    std::istringstream cells(line);
    for (std::string cell; std::getline(cells, cell, '\t');) fields.push_back(cell);
    if (fields[1] != "bap" && fields[1] != "fap") continue;
    SCOPED_TRACE(fields[0]);
    const Program program = Stage().compile_file(corpus_folder() / fields[0]).program.value();
    const Clip& clip = *program.library.clips.begin()->clip;
    ASSERT_EQ(program.rate.frames_in(program.duration), std::stoi(fields[5]));
    const Performance performance(program, {.idle = false});
    for (std::size_t frame = 0; frame < clip.times.size(); ++frame) {
      const Pose pose = performance.pose_at(0, program.rate.time_of(static_cast<std::int64_t>(frame)));
      const auto joints = index_of(Bap::root_lateral);
      EXPECT_TRUE(clip.face.empty()
                      ? std::equal(pose.body.begin(), pose.body.begin() + joints, clip.body[frame].begin())
                      : pose.face == clip.face[frame])
          << frame;
    }
    ++files;
  }
  EXPECT_EQ(files, 17);
}

TEST_F(Corpus, BothEpflUnitsBringTheHandsTogetherBeforeTheChest) {
  std::vector<Vector3> meeting_places;
  for (const char* name : {"epfl_applause.bap", "epfl_clap.bap"}) {
    const auto gap = [](const JointFrames& frames) {
      return (frames[Joint::l_middle1].position - frames[Joint::r_middle1].position).norm();
    };
    const JointFrames nearest = std::ranges::min(frames_in(name), {}, gap);
    const Vector3 middle = (nearest[Joint::l_middle1].position + nearest[Joint::r_middle1].position) / 2;
    EXPECT_NEAR(gap(nearest), 0.14, 0.01) << name;
    EXPECT_NEAR(middle.y(), 1.33, 0.15) << name;
    EXPECT_GT(middle.z(), 0.2) << name;
    RecordProperty(name, std::to_string(gap(nearest)));
    meeting_places.push_back(frames_in(name).back()[Joint::l_middle1].position);
  }
  EXPECT_LT((meeting_places[0] - meeting_places[1]).norm(), 0.03);
}

TEST_F(Corpus, GreetingsRaiseTheRightHandAndSittingLevelsTheThighs) {
  for (const char* name : {"greta_java_salutation_1.bap", "vreng_hi_186.bap"}) {
    const auto height = [](const JointFrames& frames) { return frames[Joint::r_middle1].position.y(); };
    EXPECT_GT(height(std::ranges::max(frames_in(name), {}, height)), 1.4) << name;
  }
  const JointFrames seated = frames_in("vreng_sit.bap").back();
  EXPECT_GT((seated[Joint::l_knee].position - seated[Joint::l_hip].position).z(), 0.4);
  EXPECT_NEAR(seated[Joint::l_ankle].position.y(), 0.0656, 0.001);
}

}  // namespace
}  // namespace troupe::testing

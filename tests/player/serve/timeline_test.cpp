#include "tests/player/serve/script_dice.h"

namespace troupe::testing {
namespace {

TEST(LiveTimeline, SavedRunGivesExactlyThePosesThatWereShown) {
  const char* wanted = std::getenv("TROUPE_RUNS");
  for (unsigned seed = 1; seed <= (wanted != nullptr ? std::stoul(wanted) : 8); ++seed) {
    LiveStage live;
    ScriptDice dice(seed, live.folder);
    int accepted = 0;
    for (int turn = 0; turn < 60; ++turn) {
      const auto actor = static_cast<std::uint32_t>(dice.below(2));
      const std::string script = dice.script(actor);
      accepted += live.send(actor, script, static_cast<Joining>(dice.below(3))).empty() ? 1 : 0;
      if (dice.below(6) == 0) {
        const std::uint64_t latest = live.stage.now().revision->timeline.scripts();
        live.stage.stop(std::array{Id<Actor>{0}, Id<Actor>{1}}, std::set{latest - dice.below(3)});
      }
      live.play(static_cast<int>(dice.below(dice.below(2) == 0 ? 12 : 80)));
    }
    live.play(50);
    EXPECT_GT(accepted, 30) << "seed " << seed;
    const std::string difference = first_difference(live);
    EXPECT_TRUE(difference.empty()) << "seed " << seed << ": " << difference;
  }
}

TEST(LiveTimeline, HoldsNoMoreCuesAsTheRunGrows) {
  LiveStage live;
  ScriptDice dice(99, live.folder);
  std::size_t most = 0;
  for (int second = 0; second < 400; ++second) {
    const auto actor = static_cast<std::uint32_t>(second % 2);
    live.send(actor, dice.script(actor), second % 3 == 0 ? Joining::merge : Joining::replace);
    for (int frame = 0; frame < 25; ++frame) live.stage.show_next_frame();
    most = std::max(most, live.cues_held());
  }
  EXPECT_LT(most, 60);
  EXPECT_GT(live.replay().program().actors[0].cues.size(), 200);
}

TEST(LiveTimeline, AWalkThatIsReplacedKeepsAFootPlanted) {
  for (int frames = 20; frames < 48; frames += 3) {
    LiveStage live;
    ASSERT_EQ(live.send(0, moves(walk({{0, 6}})), Joining::append), "");
    live.play(frames);
    ASSERT_EQ(live.send(0, moves(walk({{-2, 0}})), Joining::replace), "");
    live.play(200);
    const Performance replay = live.replay();
    const Skeleton& skeleton = replay.skeleton(0);
    const std::vector<Pose>& poses = live.shown[0];
    const auto moved = [&](std::size_t frame, Joint joint, const Vector3& point) {
      const auto at = [&](const Pose& pose) {
        return carried_by(skeleton, joint, frame_of(skeleton, pose.body, joint), point);
      };
      return (at(poses[frame]) - at(poses[frame - 1])).norm();
    };
    for (std::size_t frame = 1; frame < poses.size(); ++frame) {
      // A planted foot rolls about its heel or its ball.
      float stillest = 1;
      for (const Side side : both_sides) {
        const Joint ankle = on_side(side, Joint::l_ankle);
        const Joint ball = on_side(side, Joint::l_metatarsal);
        stillest = std::min({stillest, moved(frame, ball, skeleton.centre[ball]),
                             moved(frame, ankle, {skeleton.centre[ankle].x(), 0, skeleton.outline.heel})});
      }
      ASSERT_LT(stillest, 0.003F) << "frame " << frame << " of a walk replaced at " << frames;
      // A walker's head goes about 5 cm in a frame.
      ASSERT_LT(moved(frame, Joint::skullbase, skeleton.centre[Joint::skullbase]), 0.07F)
          << "frame " << frame;
    }
    EXPECT_LT((replay.place_at(0, from_seconds(9)).position - Vector2(-2, 0)).norm(), 0.01F);
  }
}

TEST(LiveTimeline, ASentenceThatIsStoppedClosesTheMouth) {
  LiveStage live;
  ASSERT_EQ(live.send(0, aml("<FA><TTS><Text>one two three four</Text></TTS></FA>"), Joining::append), "");
  live.play(20);
  live.stage.stop(std::array{Id<Actor>{0}});
  live.play(40);
  const auto jaw = [&](std::size_t frame) { return live.shown[0][frame].face[Fap::open_jaw]; };
  EXPECT_GT(jaw(19), 100);
  EXPECT_GT(jaw(20), jaw(19) / 2);
  for (std::size_t frame = 24; frame < 60; ++frame) EXPECT_EQ(jaw(frame), 0) << frame;
}

TEST(LiveTimeline, APostureOutlastsAReplacementAndFolding) {
  LiveStage live;
  ASSERT_EQ(live.send(1, moves(tag("PostureAction", tag("Name", "arms_crossed"))), Joining::append), "");
  for (int turn = 0; turn < 5; ++turn) {
    live.play(100);
    ASSERT_EQ(live.send(1, makes("nod"), Joining::replace), "");
  }
  live.play(100);
  EXPECT_GT(std::abs(live.shown[1].back().body[Bap::l_elbow_flexion]), radians(80));
  EXPECT_LE(live.cues_held(), 3);
}

TEST(LiveTimeline, AWalkerStopsShortOfSomeoneWhoWasToMakeWay) {
  LiveStage live;
  ASSERT_EQ(live.send(0, moves(tag("WalkingAction", tag("StartTime", "0.5") + tag("Target", "-3 0 0"))),
                      Joining::append),
            "");
  ASSERT_EQ(live.send(1, moves(tag("WalkingAction", tag("StartTime", "2") + tag("Target", "0 0 0"))),
                      Joining::append),
            "");
  live.play(5);
  live.stage.stop(std::array{Id<Actor>{0}});
  live.play(200);
  EXPECT_EQ(first_difference(live), "");
  const float apart = live.replay().place_at(1, from_seconds(8)).position.norm();
  EXPECT_GT(apart, 0.45F);
  EXPECT_LT(apart, 1.3F);
}

TEST(LiveTimeline, MergingRefusesWhatCannotBlend) {
  LiveStage live;
  const std::string speech = aml("<FA><TTS><Text>one two three four</Text></TTS></FA>");
  ASSERT_EQ(live.send(0, speech, Joining::merge), "");
  ASSERT_EQ(live.send(0, moves(walk({{0, 4}})), Joining::merge), "");
  live.play(10);
  EXPECT_EQ(live.send(0, speech, Joining::merge), "overlapping-speech");
  EXPECT_EQ(live.send(0, moves(walk({{-3, 0}})), Joining::merge), "travel-conflict");
  EXPECT_EQ(live.send(0, makes("wave"), Joining::merge), "");
  ASSERT_EQ(live.send(0, moves(walk({{-3, 0}})), Joining::append), "");
  EXPECT_EQ(live.send(0, moves(walk({{-1, 1}}, tag("Priority", "2"))), Joining::merge), "travel-conflict");
  EXPECT_EQ(live.send(0, speech, Joining::replace), "");
}

TEST(LiveTimeline, ARefusedReplacementCutsNothing) {
  LiveStage live;
  ASSERT_EQ(live.send(0, moves(walk({{0, 3}})), Joining::append), "");
  live.play(25);
  EXPECT_EQ(live.send(0, makes("wavve"), Joining::replace), "unknown-gesture");
  EXPECT_EQ(live.send(0, moves(wait("2h")), Joining::replace), "limit-exceeded");
  EXPECT_LT((live.replay().place_at(0, from_seconds(20)).position - Vector2(0, 3)).norm(), 0.01F);
}

TEST(LiveWalks, TwoWhoAreSentToOneSpotEndSideBySide) {
  for (const std::string& way : {walk({{0, 4}}), tag("WalkingAction", tag("Target", "0 0 4"))}) {
    LiveStage live;
    ASSERT_EQ(live.send(0, moves(way), Joining::append), "");
    ASSERT_EQ(live.send(1, moves(way), Joining::append), "");
    live.play(250);
    const Performance run = live.replay();
    const auto apart = [&](double seconds) {
      return (run.place_at(0, from_seconds(seconds)).position -
              run.place_at(1, from_seconds(seconds)).position)
          .norm();
    };
    for (int frame = 0; frame < 250; ++frame) ASSERT_GT(apart(frame / 25.0), 0.35F) << way;
    EXPECT_NEAR(apart(10), 0.7F, 0.01F) << way;
  }
}

}  // namespace
}  // namespace troupe::testing

#include "runtime/formats/program_file.h"
#include "tests/runtime/stage/talks.h"

namespace troupe::testing {
namespace {

constexpr Time frame_time = std::chrono::milliseconds(40);

Vector3 eye_line(const Performance& performance, std::size_t actor, Time time) {
  const Pose pose = performance.pose_at(actor, time);
  const Rotation head = frames_of(performance.skeleton(actor), pose)[Joint::skullbase].rotation;
  return head * eye_rotation(pose.face, Side::left) * Vector3::UnitZ();
}

/// Whether the line of the left eye, in the final pose, passes within 10° of the other's.
bool sees(const Performance& performance, std::size_t actor, std::size_t other, Time time) {
  const auto eye = [&](std::size_t who) {
    return frame_of(performance.skeleton(who), performance.pose_at(who, time).body, Joint::l_eyeball_joint)
        .position;
  };
  return eye_line(performance, actor, time).dot((eye(other) - eye(actor)).normalized()) >
         std::cos(radians(10));
}

/// How much of `speaker`'s speech `actor` spends looking at `other`, over several seeds.
double share_seen(const std::string& scene, std::size_t speaker, std::size_t actor, std::size_t other) {
  double frames = 0;
  double seen = 0;
  const Program source = Stage().program(scene);
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    Program program = source;
    program.seed = seed;
    direct(program);
    const Performance performance(std::move(program));
    for (const Cue& speech : speeches_of(source, speaker)) {
      for (Time time = speech.start; time < speech.end; time += frame_time, ++frames)
        seen += sees(performance, actor, other, time) ? 1 : 0;
    }
  }
  return seen / frames;
}

TEST(Looking, ListenersLookThreeQuartersOfTheTimeAndSpeakersUnderHalf) {
  for (const std::size_t speaker : {0U, 1U}) {
    const double listening = share_seen(two_talk(), speaker, 1 - speaker, speaker);
    const double speaking = share_seen(two_talk(), speaker, speaker, 1 - speaker);
    fmt::print("listening {:.3f}, speaking {:.3f}\n", listening, speaking);
    EXPECT_NEAR(listening, 0.75, 0.05);
    EXPECT_NEAR(speaking, 0.41, 0.05);
  }
}

TEST(Looking, GazeSetsTheShareInBothRoles) {
  for (const double share : {0.0, 0.2, 0.8, 1.0}) {
    const std::string scene = two_talk(long_talk, fmt::format("gaze=\"{}\"", share));
    for (const std::size_t speaker : {0U, 1U}) {
      const double seen = share_seen(scene, speaker, 0, 1);
      fmt::print("gaze {}: {:.3f}\n", share, seen);
      EXPECT_NEAR(seen, share, 0.06);
    }
  }
}

TEST(Looking, ChangingGazeChangesNothingElse) {
  const auto without_her_gaze = [](const char* setting) {
    Program program = directed(two_talk(long_talk, setting), 3);
    EXPECT_GT(
        std::erase_if(program.actors[0].cues, [](const Cue& cue) { return cue.reason.director == "gaze"; }),
        0U);
    program.actors[0].manner.gaze.reset();
    return write_program(program, ".");
  };
  EXPECT_EQ(without_her_gaze("gaze=\"0.1\""), without_her_gaze(""));
  EXPECT_EQ(without_her_gaze("gaze=\"0.9\""), without_her_gaze(""));
}

TEST(Looking, ATurnBeginsWithALookAwayAndEndsOnTheAddressee) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const Performance performance(directed(two_talk(), seed));
    const Cue speech = speeches_of(performance.program(), 0)[1];
    EXPECT_FALSE(sees(performance, 0, 1, speech.start + from_seconds(0.4)));
    EXPECT_TRUE(sees(performance, 0, 1, speech.end));
  }
}

TEST(Looking, SeveralAddresseesShareTheLooks) {
  const std::string scene = two_talk(R"(<Actor id="cleo" x="0" z="1" heading="180"/><Dialogue><Line by="ana">
    Bread needs flour and water and salt and time, and the oven must be very hot before the first loaf goes
    in, or else the crust stays pale and soft and sad.</Line></Dialogue>)");
  EXPECT_GT(share_seen(scene, 0, 0, 1), 0.12);
  EXPECT_GT(share_seen(scene, 0, 0, 2), 0.12);
}

TEST(Looking, TheHeadStaysTurnedFromOneLookToTheNext) {
  const Performance performance(directed(two_talk(long_talk, R"(auto="gaze")")), {.idle = false});
  for (Time time{}; time < performance.program().duration; time += frame_time) {
    const Vector3 ahead =
        frame_of(performance.skeleton(0), performance.pose_at(0, time).body, Joint::skullbase).rotation *
        Vector3::UnitZ();
    // Ben is at 90° and her body faces 50°.
    ASSERT_GT(degrees(heading_of(on_floor(ahead))), 70) << to_seconds(time);
  }
}

TEST(Looking, SomeoneAloneAddressesTheCamera) {
  const Program program = directed(R"(<Scene><Actor id="ana"/><Dialogue><Line by="ana">
    Hello, and welcome. Today you will see a big oven.</Line></Dialogue></Scene>)");
  EXPECT_FALSE(cues_by(program, 0, "hands").empty());
  ASSERT_FALSE(cues_by(program, 0, "gaze").empty());
  for (const Cue& cue : cues_by(program, 0, "gaze"))
    EXPECT_FALSE(std::get<GazeAction>(cue.action).target.point);
}

TEST(Looking, AnAuthoredLookWinsEvenAtTheLowestPriority) {
  const std::string look = aimed("GazeAction", {-0.6F, 1.55F, 50},
                                 "<StartTime>3</StartTime><Duration>6</Duration><Priority>0</Priority>");
  const Performance performance(directed(two_talk(script_of("ana", look) + std::string(long_talk))));
  for (int tenths = 38; tenths < 94; tenths += 2)
    EXPECT_GT(eye_line(performance, 0, from_seconds(tenths / 10.0)).z(), std::cos(radians(2))) << tenths;
}

TEST(Looking, AnAuthoredPostureLeavesTheHeadFreeToTurn) {
  const std::string posture = script_of("ben", "<PostureAction><Name>arms_crossed</Name></PostureAction>");
  EXPECT_NEAR(share_seen(two_talk(posture + std::string(long_talk)), 0, 1, 0), 0.75, 0.06);
}

}  // namespace
}  // namespace troupe::testing

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "player/export/framing.h"
#include "runtime/formats/program_file.h"
#include "runtime/program/scenery.h"
#include "runtime/stage/directors.h"
#include "tests/staging/staging.h"

namespace troupe::testing {
namespace {

constexpr std::array<ImageSize, 3> picture_shapes = {{{1280, 720}, {1080, 1920}, {800, 800}}};

// Each word takes half a second.
constexpr std::string_view facing_pair = R"(
  <Actor id="ana" x="-0.6" z="0" heading="80"/><Actor id="ben" gender="male" x="0.6" z="0" heading="-80"/>)";
constexpr std::string_view pair_in_depth = R"(
  <Actor id="ana" age="child" x="0" z="0.6" heading="180"/><Actor id="ben" height="1.95" x="0" z="-0.6"/>)";
constexpr std::string_view three_in_a_ring = R"(
  <Actor id="ana" x="-0.7" z="0.3" heading="100"/><Actor id="ben" x="0" z="-0.6"/>
  <Actor id="cleo" x="0.7" z="0.3" heading="-100"/>)";
constexpr std::string_view six_lines = R"(<Dialogue>
  <Line id="l1" by="ana" to="ben">one two three four five</Line>
  <Line id="l2" by="ben" to="ana">one two three four five</Line>
  <Line id="l3" by="ana" to="ben">one two three four five</Line>
  <Line id="l4" by="ben" to="ana">one two three four five</Line>
  <Line id="l5" by="ana" to="ben">one two three four five</Line>
  <Line id="l6" by="ben" to="ana">one two three four five</Line></Dialogue>)";

std::string scene_of(std::string_view cast, std::string_view more, std::string_view lines = six_lines) {
  return fmt::format("<Scene>{}{}{}</Scene>", cast, more, lines);
}

Program directed(const std::string& scene) {
  Program program = Stage().program(scene);
  direct(program);
  return program;
}

/// A performance with its camera, measured without the code that placed it.
class Filmed {
 public:
  explicit Filmed(Program program, ImageSize size = {1280, 720}, RenderRequest request = {},
                  std::optional<std::size_t> actor = std::nullopt)
      : performance(std::move(program)),
        request_(std::move(request)),
        take_{performance, request_, sounds_, FrameRate(), 0, 0, actor.value_or(0), actor.has_value()},
        aspect_(static_cast<float>(size.width) / static_cast<float>(size.height)),
        framing(take_, size) {}

  Camera camera(double seconds) const { return framing.camera_at(from_seconds(seconds)); }
  double length() const { return to_seconds(performance.program().duration); }

  double time(std::string_view id, Point point) const {
    for (const Actor& actor : performance.program().actors) {
      if (const auto cue = std::ranges::find(actor.cues, id, &Cue::id); cue != actor.cues.end())
        return to_seconds(time_of(*cue, point));
    }
    throw std::out_of_range(std::string(id));
  }

  Vector3 joint(std::size_t actor, double seconds, Joint which) const {
    return frames_of(performance.skeleton(actor), performance.pose_at(actor, from_seconds(seconds)))[which]
        .position;
  }

  /// The middle of the head, or a point that many half-heads above it.
  Vector3 head(std::size_t actor, double seconds, float above = 0) const {
    const Skeleton& skeleton = performance.skeleton(actor);
    const JointFrames frames = frames_of(skeleton, performance.pose_at(actor, from_seconds(seconds)));
    return carried_by(skeleton, Joint::skullbase, frames[Joint::skullbase],
                      skeleton.outline.head_centre + Vector3(0, above * skeleton.outline.head_radii.y(), 0));
  }

  /// From -1 to 1 within the picture.
  Vector2 seen(double seconds, const Vector3& point) const {
    const Camera now = camera(seconds);
    const Vector3 forward = (now.target - now.eye).normalized();
    const Vector3 right = Vector3(-forward.z(), 0, forward.x()).normalized();
    const Vector3 way = point - now.eye;
    const float half = std::max(way.dot(forward), 1e-6F) * std::tan(now.field_of_view / 2);
    return {way.dot(right) / (half * aspect_), way.dot(right.cross(forward)) / half};
  }

  bool holds(double seconds, const Vector3& point) const {
    return seen(seconds, point).cwiseAbs().maxCoeff() < 1;
  }
  bool holds_face(std::size_t actor, double seconds) const {
    return holds(seconds, head(actor, seconds, 1)) && holds(seconds, head(actor, seconds, -1));
  }

  /// The share of the picture's height that a head takes.
  float head_share(std::size_t actor, double seconds) const {
    return (seen(seconds, head(actor, seconds, 1)) - seen(seconds, head(actor, seconds, -1))).y() / 2;
  }

  std::vector<double> cuts() const {
    std::vector<double> times = {0};
    for (int step = 1; step < length() * 50; ++step) {
      const Camera before = camera((step - 1) / 50.0);
      const Camera after = camera(step / 50.0);
      if (before.eye != after.eye || before.target != after.target) times.push_back(step / 50.0);
    }
    times.push_back(length());
    return times;
  }

  /// Calls `visit` with the speaker and the time, five times a second through every line.
  void through_lines(const std::function<void(std::size_t, double)>& visit) const {
    for (std::size_t actor = 0; actor < performance.program().actors.size(); ++actor) {
      for (const Cue& cue : performance.program().actors[actor].cues) {
        if (!std::holds_alternative<SpeechAction>(cue.action)) continue;
        for (Time time = cue.start; time < cue.end; time += from_seconds(0.2)) {
          SCOPED_TRACE(fmt::format("actor {} at {} s, aspect {}", actor, to_seconds(time), aspect_));
          visit(actor, to_seconds(time));
        }
      }
    }
  }

  Performance performance;

 private:
  RenderRequest request_;
  std::vector<PlacedSound> sounds_;
  Take take_;
  float aspect_;

 public:
  Framing framing;
};

float distance_from_sight(const Vector3& eye, const Vector3& face, const Vector3& point) {
  const float along = std::clamp((point - eye).dot(face - eye) / (face - eye).squaredNorm(), 0.0F, 1.0F);
  return (eye + along * (face - eye) - point).norm();
}

TEST(Coverage, TheSpeakersFaceIsInThePictureClearOfHeadsAndSubtitles) {
  for (const std::string_view cast : {facing_pair, pair_in_depth, three_in_a_ring}) {
    const Program program = directed(scene_of(cast, ""));
    for (const ImageSize size : picture_shapes) {
      const Filmed film(program, size);
      film.through_lines([&](std::size_t speaker, double time) {
        EXPECT_TRUE(film.holds_face(speaker, time));
        // Two lines of subtitles take the lowest 18%.
        EXPECT_GT(film.seen(time, film.head(speaker, time, -1)).y(), -0.6F);
        for (std::size_t other = 0; other < program.actors.size(); ++other) {
          if (other == speaker) continue;
          EXPECT_GT(
              distance_from_sight(film.camera(time).eye, film.head(speaker, time), film.head(other, time)),
              0.16F);
        }
      });
    }
  }
}

TEST(Coverage, NeverCrossesTheLineNorLooksFromBehindTheSet) {
  for (int degrees_round = 0; degrees_round < 180; degrees_round += 25) {
    const Vector2 ben = turned({0, 0.6F}, radians(static_cast<float>(degrees_round)));
    const Filmed film(directed(scene_of(
        fmt::format(
            R"(<Actor id="ana" x="{:.3f}" z="{:.3f}" heading="{}"/><Actor id="ben" x="{:.3f}" z="{:.3f}" heading="{}"/>)",
            -ben.x(), -ben.y(), degrees_round, ben.x(), ben.y(), degrees_round + 180),
        "")));
    const auto is_left = [&](double time) {
      const Vector2 eye = on_floor(film.camera(time).eye);
      return ben.x() * eye.y() - ben.y() * eye.x() > 0;
    };
    film.through_lines([&](std::size_t, double time) {
      EXPECT_EQ(is_left(time), is_left(0)) << degrees_round;
      EXPECT_GT(film.camera(time).eye.z(), film.camera(time).target.z());
    });
  }
}

TEST(Coverage, EstablishesThenCutsToEachSpeakerAndHoldsStill) {
  const Filmed film(directed(scene_of(facing_pair, "")));
  for (const std::size_t actor : {0U, 1U})
    EXPECT_TRUE(film.holds_face(actor, 0) && film.holds(0, film.joint(actor, 0, Joint::l_ankle)));
  const std::vector<double> cuts = film.cuts();
  ASSERT_EQ(cuts.size(), 7U);
  for (std::size_t line = 2; line <= 6; ++line)
    EXPECT_NEAR(cuts[line - 1], film.time(fmt::format("l{}", line), Point::start) - 0.2, 0.03);
  // Over Ana's shoulder, from her end of the line.
  const double second = film.time("l2", Point::start) + 1;
  EXPECT_LT(film.camera(second).eye.x(), -1.5F);
  EXPECT_TRUE(film.holds(second, film.head(0, second)));
  EXPECT_GT(film.head_share(1, second), 1.5F * film.head_share(1, 0));
}

TEST(Coverage, ShortLinesAndOverlapsGetAWiderShot) {
  const Filmed film(directed(scene_of(three_in_a_ring, "", R"(<Dialogue>
    <Line by="ana">one two three four five six</Line><Line by="ben" to="ana">one two three four</Line>
    <Line by="ana" to="ben">one</Line><Line by="ben" to="ana">one</Line><Line by="cleo">one</Line>
    <Line by="ana" to="cleo">one two three four five six</Line>
    <Line by="cleo" to="ana" gap="-1s">one two three four five six seven</Line>
    <Line by="ben" to="ana">one two three four</Line></Dialogue>)")),
                    {1080, 1920});
  film.through_lines([&](std::size_t speaker, double time) { EXPECT_TRUE(film.holds_face(speaker, time)); });
  const std::vector<double> cuts = film.cuts();
  EXPECT_GT(cuts.size(), 4U);
  for (std::size_t i = 1; i < cuts.size(); ++i) EXPECT_GT(cuts[i] - cuts[i - 1], 1.47);
}

TEST(Coverage, AWalkIsSeenFromHeadToFoot) {
  const std::string walking =
      tag("AML", body(track(walk({{2.5F, -1}}, "<StartTime>l3.start</StartTime>", R"(id="w")"))),
          R"(body_id="ben")");
  for (const ImageSize size : picture_shapes) {
    const Filmed film(directed(scene_of(facing_pair, walking)), size);
    for (int step = 0; step <= 10; ++step) {
      const double time = std::lerp(film.time("w", Point::start), film.time("w", Point::end), step / 10.0);
      EXPECT_TRUE(film.holds_face(1, time) && film.holds(time, film.joint(1, time, Joint::r_ankle))) << time;
    }
  }
}

TEST(Coverage, GoesRoundWhatIsInTheWay) {
  // A wall from x = -3 to 0.2, at z = 1.5, and a pillar behind Ana.
  Program program = directed(scene_of(facing_pair, ""));
  const std::vector<Obstacle> obstacles = {{"wall", {{-1.4F, 1.5F}}, {1.6F, 0.1F}, 0, 3},
                                           {"pillar", {{-1.6F, 0.6F}}, {0.2F, 0.2F}, 0, 3}};
  program.scenery = std::make_shared<const Scenery>(Scenery{.obstacles = obstacles});
  const Filmed film(program);
  film.through_lines([&](std::size_t speaker, double time) {
    const Vector3 eye = film.camera(time).eye;
    const Vector3 way = film.head(speaker, time) - eye;
    int inside = 0;
    for (int step = 0; step < 200; ++step) {
      const Vector2 point = on_floor(eye + way * static_cast<float>(step) / 200);
      for (const Obstacle& box : obstacles)
        inside += ((point - box.place.position).cwiseAbs() - box.half_size).maxCoeff() < 0 ? 1 : 0;
    }
    EXPECT_EQ(inside, 0);
    EXPECT_TRUE(film.holds_face(speaker, time));
  });
}

TEST(Coverage, DoesNotDependOnGazeAndSurvivesBaking) {
  const auto with_gaze = [](std::string_view gaze) {
    std::string cast(three_in_a_ring);
    cast.insert(cast.find("x="), fmt::format(R"(gaze="{}" )", gaze));
    return directed(
        scene_of(cast, R"(<Shot start="l4.start" end="l4.end" on="ana" orbit="20" move="1s" zoom="1.2"/>)"));
  };
  const Filmed shy(with_gaze("0.1"));
  const Filmed staring(*read_program(write_program(with_gaze("0.95"), "."), ".", Disk()));
  shy.through_lines([&](std::size_t, double time) {
    EXPECT_EQ(shy.camera(time).eye, staring.camera(time).eye);
    EXPECT_EQ(shy.camera(time).field_of_view, staring.camera(time).field_of_view);
  });
}

TEST(Shots, EachKindHoldsItsSubjectsAtEveryShape) {
  const std::string waving =
      tag("AML", body(track(tag("GestureAction", "<Name>wave</Name>", R"(id="hi")"))), R"(body_id="ana")");
  for (const ImageSize size : picture_shapes) {
    std::map<std::string, float> shares;
    for (const std::string kind : {"wide", "two-shot", "medium", "over-the-shoulder", "close"}) {
      SCOPED_TRACE(kind);
      const Filmed film(
          directed(scene_of(facing_pair, waving + fmt::format(R"(<Shot kind="{}" on="ana"/>)", kind))), size);
      EXPECT_EQ(film.cuts().size(), 2U);
      film.through_lines([&](std::size_t, double time) { EXPECT_TRUE(film.holds_face(0, time)); });
      const double stroke = film.time("hi", Point::stroke);
      EXPECT_TRUE(kind == "close" || film.holds(stroke, film.joint(0, stroke, Joint::r_middle3)));
      const bool has_both = kind == "two-shot" || kind == "over-the-shoulder";
      EXPECT_TRUE(!has_both || film.holds(5, film.head(1, 5)));
      shares[kind] = film.head_share(0, 5);
    }
    EXPECT_GT(shares["close"], 1.3F * shares["medium"]);
    EXPECT_GE(shares["medium"], 0.95F * shares["wide"]);
  }
}

TEST(Shots, AFreeShotIsAsWrittenAndAMoveArrivesAtIt) {
  const Filmed film(directed(scene_of(facing_pair, R"(<Shot from="0 1.5 4" look="0 1.3 0" fov="35"/>
    <Shot start="2" end="6" from="4 1.5 0" look="0 1.3 0" move="2s"/><Shot start="9" kind="auto"/>)")));
  EXPECT_EQ(film.camera(1).eye, Vector3(0, 1.5F, 4));
  EXPECT_EQ(film.camera(1).target, Vector3(0, 1.3F, 0));
  EXPECT_FLOAT_EQ(film.camera(1).field_of_view, radians(35));
  EXPECT_LT((film.camera(3).eye - Vector3(std::sqrt(8.0F), 1.5F, std::sqrt(8.0F))).norm(), 1e-3F);
  EXPECT_EQ(film.camera(4).eye, Vector3(4, 1.5F, 0));
  EXPECT_EQ(film.camera(7).eye, Vector3(0, 1.5F, 4));
  EXPECT_NE(film.camera(10).eye, Vector3(0, 1.5F, 4));
}

TEST(Shots, SubtitlesMoveUpFromFacesThatAFreeShotHasLow) {
  const Filmed film(directed(scene_of(facing_pair, R"(<Shot end="5" from="0 1.5 4" look="0 2.5 0"/>)")));
  EXPECT_TRUE(film.framing.has_low_faces(from_seconds(2)));
  EXPECT_FALSE(film.framing.has_low_faces(from_seconds(8)));
}

TEST(Shots, TheCommandLineOverridesThemAndFollowsAWalker) {
  const std::string walking =
      tag("AML", body(track(walk({{4, 1}}, "<StartTime>3</StartTime>"))), R"(body_id="ben")");
  const Filmed film(directed(scene_of(facing_pair, walking + R"(<Shot on="ana"/>)")), {1080, 1920},
                    {.shot = ShotKind::close}, 1);
  film.through_lines([&](std::size_t, double time) {
    EXPECT_TRUE(film.holds_face(1, time));
    EXPECT_GT(film.head_share(1, time), 0.15F);
  });
}

TEST(Shots, WhatIsWrongOrNeverSeenIsReported) {
  const auto codes = [](std::string_view shots) {
    return codes_of(Stage().compile(scene_of(facing_pair, shots)));
  };
  EXPECT_EQ(codes(R"(<Shot/><Shot end="2" on="ana"/><Shot on="ben" end="l2.end"/>)"), "");
  EXPECT_EQ(codes(R"(<Shot start="60s"/>)"), "unseen-shot");
  EXPECT_EQ(codes(R"(<Shot start="l2.end" end="l2.start"/>)"), "unseen-shot");
  EXPECT_EQ(codes(R"(<Shot start="1" on="ana"/><Shot start="1" on="ben"/>)"), "unseen-shot");
  EXPECT_EQ(codes(R"(<Shot on="anna"/>)"), "unknown-actor");
  EXPECT_EQ(codes(R"(<Shot start="l9.end"/>)"), "unknown-id");
  EXPECT_EQ(codes(R"(<Shot kind="free"/>)"), "missing-attribute");
  EXPECT_EQ(codes(R"(<Shot from="ana"/>)"), "bad-value");
  EXPECT_EQ(codes(R"(<Shot from="0 1 4" look="0 1"/>)"), "unknown-target");
  EXPECT_EQ(codes(R"(<Shot kind="close" on="ana" fov="20"/>)"), "conflicting-values");
  EXPECT_EQ(codes(R"(<Shot on="ana" over="ana"/>)"), "conflicting-values");
  EXPECT_EQ(codes_of(Stage().compile(scene_of(R"(<Actor id="ana"/>)", R"(<Shot kind="two-shot"/>)", ""))),
            "unseen-shot");
}

TEST(LoneShots, AMediumShotGoesDownWithAClipThatSeatsTheActor) {
  Stage stage;
  stage.with("low.bap", constant_bap({Bap::root_vertical}, {-0.45}));
  const Filmed seated(stage.program(aml(body(track(clip("low.bap"))))), {1280, 720},
                      {.shot = ShotKind::medium});
  const Filmed standing(stage.program(aml(body(track(wait("2"))))), {1280, 720}, {.shot = ShotKind::medium});
  EXPECT_NEAR(seated.seen(1, seated.head(0, 1)).y(), standing.seen(1, standing.head(0, 1)).y(), 0.1F);
}

}  // namespace
}  // namespace troupe::testing

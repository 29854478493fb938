#include "runtime/formats/program_file.h"
#include "tests/runtime/camera/filmed.h"

namespace troupe::testing {
namespace {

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
                    {.shot = ShotKind::close, .actor = 1, .singled_out = true});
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

TEST(Shots, MayBeOnAPropOrAPlaceAndSurviveBaking) {
  const std::string stage =
      std::string(facing_pair) +
      R"(<Set name="shop"/><Prop id="slide" kind="screen" x="2" z="-1" heading="-20"/>)";
  const auto baked = [&](std::string_view shot) {
    return *read_program(write_program(directed(scene_of(stage, shot)), "."), ".", Disk());
  };
  const Vector2 half_width = turned({0.8F, 0}, radians(-20));
  const Vector3 left(2 - half_width.x(), 0.95F, -1 - half_width.y());
  const Vector3 right(2 + half_width.x(), 1.85F, -1 + half_width.y());
  for (const ImageSize size : picture_shapes) {
    const Filmed alone(baked(R"(<Shot on="slide"/>)"), size);
    EXPECT_TRUE(alone.holds(1, left) && alone.holds(1, right));
    EXPECT_GT((alone.seen(1, right) - alone.seen(1, left)).x(), 1);
    EXPECT_NEAR(degrees(heading_of(on_floor(alone.camera(1).eye) - Vector2(2, -1))), -20, 15);
    const Filmed both(baked(R"(<Shot on="ben slide"/>)"), size);
    EXPECT_TRUE(both.holds(1, left) && both.holds(1, right) && both.holds_face(1, 1));
    const Filmed door(baked(R"(<Shot on="door"/>)"), size);
    EXPECT_LT(door.seen(1, {3.5F, 1.4F, -4.5F}).norm(), 0.5F);
  }
  EXPECT_EQ(codes_of(Stage().compile(scene_of(stage, R"(<Shot on="slide door"/>)"))), "conflicting-values");
  EXPECT_EQ(codes_of(Stage().compile(scene_of(stage, R"(<Shot on="slide" over="ana"/>)"))),
            "conflicting-values");
}

TEST(Shots, SeveralWithNoTimesGetOneMessage) {
  EXPECT_EQ(
      codes_of(Stage().compile(scene_of(facing_pair, R"(<Shot/><Shot on="ana"/><Shot on="ben"/><Shot/>)"))),
      "unseen-shot");
}

TEST(Shots, ASpeakerWhoFacesAwayFromTheListenerIsReportedOnce) {
  const auto codes = [](std::string_view then) {
    return codes_of(Stage().compile(scene_of(
        R"(<Set name="shop"/><Actor id="ana" x="0" z="1" heading="180"/><Actor id="ben" x="1" z="0"/>)",
        walk_to("ben", "counter", then), R"(<Dialogue start="w.end + 3s"><Line by="ben">one two</Line>
        <Line by="ana">one</Line><Line by="ben">one</Line></Dialogue>)")));
  };
  EXPECT_EQ(codes(""), "facing-away");
  EXPECT_EQ(codes(tag("FacingAction", tag("Target", "ana"))), "");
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

#include "runtime/formats/program_file.h"
#include "runtime/program/scenery.h"
#include "tests/runtime/camera/filmed.h"

namespace troupe::testing {
namespace {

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

TEST(Coverage, NeverCrossesTheLine) {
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
    film.through_lines(
        [&](std::size_t, double time) { EXPECT_EQ(is_left(time), is_left(0)) << degrees_round; });
  }
}

TEST(Coverage, EstablishesThenCutsToEachSpeakerAndHoldsStill) {
  const Filmed film(directed(scene_of(facing_pair, "")));
  for (const std::size_t actor : {0U, 1U})
    EXPECT_TRUE(film.holds_face(actor, 0) && film.holds(0, film.joint(actor, 0, Joint::l_ankle)));
  const std::vector<double> cuts = film.cuts();
  // The opening, six lines and the close.
  ASSERT_EQ(cuts.size(), 9U);
  for (std::size_t line = 2; line <= 6; ++line)
    EXPECT_NEAR(cuts[line], film.time(fmt::format("l{}", line), Point::start) - 0.2, 0.03);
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
  for (std::size_t i = 1; i < cuts.size(); ++i) EXPECT_GT(cuts[i] - cuts[i - 1], 1.2);
}

TEST(Coverage, AWalkIsSeenFromHeadToFootAndIsCutToOnceItHasBegun) {
  const std::string walking =
      tag("AML", body(track(walk({{2.5F, -1}}, "<StartTime>l3.end + 0.6s</StartTime>", R"(id="w")"))),
          R"(body_id="ben")");
  for (const ImageSize size : picture_shapes) {
    const Filmed film(directed(scene_of(facing_pair, walking, R"(<Dialogue>
      <Line by="ana">one two three four five</Line><Line by="ben">one two three four five</Line>
      <Line by="ana" id="l3">one</Line></Dialogue>)")),
                      size);
    const double start = film.time("w", Point::start);
    EXPECT_NE(film.camera(start + 0.1).eye, film.camera(start + 0.4).eye);
    for (int step = 0; step <= 10; ++step) {
      const double time =
          std::lerp(film.time("w", Point::start) + 0.3, film.time("w", Point::end) - 0.3, step / 10.0);
      EXPECT_TRUE(film.holds_face(1, time) && film.holds(time, film.joint(1, time, Joint::r_ankle))) << time;
    }
  }
}

TEST(Coverage, GoesRoundWhatIsInTheWay) {
  // A wall from x = -3 to 0.2, at z = 1.5, and a pillar behind Ana.
  Program program = directed(scene_of(facing_pair, ""));
  const std::vector<Obstacle> obstacles = {{"wall", {{-1.4F, 1.5F}}, {1.6F, 0.1F}, 0, 3},
                                           {"pillar", {{-1.6F, 0.6F}}, {0.2F, 0.2F}, 0, 3}};
  program.scenery = std::make_shared<const Scenery>(Scenery{{.obstacles = obstacles}});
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

constexpr std::string_view three_lines_after_a_walk = R"(<Dialogue start="w.end">
  <Line by="ben">one two three four</Line><Line by="ana">one two three four</Line>
  <Line by="ben">one two three four</Line></Dialogue>)";

TEST(Coverage, ShowsTheFaceOfASpeakerWhoHasWalkedUpstage) {
  for (const std::string_view ana : {R"(at="behind_counter")", R"(x="-1" z="0.5")"}) {
    const Program program = directed(
        scene_of(fmt::format(R"(<Set name="shop"/><Actor id="ana" {}/><Actor id="ben" x="1" z="1"/>)", ana),
                 walk_to("ben", "counter"), three_lines_after_a_walk));
    for (const ImageSize size : picture_shapes) {
      const Filmed film(program, size);
      film.through_lines([&](std::size_t speaker, double time) {
        EXPECT_TRUE(film.holds_face(speaker, time));
        EXPECT_LT(film.turned_from_camera(speaker, time), 105) << ana;
      });
    }
  }
}

TEST(Coverage, StaysInsideABuiltInSetAndKeepsAWalkerLargeEnough) {
  for (const auto& [set, place] : {std::pair("shop", "fruit"), {"bar", "table1"}, {"square", "fountain"}}) {
    SCOPED_TRACE(set);
    const Program program = directed(scene_of(
        fmt::format(R"(<Set name="{}"/><Actor id="ana" at="{}"/><Actor id="ben" at="door"/>)", set, place),
        walk_to("ben", "ana"), three_lines_after_a_walk));
    const Eigen::AlignedBox3f inside =
        set == std::string_view("square")
            ? Eigen::AlignedBox3f(Vector3(-10, 0, -10), Vector3(10, 9, 14))
            : Eigen::AlignedBox3f(Vector3(-5.2F, 0, -4.5F), Vector3(5.2F, 3.5F, 9));
    for (const ImageSize size : picture_shapes) {
      const Filmed film(program, size);
      for (int step = 0; step < 30; ++step) {
        const double time = film.length() * step / 30;
        EXPECT_TRUE(inside.contains(film.camera(time).eye)) << time;
        if (time > film.time("w", Point::end) - 0.3) continue;
        EXPECT_TRUE(film.holds_face(1, time) && film.holds(time, film.joint(1, time, Joint::r_ankle)))
            << time;
        EXPECT_GT(film.head_share(1, time), 0.025F) << time;
      }
      film.through_lines(
          [&](std::size_t speaker, double time) { EXPECT_TRUE(film.holds_face(speaker, time)); });
    }
  }
}

TEST(Coverage, ComesNearToThoseWhoHaveOnlyTheFirstOrTheLastLine) {
  for (const std::string_view words : {"one two", "one two three", "one two three four five six"}) {
    const Program program = directed(scene_of(three_in_a_ring, "",
                                              fmt::format(R"(<Dialogue>
      <Line by="ana">{0}</Line><Line by="ben">one two three four</Line>
      <Line by="cleo">{0}</Line></Dialogue>)",
                                                          words)));
    for (const ImageSize size : picture_shapes) {
      const Filmed film(program, size);
      const Filmed wide(program, size, {.shot = ShotKind::wide});
      std::array<float, 3> nearest{};
      film.through_lines([&](std::size_t speaker, double time) {
        // After a line of two words, a narrow picture comes late to the next speaker.
        const bool may_be_late =
            words == "one two" && size.width <= size.height && speaker == 1 && time < 2.5;
        if (may_be_late && !film.holds_face(speaker, time)) return;
        EXPECT_TRUE(film.holds_face(speaker, time));
        nearest[speaker] =
            std::max(nearest[speaker], film.head_share(speaker, time) / wide.head_share(speaker, time));
      });
      for (const float enlarged : nearest)
        EXPECT_GT(enlarged, 1.5F) << words << ", " << size.width << " wide";
      const std::vector<double> cuts = film.cuts();
      for (std::size_t i = 1; i < cuts.size(); ++i) EXPECT_GT(cuts[i] - cuts[i - 1], 1.2) << words;
    }
  }
}

TEST(Coverage, ABystanderIsOutOfThePictureOrInItWithAWholeHead) {
  for (const std::string_view more :
       {"", R"(<Actor id="cleo"/>)", R"(<Actor id="cleo"/><Actor id="dan"/>)"}) {
    for (const std::string_view kind : {"medium", "close"}) {
      const Program program = directed(scene_of(fmt::format(R"(<Actor id="ana"/><Actor id="ben"/>{})", more),
                                                fmt::format(R"(<Shot kind="{}"/>)", kind)));
      for (const ImageSize size : picture_shapes) {
        const Filmed film(program, size);
        film.through_lines([&](std::size_t, double time) {
          for (std::size_t other = 0; other < program.actors.size(); ++other) {
            const bool shows = film.holds(time, film.joint(other, time, Joint::l_shoulder)) ||
                               film.holds(time, film.joint(other, time, Joint::r_shoulder));
            EXPECT_TRUE(!shows || film.holds_face(other, time)) << kind << more << other;
          }
        });
      }
    }
  }
}

}  // namespace
}  // namespace troupe::testing

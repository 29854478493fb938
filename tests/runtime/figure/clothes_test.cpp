#include "runtime/figure/patches.h"
#include "tests/runtime/figure/people.h"

namespace troupe {
namespace {

using testing::posed;

/// Clothes are told apart by these colours, however they are shaded.
constexpr const char* covering = "#00ff00";
constexpr const char* covered = "#ff0000";

bool is_covering(const Vertex& vertex) { return vertex.finish.colour.y() > vertex.finish.colour.x(); }

Figure figure_with(Traits traits, const Traits& more) {
  traits.insert(more.begin(), more.end());
  return {*appearance_from(traits), Detail::wide};
}

Mesh posed_clothes(const Figure& figure, const Pose& pose, const Lag& lag = {}) {
  const PosedBody shape = posed(figure, pose, {.cloth = lag});
  Mesh all;
  for (const Part part : {Part::top, Part::legs}) {
    Mesh mesh = figure.mesh(part);
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i)
      mesh.vertices[i].position = shape.surfaces[index_of(part)][i].position;
    append(all, mesh);
  }
  return all;
}

/// Each is given in degrees: how far the left and the right thigh are raised, and then how far each knee
/// bends.
Pose with_legs(const std::array<float, 4>& angles) {
  Pose pose;
  pose.body[Bap::l_shoulder_abduct] = radians(90);
  pose.body[Bap::r_shoulder_abduct] = radians(-90);
  pose.body[Bap::l_hip_flexion] = radians(angles[0]);
  pose.body[Bap::r_hip_flexion] = radians(angles[1]);
  pose.body[Bap::l_knee_flexion] = -radians(angles[2]);
  pose.body[Bap::r_knee_flexion] = -radians(angles[3]);
  return pose;
}

constexpr std::array<float, 4> seated = {90, 90, 90, 90};
constexpr std::array<float, 4> striding = {28, -16, 5, 20};
constexpr std::array<float, 4> kneeling = {0, 0, 90, 90};

class Clothes : public testing::OnThreePeople {};

TEST_P(Clothes, NoThighShowsThroughWhatCoversIt) {
  const std::vector<Traits> garments = {
      {{"skirt", "short"}, {"skirt_colour", covering}},
      {{"outfit", "dress"}, {"outfit_colour", covering}},
      {{"outfit", "lab_coat"},
       {"outfit_colour", covering},
       {"trousers", "long"},
       {"trousers_colour", covered}},
      {{"outfit", "apron"}, {"outfit_colour", covering}, {"trousers", "long"}, {"trousers_colour", covered}}};
  for (Traits traits : garments) {
    traits["skin"] = covered;
    for (const char* build : {"slim", "heavy"}) {
      traits["build"] = build;
      const Figure figure = figure_with(traits, GetParam());
      for (const auto& angles : {seated, striding, kneeling}) {
        const Pose pose = with_legs(angles);
        const Mesh clothes = posed_clothes(figure, pose);
        const JointFrames frames = frames_of(figure.body().skeleton, pose);
        for (const Side side : both_sides) {
          const JointFrame& hip = frames[on_side(side, Joint::l_hip)];
          const Vector3 thigh = frames[on_side(side, Joint::l_knee)].position - hip.position;
          for (const float along : {0.45F, 0.55F, 0.62F}) {
            for (const float outward_by : {0.0F, 0.5F}) {
              const Vector3 out = hip.rotation * Vector3(outward(side) * outward_by, 0, 1).normalized();
              const std::optional<Vertex> seen =
                  cast_ray(clothes, hip.position + along * thigh + 0.15F * figure.body().scale * out, -out);
              EXPECT_TRUE(seen && is_covering(*seen))
                  << ::testing::PrintToString(traits) << angles[0] << ' ' << along << ' ' << outward_by;
            }
          }
        }
      }
    }
  }
}

TEST_P(Clothes, ASkirtLiesOnTheLap) {
  const auto lap_height = [&](const Traits& traits) {
    const Figure figure = figure_with(traits, GetParam());
    const JointFrames frames = frames_of(figure.body().skeleton, with_legs(seated));
    const Vector3 over =
        0.25F * frames[Joint::l_hip].position + 0.75F * frames[Joint::l_knee].position + Vector3(0, 0.12F, 0);
    return cast_ray(posed_clothes(figure, with_legs(seated)), over, -Vector3::UnitY()).value().position.y();
  };
  // Hands are laid where trousers would be.
  for (const char* outfit : {"dress", "lab_coat", "apron"})
    EXPECT_NEAR(lap_height({{"outfit", outfit}}), lap_height({{"trousers", "long"}}), 0.015F) << outfit;
}

TEST_P(Clothes, ACalfStaysInsideALongSkirtInAStride) {
  const Figure figure =
      figure_with({{"skirt", "long"}, {"skirt_colour", covering}, {"skin", covered}}, GetParam());
  const Mesh clothes = posed_clothes(figure, with_legs(striding));
  const JointFrames frames = frames_of(figure.body().skeleton, with_legs(striding));
  for (const Side side : both_sides) {
    const Vector3& knee = frames[on_side(side, Joint::l_knee)].position;
    const Vector3 calf = knee + 0.45F * (frames[on_side(side, Joint::l_ankle)].position - knee);
    for (int bearing = 0; bearing < 360; bearing += 30) {
      const Vector3 out = frames[on_side(side, Joint::l_knee)].rotation *
                          turn_about(Vector3::UnitY(), radians(static_cast<float>(bearing))) *
                          Vector3::UnitZ();
      EXPECT_TRUE(is_covering(cast_ray(clothes, calf + out, -out).value())) << bearing;
    }
  }
}

/// Far more than any movement gives, in every direction.
std::vector<Lag> wild_lags() {
  std::vector<Lag> lags;
  for (const float sign : {1.0F, -1.0F}) {
    for (const int axis : {0, 1, 2}) {
      lags.push_back({.shift = sign * Vector3::Unit(axis)});
      lags.push_back({.turn = 3 * sign * Vector3::Unit(axis)});
    }
  }
  return lags;
}

TEST_P(Clothes, NoLegShowsThroughClothThatSwings) {
  const std::array<std::pair<Traits, float>, 2> garments = {
      {{{{"skirt", "long"}, {"skirt_colour", covering}, {"skin", covered}}, 1.4F},
       {{{"outfit", "lab_coat"},
         {"outfit_colour", covering},
         {"trousers", "long"},
         {"trousers_colour", covered}},
        0.6F}}};
  for (const auto& [traits, along] : garments) {
    const Figure figure = figure_with(traits, GetParam());
    const Pose pose = with_legs(striding);
    const JointFrames frames = frames_of(figure.body().skeleton, pose);
    const Mesh still = posed_clothes(figure, pose);
    for (const Lag& lag : wild_lags()) {
      const Mesh clothes = posed_clothes(figure, pose, lag);
      for (const Side side : both_sides) {
        const JointFrame& upper = frames[on_side(side, along < 1 ? Joint::l_hip : Joint::l_knee)];
        const Vector3& lower = frames[on_side(side, along < 1 ? Joint::l_knee : Joint::l_ankle)].position;
        const Vector3 leg = upper.position + std::fmod(along, 1.0F) * (lower - upper.position);
        for (float bearing = 0; bearing <= 180; bearing += 30) {
          const Vector3 out = upper.rotation *
                              turn_about(Vector3::UnitY(), outward(side) * radians(bearing)) *
                              Vector3::UnitZ();
          const auto is_covered = [&](const Mesh& mesh) {
            return is_covering(cast_ray(mesh, leg + 0.3F * out, -out).value());
          };
          EXPECT_TRUE(is_covered(clothes) || !is_covered(still))
              << along << " at " << bearing << " with " << lag.shift.transpose() << ", "
              << lag.turn.transpose();
        }
      }
    }
  }
}

TEST_P(Clothes, ASkirtTrailsBehindAndLeavesTheLegsAlone) {
  const Figure figure = figure_with({{"skirt", "knee"}}, GetParam());
  const std::size_t legs = index_of(Part::legs);
  const PosedBody still = posed(figure), swung = posed(figure, {}, {.cloth = {{0, 0, -0.03F}}});
  float furthest = 0;
  for (std::size_t i = 0; i < still.surfaces[legs].size(); ++i) {
    const Vector3 moved = swung.surfaces[legs][i].position - still.surfaces[legs][i].position;
    ASSERT_TRUE(figure.mesh(Part::legs).vertices[i].finish.flesh == 0 || moved.isZero(0));
    furthest = std::max(furthest, -moved.z());
  }
  EXPECT_NEAR(furthest, 0.024F, 0.006F) << "a little less than the lag, at the knee";
}

TEST_P(Clothes, LongHairSwingsButNeverIntoTheBackAndNoHatMoves) {
  for (const char* hair : {"long", "ponytail"}) {
    const Figure figure = figure_with({{"hair", hair}, {"hat", "brimmed"}, {"glasses", "round"}}, GetParam());
    const std::vector<PosedVertex> still = posed(figure).surfaces[index_of(Part::hair)];
    const float shoulders = from_head(figure.body(), {0, -0.19F, 0}).y();
    float furthest = 0;
    for (const Lag& lag : wild_lags()) {
      const std::vector<PosedVertex> swung = posed(figure, {}, {.hair = lag}).surfaces[index_of(Part::hair)];
      for (std::size_t i = 0; i < still.size(); ++i) {
        const Vector3 moved = swung[i].position - still[i].position;
        ASSERT_TRUE(still[i].position.y() < figure.body().head_origin.y() || moved.isZero(0)) << hair;
        // A ponytail hangs 3 cm clear.
        const float room = std::string_view(hair) == "long" ? 1e-5F : 0.02F;
        ASSERT_TRUE(still[i].position.y() > shoulders || (moved.z() < room && moved.y() > -1e-5F)) << hair;
        furthest = std::max(furthest, moved.norm());
      }
    }
    EXPECT_GT(furthest, 0.04F) << hair;
  }
}

TEST_P(Clothes, TearsLieOnTheCheeksOfOneWhoWeepsAlone) {
  const Figure figure(looks(), Detail::medium);
  EXPECT_TRUE(posed(figure).surfaces.back().empty());
  Pose pose;
  pose.face[Fap::lift_l_cheek] = pose.face[Fap::lift_r_cheek] = 130;
  const PosedBody weeping = posed(figure, pose, {.tears = {1, 1}});
  Mesh skin = figure.mesh(Part::face);
  for (std::size_t i = 0; i < skin.vertices.size(); ++i)
    skin.vertices[i].position = weeping.surfaces[index_of(Part::face)][i].position;
  const std::vector<PosedVertex>& tears = weeping.surfaces.back();
  ASSERT_EQ(tears.size(), figure.model.surfaces.back().mesh.vertices.size());
  // The middle of each row of five.
  for (std::size_t i = 2; i < tears.size(); i += 5) {
    const auto& [position, normal] = tears[i];
    const float height =
        normal.dot(position - cast_ray(skin, position + 0.004F * normal, -normal).value().position);
    EXPECT_TRUE(height > -0.0005F && height < 0.003F) << i << ": " << height;
  }
}

INSTANTIATE_TEST_SUITE_P(People, Clothes, Clothes::people(), Clothes::name);

TEST(Hats, NeitherHairNorScalpShowsThroughAny) {
  for (const char* hat : {"cap", "beanie", "brimmed", "hard_hat", "chef", "headscarf"}) {
    for (const char* hair :
         {"bald", "receding", "cropped", "parted", "curly", "bob", "long", "ponytail", "bun"}) {
      const Figure figure(*appearance_from({{"hat", hat},
                                            {"hat_colour", covering},
                                            {"hair", hair},
                                            {"hair_colour", covered},
                                            {"skin", covered}}),
                          Detail::distant);
      Mesh head = figure.mesh(Part::face);
      for (Vertex& vertex : head.vertices) vertex.position = from_head(figure.body(), vertex.position);
      append(head, figure.mesh(Part::hair));
      for (int bearing = 0; bearing < 360; bearing += 15) {
        for (const float climb : {0.0F, 0.5F, 2.0F}) {
          const Vector3 out = turn_about(Vector3::UnitY(), radians(static_cast<float>(bearing))) *
                              Vector3(0, climb, 1).normalized();
          const std::optional<Vertex> seen =
              cast_ray(head, from_head(figure.body(), {0, 0.08F, 0}) + out, -out);
          EXPECT_TRUE(seen && is_covering(*seen)) << hat << ' ' << hair << ' ' << bearing << ' ' << climb;
        }
      }
    }
  }
}

TEST(Patches, ACutKeepsExactlyWhatLiesWithinItsBorder) {
  Mesh square;
  add_sheet(square, 3, 3, [](float u, float v) {
    return Vertex{{u, v, 0}, {}, skin_on(Joint::root), Vector3::UnitZ()};
  });
  const Mesh corner = cut_out(square, [](const Vector3& at) { return 0.5F - at.x() - at.y(); });
  float area = 0;
  for (const auto [a, b, c] : corner.triangles) {
    const Vector3& from = corner.vertices[a].position;
    area += (corner.vertices[b].position - from).cross(corner.vertices[c].position - from).z() / 2;
  }
  EXPECT_NEAR(area, 0.125F, 1e-6F);
  EXPECT_NEAR(cast_ray(raised(corner, 0.01F, {}), {0.1F, 0.1F, 1}, -Vector3::UnitZ()).value().position.z(),
              0.01F, 1e-6F);
}

}  // namespace
}  // namespace troupe

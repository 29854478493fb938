#include "runtime/figure/face_limits.h"
#include "runtime/formats/expression_file.h"
#include "tests/runtime/figure/people.h"
#include "tests/support/places.h"

namespace troupe {
namespace {

using testing::posed;

FacePose library_face(const std::string& name) {
  const Result<ExpressionFile> file =
      read_expression(testing::read_file(testing::source_folder() / "stdlib" / (name + ".ex")));
  EXPECT_TRUE(file && !file->meaning.empty()) << name;
  return file ? file->face : FacePose{};
}

/// A viseme as it is spoken through a smile, which lends it only its corners and cheeks.
FacePose through_smile(FacePose face) {
  const FacePose smile = library_face("expressions/smile");
  for (const Fap left : {Fap::stretch_l_cornerlip, Fap::raise_l_cornerlip, Fap::lift_l_cheek}) {
    for (const Fap fap : {left, twin_of(left)}) face[fap] += smile[fap];
  }
  return face;
}

/// A parameter of the left or the midline, where its feature point is in head space, and the standard's axis.
struct FeaturePoint {
  Fap fap;
  Tissue tissue;
  Vector2 place;
  Vector3 axis;
};

std::vector<FeaturePoint> feature_points() {
  const Vector3 x = Vector3::UnitX(), y = Vector3::UnitY(), z = Vector3::UnitZ();
  const Vector2 chin(0, -0.113F), middle(0, -0.069F), side(0.013F, -0.0684F), corner(0.026F, -0.0664F);
  const Vector2 upper_lid(0.038F, 0.0108F), inner_brow(0.0175F, 0.031F), nose(0, -0.033F), ear(0.1F, -0.017F);
  const Vector2 above(0, 0.005F);
  constexpr Tissue skin = Tissue::skin, upper = Tissue::upper_lip, lower = Tissue::lower_lip;
  // clang-format off
  return {{Fap::open_jaw, skin, chin, -y}, {Fap::thrust_jaw, skin, chin, z}, {Fap::shift_jaw, skin, chin, -x},
          {Fap::depress_chin, skin, {0, -0.1F}, y},
          {Fap::lower_t_midlip, upper, middle, -y}, {Fap::lower_t_midlip_o, upper, middle + above, -y},
          {Fap::raise_b_midlip, lower, middle, y}, {Fap::raise_b_midlip_o, lower, middle - above, y},
          {Fap::lower_t_lip_lm, upper, side, -y}, {Fap::lower_t_lip_lm_o, upper, side + above / 2, -y},
          {Fap::raise_b_lip_lm, lower, side, y}, {Fap::raise_b_lip_lm_o, lower, side - above / 2, y},
          {Fap::stretch_l_cornerlip, lower, corner, x}, {Fap::stretch_l_cornerlip_o, lower, corner, x},
          {Fap::raise_l_cornerlip, lower, corner, y}, {Fap::raise_l_cornerlip_o, lower, corner, y},
          {Fap::push_t_lip, upper, middle, z}, {Fap::push_b_lip, lower, middle, z},
          {Fap::close_t_l_eyelid, skin, upper_lid, -y}, {Fap::close_b_l_eyelid, skin, {0.038F, -0.0126F}, y},
          {Fap::thrust_l_eyeball, skin, upper_lid, z},
          {Fap::raise_l_i_eyebrow, skin, inner_brow, y}, {Fap::raise_l_m_eyebrow, skin, {0.038F, 0.033F}, y},
          {Fap::raise_l_o_eyebrow, skin, {0.061F, 0.028F}, y}, {Fap::squeeze_l_eyebrow, skin, inner_brow, -x},
          {Fap::puff_l_cheek, skin, {0.056F, -0.058F}, x}, {Fap::lift_l_cheek, skin, {0.047F, -0.032F}, y},
          {Fap::stretch_l_nose, skin, {0.015F, -0.037F}, x}, {Fap::raise_nose, skin, nose, y},
          {Fap::bend_nose, skin, nose, -x},
          {Fap::raise_l_ear, Tissue::ear, ear, y}, {Fap::pull_l_ear, Tissue::ear, ear, x}};
  // clang-format on
}

class FaceOf : public testing::OnThreePeople {
 public:
  const Figure figure{looks(), Detail::close};
  const Face& rest = figure.face_rig().face();
  const float scale = figure.body().head_scale;

  std::vector<PosedVertex> making(const FacePose& face) const {
    return posed(figure, {.face = face}).surfaces[index_of(Part::face)];
  }

  template <class Cost>
  std::size_t least(Tissue tissue, const Cost& cost) const {
    std::pair<float, std::size_t> best{1e9F, 0};
    for (std::size_t i = 0; i < rest.sites.size(); ++i) {
      const Vector3& at = rest.mesh.vertices[i].position;
      const bool is_in_front = at.z() > 0.02F || tissue == Tissue::ear;
      if (rest.sites[i].tissue == tissue && !rest.sites[i].follows && is_in_front)
        best = std::min(best, {cost(at), i});
    }
    return best.second;
  }

  std::size_t vertex_at(Tissue tissue, const Vector2& place) const {
    return least(tissue, [&](const Vector3& at) { return (at.head<2>() - place).norm(); });
  }

  /// The standard's five distances, in metres.
  float distance(FapUnit unit) const {
    constexpr EnumArray<FapUnit, float, 6> on_head = {{0, 0.0234F, 0.076F, 0.046F, 0.023F, 0.052F}};
    return scale * on_head[unit];
  }

  void expect_unit_shift(Fap fap, std::size_t vertex, const Vector3& axis) const {
    FacePose face{};
    face[fap] = 50;
    const float moved = (making(face)[vertex].position - making({})[vertex].position).dot(axis);
    EXPECT_NEAR(moved / distance(info_of(fap).unit) * 1024, 50, 3) << info_of(fap).name;
  }

  /// The tissue that is seen from straight ahead at a place in the world; none through an eye's opening.
  std::optional<Tissue> seen_at(const std::vector<PosedVertex>& vertices, const Vector2& place) const {
    Mesh mesh = rest.mesh;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      const bool is_inside = rest.sites[i].follows || rest.sites[i].tissue > Tissue::lower_lip;
      mesh.vertices[i].position = vertices[i].position;
      mesh.vertices[i].finish = {
          {is_inside ? 1.0F : 0.0F, rest.sites[i].tissue == Tissue::upper_teeth ? 1.0F : 0.0F, 0}};
    }
    const std::optional<Vertex> hit = cast_ray(mesh, {place.x(), place.y(), 1}, -Vector3::UnitZ());
    if (!hit) return std::nullopt;
    if (hit->finish.colour.y() > 0.99F) return Tissue::upper_teeth;
    return hit->finish.colour.x() > 0.5F ? Tissue::tongue : Tissue::skin;
  }

  /// What is seen down an upright line through the mouth, without repeats. `tongue` is anything inside.
  std::vector<Tissue> down_the_mouth(const FacePose& face, float x) const {
    const std::vector<PosedVertex> vertices = making(face);
    std::vector<Tissue> seen;
    for (int step = 0; step < 70; ++step) {
      const Vector3 place = from_head(figure.body(), {x, -0.060F - 0.0002F * static_cast<float>(step), 0});
      const Tissue tissue = seen_at(vertices, place.head<2>()).value_or(Tissue::tongue);
      if (seen.empty() || seen.back() != tissue) seen.push_back(tissue);
    }
    return seen;
  }
};

TEST_P(FaceOf, EachParameterMovesItsFeaturePointByItsUnit) {
  for (const auto& [fap, tissue, place, axis] : feature_points()) {
    expect_unit_shift(fap, vertex_at(tissue, place), axis);
    if (twin_of(fap) == fap) continue;
    expect_unit_shift(twin_of(fap), vertex_at(tissue, {-place.x(), place.y()}),
                      {-axis.x(), axis.y(), axis.z()});
  }
}

TEST_P(FaceOf, TongueMovesByItsUnitsAndRolls) {
  const std::size_t tip = least(Tissue::tongue, [](const Vector3& at) { return -at.z(); });
  expect_unit_shift(Fap::shift_tongue_tip, tip, -Vector3::UnitX());
  expect_unit_shift(Fap::raise_tongue_tip, tip, Vector3::UnitY());
  expect_unit_shift(Fap::thrust_tongue_tip, tip, Vector3::UnitZ());
  expect_unit_shift(Fap::raise_tongue, least(Tissue::tongue, [](const Vector3& at) { return -at.y(); }),
                    Vector3::UnitY());
  const std::size_t edge = least(Tissue::tongue, [](const Vector3& at) { return -at.x(); });
  FacePose rolled{};
  rolled[Fap::tongue_roll] = 100'000;
  EXPECT_GT(making(rolled)[edge].position.y(), making({})[edge].position.y() + 0.004F);
}

TEST_P(FaceOf, PupilsGrowByTheirUnit) {
  Pose pose;
  pose.face[Fap::dilate_r_pupil] = 256;
  const PosedBody shape = posed(figure, pose);
  EXPECT_NEAR(shape.eyes[Side::right].pupil - shape.eyes[Side::left].pupil, 0.25F, 1e-6F);
}

TEST_P(FaceOf, IrisStaysInSightOnAWideTurn) {
  Pose pose;
  pose.face[Fap::yaw_l_eyeball] = 150'000;
  const Vector3 pupil =
      head_marks::eyeball_radius * (posed(figure, pose).eyes[Side::left].gaze * Vector3::UnitZ());
  const Vector3 place = from_head(figure.body(), pupil + Vector3(head_marks::eye_x, 0, 0));
  EXPECT_GT(pupil.x(), 0.01F);
  EXPECT_EQ(seen_at(making({}), place.head<2>()), std::nullopt);
}

TEST_P(FaceOf, LipsCloseOnPAndStayClosedWhenOnlyTheJawDrops) {
  const FacePose pp = library_face("visemes/pp");
  FacePose jaw{};
  jaw[Fap::open_jaw] = 500;
  for (const FacePose& face : {pp, through_smile(pp), jaw}) {
    for (const float x : {0.0F, 0.011F, -0.019F})
      EXPECT_EQ(down_the_mouth(face, x), std::vector{Tissue::skin}) << x;
  }
  EXPECT_GT(down_the_mouth(library_face("visemes/aa"), 0).size(), 2U);
}

TEST_P(FaceOf, LowerLipTouchesTheUpperTeethOnF) {
  const FacePose ff = library_face("visemes/ff");
  for (const FacePose& face : {ff, through_smile(ff)}) {
    for (const float x : {0.0F, 0.008F}) {
      EXPECT_EQ(down_the_mouth(face, x), (std::vector{Tissue::skin, Tissue::upper_teeth, Tissue::skin})) << x;
    }
    const std::vector<PosedVertex> vertices = making(face);
    const Vector3 lip = vertices[vertex_at(Tissue::lower_lip, {0, -0.069F})].position;
    const Vector3 teeth = vertices[vertex_at(Tissue::upper_teeth, {0, -0.071F})].position;
    EXPECT_LT((lip - teeth).norm(), 0.002F);
  }
}

TEST_P(FaceOf, OneIrisDiameterClosesALidOverItsEyeball) {
  FacePose wink{};
  wink[Fap::close_t_l_eyelid] = 1024;
  const std::vector<PosedVertex> vertices = making(wink);
  for (const float x : {0.028F, 0.038F, 0.050F}) {
    for (const float y : {-0.008F, 0.0F, 0.005F}) {
      EXPECT_EQ(seen_at(vertices, from_head(figure.body(), {x, y, 0}).head<2>()), Tissue::skin);
      EXPECT_EQ(seen_at(vertices, from_head(figure.body(), {-x, y, 0}).head<2>()), std::nullopt);
    }
  }
}

TEST_P(FaceOf, WildValuesMoveNothingFar) {
  const std::vector<PosedVertex> before = making({});
  for (const float wild : {1e9F, -1e9F, NAN}) {
    FacePose face;
    face.fill(wild);
    face[Fap::head_pitch] = face[Fap::head_yaw] = face[Fap::head_roll] = 0;
    const std::vector<PosedVertex> after = making(face);
    for (std::size_t i = 0; i < after.size(); ++i)
      ASSERT_LT((after[i].position - before[i].position).norm(), 0.05F * scale);
  }
}

INSTANTIATE_TEST_SUITE_P(People, FaceOf, FaceOf::people(), FaceOf::name);

class ShapedFace : public FaceOf {};

TEST_P(ShapedFace, LipsCloseOnPAndOpenOnA) {
  const FacePose pp = library_face("visemes/pp");
  for (const FacePose& face : {pp, through_smile(pp)}) {
    for (const float x : {0.0F, 0.011F, -0.019F})
      EXPECT_EQ(down_the_mouth(face, x), std::vector{Tissue::skin}) << x;
  }
  EXPECT_GT(down_the_mouth(library_face("visemes/aa"), 0).size(), 2U);
}

TEST_P(ShapedFace, ALidShutsAllOfItsEye) {
  FacePose wink{};
  wink[Fap::close_t_l_eyelid] = 1024;
  const std::vector<PosedVertex> vertices = making(wink);
  for (const float x : {0.022F, 0.030F, 0.038F, 0.046F, 0.055F}) {
    for (int millimetres = -15; millimetres <= 13; ++millimetres) {
      const Vector3 place(x, 0.001F * static_cast<float>(millimetres), 0);
      EXPECT_EQ(seen_at(vertices, from_head(figure.body(), place).head<2>()), Tissue::skin)
          << x << ' ' << millimetres;
    }
  }
  EXPECT_EQ(seen_at(vertices, from_head(figure.body(), {-0.038F, 0, 0}).head<2>()), std::nullopt);
}

INSTANTIATE_TEST_SUITE_P(
    Shapes, ShapedFace,
    ::testing::Values(
        Traits{{"jaw", "narrow"}, {"nose", "small"}, {"eye_shape", "round"}, {"mouth", "wide"}},
        Traits{{"jaw", "round"}, {"nose", "button"}, {"eye_shape", "narrow"}, {"mouth", "small"}},
        Traits{{"jaw", "square"},
               {"nose", "broad"},
               {"eye_shape", "almond"},
               {"mouth", "thin"},
               {"gender", "male"}},
        Traits{{"jaw", "pointed"}, {"nose", "hooked"}, {"eye_shape", "hooded"}, {"mouth", "full"}}));

TEST(FaceLimits, InnerAndOuterLipTogetherDoNotAdd) {
  FacePose face{};
  face[Fap::raise_b_midlip] = -200;
  face[Fap::raise_b_midlip_o] = -300;
  const FacePose made = within_reach(face);
  EXPECT_EQ(made[Fap::raise_b_midlip], -300);
  EXPECT_EQ(made[Fap::raise_b_midlip_o], 0);
  EXPECT_FLOAT_EQ(made[Fap::raise_b_lip_lm], -240);
}

TEST(FaceLimits, LipsMeetInsteadOfCrossing) {
  FacePose face{};
  face[Fap::lower_t_midlip] = 40;
  face[Fap::raise_b_midlip] = 100;
  EXPECT_EQ(within_reach(face)[Fap::raise_b_midlip], 60);
  EXPECT_EQ(within_reach(face)[Fap::lower_t_midlip], -60);
}

TEST(FaceLibrary, HasEveryVisemeAndEmotionAndNoneTurnsTheHead) {
  for (const std::string_view name : viseme_names) library_face("visemes/" + std::string(name));
  for (const std::string_view name : emotion_names) library_face("expressions/" + std::string(name));
  for (const auto& file :
       std::filesystem::directory_iterator(testing::source_folder() / "stdlib/expressions")) {
    const FacePose face = library_face("expressions/" + file.path().stem().string());
    for (const Fap fap : {Fap::head_pitch, Fap::head_yaw, Fap::head_roll}) EXPECT_EQ(face[fap], 0) << file;
  }
}

}  // namespace
}  // namespace troupe

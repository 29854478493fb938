#include "runtime/gltf_out/figure_model.h"

#include <gtest/gtest.h>
#include <random>

#include "runtime/figure/figure.h"
#include "runtime/gltf_out/round_eyes.h"

namespace troupe::testing {
namespace {

class ExportedFigure : public ::testing::Test {
 protected:
  /// Surface 0 is the face, and 1 the eyes.
  std::vector<PosedVertex> shown(std::size_t index, const FacePose& face) const {
    ModelPose controls;
    exported.articulate({{}, face}, controls);
    for (const float weight : controls.weights) EXPECT_TRUE(weight >= 0 && weight <= 1) << weight;
    PosedBody posed;
    exported.pose({{}, face}, posed);
    return posed.surfaces[index];
  }

  PosedBody drawn(const FacePose& face) const {
    PosedBody posed;
    figure.pose({{}, face}, posed);
    return posed;
  }

  float worst_face_error(const FacePose& face) const {
    const std::vector<PosedVertex> ours = shown(0, face), theirs = drawn(face).surfaces[index_of(Part::face)];
    float worst = 0;
    for (std::size_t i = 0; i < ours.size(); ++i)
      worst = std::max(worst, (ours[i].position - theirs[i].position).norm());
    return worst;
  }

  const Figure figure{{}, Detail::wide};
  const FigureModel exported{{}, Detail::wide};
};

TEST_F(ExportedFigure, FollowsEachParameterAsTheRendererDoes) {
  for (const Fap fap : all_faps) {
    const float unit = info_of(fap).unit == FapUnit::angle ? 50 : 1;
    for (const float value : {-2000.0F, -100.0F, 60.0F, 256.0F, 768.0F, 2000.0F}) {
      FacePose face{};
      face[fap] = unit * value;
      EXPECT_LT(worst_face_error(face), 0.0007F) << info_of(fap).name << " at " << value;
    }
  }
}

TEST_F(ExportedFigure, FollowsAllParametersAtOnce) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 50; ++trial) {
    FacePose face{};
    for (float& value : face) value = static_cast<float>(random() % 1000) - 400;
    EXPECT_LT(worst_face_error(face), 0.002F) << trial;
  }
}

TEST_F(ExportedFigure, NamesShapesForTheirParameters) {
  FacePose face{};
  face[Fap::open_jaw] = 540;
  face[Fap::close_t_l_eyelid] = 768;
  face[Fap::stretch_r_cornerlip_o] = -115;
  ModelPose posed;
  exported.articulate({{}, face}, posed);
  std::map<std::string, long> percent;
  for (std::uint32_t shape = 0; shape < posed.weights.size(); ++shape) {
    if (posed.weights[shape] > 0)
      percent[exported.model.shapes[{shape}].name] = std::lround(100 * posed.weights[shape]);
  }
  EXPECT_EQ(percent, (std::map<std::string, long>{{"open_jaw", 50},
                                                  {"close_t_l_eyelid_half", 50},
                                                  {"close_t_l_eyelid", 50},
                                                  {"stretch_r_cornerlip_negative", 50},
                                                  {"thin_lips_negative", 25}}));
}

TEST_F(ExportedFigure, ShowsEachPupilWhereAndAsWideAsItIsDrawn) {
  const std::vector<Vertex>& rest = exported.model.surfaces[1].mesh.vertices;
  for (const float turn : {-60000.0F, -15000.0F, 0.0F, 25000.0F}) {
    FacePose face{};
    face[Fap::yaw_l_eyeball] = face[Fap::yaw_r_eyeball] = face[Fap::head_yaw] = turn;
    face[Fap::pitch_l_eyeball] = face[Fap::pitch_r_eyeball] = turn / 2;
    face[Fap::dilate_l_pupil] = face[Fap::thrust_r_eyeball] = turn / 200;
    const std::vector<PosedVertex> vertices = shown(1, face);
    const PosedBody posed = drawn(face);
    for (const Side side : both_sides) {
      const PosedEye& eye = posed.eyes[side];
      Eigen::AlignedBox2f pupil;
      for (std::size_t i = 0; i < rest.size(); ++i) {
        if (rest[i].position.x() * outward(side) > 0 && rest[i].finish.colour.isConstant(0.006F))
          pupil.extend((eye.gaze.conjugate() * (vertices[i].position - eye.centre)).head<2>());
      }
      EXPECT_LT(pupil.center().norm(), 0.0003F) << turn;
      EXPECT_NEAR(pupil.sizes().mean() / 2, eye.pupil * head_marks::iris_radius * figure.body().head_scale,
                  0.0005F);
    }
  }
}

TEST(RoundEye, StaysJustUnderTheLidsHoweverItTurns) {
  const Proportions body = proportions_of({});
  const JointFrame skull = frames_of(body.skeleton, {})[Joint::skullbase];
  const JointFrame rest = round_eye_frame(body, skull, {}, Side::left);
  const Mesh eye = round_eye(Side::left, {}, pupil_share(0));
  for (const float yaw : {-80000.0F, 0.0F, 80000.0F}) {
    FacePose face{};
    face[Fap::yaw_l_eyeball] = yaw;
    const Rotation turn = round_eye_frame(body, skull, face, Side::left).rotation;
    const Vector3 centre = (rest.position - body.head_origin) / body.head_scale;
    Eigen::AlignedBox3f covered;
    for (const Vertex& vertex : eye.vertices) {
      const Vector3 point = centre + turn * (vertex.position - centre);
      covered.extend(point);
      if (std::hypot(point.x() - head_marks::eye_x, point.y()) > 0.0196F || point.z() < centre.z()) continue;
      const float under_patch = eyeball_depth(point.head<2>()) - point.z();
      const bool is_glint = vertex.finish.colour.isOnes();
      EXPECT_GT(under_patch, is_glint ? -0.0002F : -0.00001F);
      EXPECT_LT(under_patch, 0.001F);
    }
    EXPECT_LT(covered.min().x(), head_marks::eye_x - 0.021F);
    EXPECT_GT(covered.max().x(), head_marks::eye_x + 0.021F);
  }
}

}  // namespace
}  // namespace troupe::testing

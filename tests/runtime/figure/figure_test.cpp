#include "tests/runtime/figure/people.h"

namespace troupe {
namespace {

using testing::posed;
using FigureBody = testing::OnThreePeople;

Eigen::AlignedBox3f box_around(std::span<const PosedVertex> vertices) {
  Eigen::AlignedBox3f box;
  for (const PosedVertex& vertex : vertices) box.extend(vertex.position);
  return box;
}

/// The least distance from the line of a hanging left arm to its surface, between two heights.
float thinnest(const Figure& figure, const Pose& pose, Part part, float low, float high) {
  const Vector3& shoulder = figure.body().skeleton.centre[Joint::l_shoulder];
  const Vector3 along =
      frames_of(figure.body().skeleton, pose)[Joint::l_shoulder].rotation * -Vector3::UnitY();
  const PosedBody shape = posed(figure, pose);
  float least = 1;
  for (const PosedVertex& vertex : shape.surfaces[index_of(part)]) {
    const float down = (vertex.position - shoulder).dot(along);
    if (down > low && down < high)
      least = std::min(least, (vertex.position - shoulder - down * along).norm());
  }
  return least;
}

void expect_sound(const Mesh& mesh, bool is_skinned) {
  for (const Triangle& triangle : mesh.triangles) ASSERT_LT(std::ranges::max(triangle), mesh.vertices.size());
  for (const Vertex& vertex : mesh.vertices) {
    ASSERT_TRUE(vertex.position.allFinite() && vertex.finish.colour.allFinite());
    ASSERT_NEAR(vertex.normal.norm(), 1, 1e-3F);
    ASSERT_NEAR(vertex.openness, 0.5F, 0.501F);
    float total = 0;
    for (const Influence& influence : vertex.skin.influences) {
      ASSERT_GE(influence.weight, 0);
      ASSERT_LT(influence.bone, bone_count);
      total += influence.weight;
    }
    ASSERT_NEAR(total, is_skinned ? 1 : 0, 1e-5F);
  }
}

TEST_P(FigureBody, SkeletonIsSymmetricAndAsTallAsAsked) {
  const Skeleton skeleton = skeleton_of(looks());
  EXPECT_NEAR(height_of(skeleton), looks().height, 1e-5F);
  for (const Joint joint : all_joints) {
    if (name_of(joint).starts_with("r_")) continue;
    EXPECT_EQ(skeleton.centre[on_side(Side::right, joint)],
              skeleton.centre[joint].cwiseProduct(Vector3(-1, 1, 1)))
        << name_of(joint);
  }
}

TEST_P(FigureBody, MeshEndsWhereTheSkeletonSays) {
  const Figure figure(looks(), Detail::medium);
  const Skeleton& skeleton = figure.body().skeleton;
  const PosedBody shape = posed(figure);
  const Eigen::AlignedBox3f shoes = box_around(shape.surfaces[index_of(Part::shoes)]);
  EXPECT_NEAR(shoes.min().y(), 0, 0.001F);
  EXPECT_NEAR(shoes.min().z(), skeleton.outline.heel, 0.001F);
  EXPECT_NEAR(shoes.max().z(), skeleton.outline.toe, 0.001F);
  EXPECT_NEAR(box_around(shape.surfaces[index_of(Part::face)]).max().y(), looks().height, 0.001F);
  for (const Joint last :
       {Joint::l_thumb3, Joint::l_index3, Joint::r_middle3, Joint::r_ring3, Joint::l_pinky3}) {
    float nearest = 1;
    for (const PosedVertex& vertex : shape.surfaces[index_of(Part::hands)]) {
      nearest = std::min(nearest, (vertex.position - tip_of(skeleton, last)).norm());
    }
    EXPECT_LT(nearest, 0.003F) << name_of(last);
  }
}

TEST_P(FigureBody, OutlineFollowsTheClothes) {
  const Figure figure(looks(), Detail::medium);
  Mesh clothes = figure.mesh(Part::top);
  append(clothes, figure.mesh(Part::legs));
  for (const TrunkSlice& slice : figure.body().skeleton.outline.trunk) {
    EXPECT_NEAR(cast_ray(clothes, {0.02F, slice.height, 1}, -Vector3::UnitZ())->position.z(), slice.front,
                0.012F);
    EXPECT_NEAR(cast_ray(clothes, {0.02F, slice.height, -1}, Vector3::UnitZ())->position.z(), slice.back,
                0.012F);
  }
}

TEST_P(FigureBody, TwistedArmsKeepTheirGirth) {
  const Figure figure(looks(), Detail::medium);
  const float arm = arm_length(figure.body().skeleton);
  Pose straight;
  straight.body[Bap::l_shoulder_abduct] = radians(60);
  for (const float way : {-1.0F, 1.0F}) {
    Pose twisted = straight;
    twisted.body[Bap::l_shoulder_twisting] = way * radians(120);
    twisted.body[Bap::l_wrist_twisting] = way * radians(90);
    EXPECT_GT(thinnest(figure, twisted, Part::top, 0.12F * arm, 0.25F * arm),
              0.7F * thinnest(figure, straight, Part::top, 0.12F * arm, 0.25F * arm));
    EXPECT_GT(thinnest(figure, twisted, Part::hands, 0.6F * arm, arm),
              0.9F * thinnest(figure, straight, Part::hands, 0.6F * arm, arm));
  }
}

TEST_P(FigureBody, AnArmThatRisesToTheSideDoesNotWringItsSleeve) {
  const Skeleton skeleton = skeleton_of(looks());
  const auto twist_in = [](const BoneFrames& bones) -> Rotation {
    return bones[index_of(Joint::l_shoulder)].rotation.conjugate() *
           bones[bone_of(Side::left, TwistBone::upper_arm_top)].rotation;
  };
  Pose raised;
  raised.body[Bap::l_shoulder_abduct] = radians(140);
  EXPECT_LT(
      twist_in(bone_frames(frames_of(skeleton, raised))).angularDistance(twist_in(modelled_frames(skeleton))),
      radians(20));
}

TEST_P(FigureBody, RootCarriesEverythingRigidly) {
  const Figure figure(looks(), Detail::distant);
  Pose moved;
  moved.body[Bap::root_turn] = pi / 2;
  moved.body[Bap::root_frontal] = 3;
  const PosedBody before = posed(figure);
  const PosedBody after = posed(figure, moved);
  for (const Part part : all_parts) {
    for (std::size_t i = 0; i < before.surfaces[index_of(part)].size(); ++i) {
      const Vector3& was = before.surfaces[index_of(part)][i].position;
      ASSERT_LT((after.surfaces[index_of(part)][i].position - Vector3(was.z(), was.y(), 3 - was.x())).norm(),
                1e-4F);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(People, FigureBody, FigureBody::people(), FigureBody::name);

TEST(Figure, EveryStyleMakesSoundMeshesWhoseWeightsSumToOne) {
  for (std::uint8_t i = 0; i < 18; ++i) {
    SCOPED_TRACE(i);
    const Figure figure({.gender = static_cast<Gender>(i % 2),
                         .age = static_cast<AgeGroup>(i / 2 % 4),
                         .height = i % 5 < 2 ? 0.9F : 2.2F,
                         .build = static_cast<Build>(i % 3),
                         .hair = static_cast<HairStyle>(i % 9),
                         .beard = static_cast<Beard>(i / 2 % 3),
                         .glasses = static_cast<Glasses>(i / 3 % 3),
                         .top = static_cast<Top>(i % 5),
                         .sleeves = static_cast<Sleeves>(i / 4 % 3),
                         .trousers = static_cast<Trousers>(i / 3 % 2),
                         .outfit = static_cast<Outfit>(i % 7),
                         .skirt = static_cast<Skirt>(i / 3 % 4),
                         .tie = static_cast<Necktie>(i / 2 % 4),
                         .hat = static_cast<Hat>((i + i / 7) % 7),
                         .jaw = static_cast<JawShape>(i % 5),
                         .nose = static_cast<NoseShape>(i % 6),
                         .eye_shape = static_cast<EyeShape>(i / 2 % 5),
                         .mouth = static_cast<LipShape>(i / 3 % 5),
                         .brows = static_cast<BrowShape>(i % 5)},
                        static_cast<Detail>(i % 4));
    for (const Part part : all_parts) expect_sound(figure.mesh(part), part != Part::face);
  }
}

TEST(Figure, NoOutfitOrHatAddsAThirdToItsTriangles) {
  const auto triangles = [](const Traits& traits) {
    const Figure figure(*appearance_from(traits), Detail::wide);
    std::size_t count = 0;
    for (const Part part : all_parts) count += figure.mesh(part).triangles.size();
    return count;
  };
  const std::size_t plain = triangles({});
  for (const auto& [outfit, hat] : {std::pair("suit", "brimmed"),
                                    {"dress", "headscarf"},
                                    {"scrubs", "cap"},
                                    {"lab_coat", "beanie"},
                                    {"apron", "chef"},
                                    {"safety_vest", "hard_hat"}})
    EXPECT_LT(triangles({{"outfit", outfit}, {"hat", hat}}), plain * 4 / 3) << outfit;
}

TEST(Figure, DetailGrowsWithSizeOnScreen) {
  std::size_t coarser = 0;
  for (const float head_pixels : {20.0F, 90.0F, 200.0F, 500.0F}) {
    const Figure figure({}, detail_for(head_pixels));
    std::size_t triangles = 0;
    for (const Part part : all_parts) triangles += figure.mesh(part).triangles.size();
    EXPECT_GT(triangles, coarser * 3 / 2);
    coarser = triangles;
  }
}

}  // namespace
}  // namespace troupe

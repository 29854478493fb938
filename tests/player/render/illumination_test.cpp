#include "player/render/illumination.h"

#include <gtest/gtest.h>
#include <random>

namespace troupe {
namespace {

/// The shares of the key and of the ambient light that reach a point, whether or not it seems to be in reach.
Vector2 light_past(const Occluder& occluder, const Vector3& position, const Vector3& normal) {
  const Eigen::AlignedBox3f everywhere(Vector3::Constant(-100), Vector3::Constant(100));
  std::array<Spots, 1> spots{{{wide::all(position), wide::all(normal), wide::Integers{} - 1}}};
  illuminate(spots, {everywhere, everywhere}, {{&occluder}});
  const float key = spots[0].key[0];
  const float open = spots[0].open[0];
  return {key, open};
}

TEST(Illumination, EachFormStopsAllTheKeyBehindItAndHalfAtItsEdge) {
  for (const CasterForm form : {CasterForm::block, CasterForm::drum, CasterForm::rod}) {
    const Occluder occluder({form, {0, 1, 0}, Rotation::Identity(), Vector3::Constant(0.4F)},
                            key_frame(Vector3::UnitY()));
    const auto key_at = [&](float x, float y) {
      return light_past(occluder, {x, y, 0}, Vector3::UnitY()).x();
    };
    EXPECT_NEAR(key_at(0, 0), 0, 1e-3F);
    EXPECT_NEAR(key_at(0.4F, 0), 0.5F, 0.01F);
    EXPECT_EQ(key_at(0.7F, 0), 1);
    EXPECT_EQ(key_at(0, 1.402F), 1);
  }
}

// Otherwise the tiles that a caster is kept from would show as squares.
TEST(Illumination, NothingIsFeltBeyondWhereItIsSought) {
  std::mt19937 dice(1);
  const auto about = [&] { return static_cast<float>(dice() % 2001) / 1000 - 1; };
  const auto any_vector = [&] { return Vector3{about(), about(), about()}; };
  Vector2 dimmest(1, 1);
  for (int shape = 0; shape < 600; ++shape) {
    const Eigen::Matrix3f frame = key_frame((any_vector() + Vector3(0, 1.1F, 0)).normalized());
    const Vector3 half = 0.5F * any_vector().array().square() + 0.003F;
    const Rotation rotation = Rotation{about(), about(), about(), about()}.normalized();
    const Occluder occluder({static_cast<CasterForm>(shape % 3), Vector3::Zero(), rotation, half}, frame);
    for (int spot = 0; spot < 300; ++spot) {
      const Vector3 position = 4 * half.maxCoeff() * any_vector();
      const Region region{Eigen::AlignedBox3f(position), Eigen::AlignedBox3f(Vector3(frame * position))};
      const Vector2 light = light_past(occluder, position, any_vector().normalized());
      ASSERT_TRUE(light.minCoeff() >= -1e-4F && light.maxCoeff() <= 1.0001F) << light.transpose();
      if (!occluder.may_shadow(region)) dimmest.x() = std::min(dimmest.x(), light.x());
      if (!occluder.may_dim(region)) dimmest.y() = std::min(dimmest.y(), light.y());
    }
  }
  // One level of a middling colour is about 2% of its light.
  EXPECT_GT(dimmest.x(), 0.98F);
  EXPECT_GT(dimmest.y(), 0.98F);
}

}  // namespace
}  // namespace troupe

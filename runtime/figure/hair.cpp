#include "runtime/figure/hair.h"

#include "runtime/base/curves.h"
#include "runtime/figure/finishes.h"
#include "runtime/figure/hats.h"
#include "runtime/figure/headscarf.h"
#include "runtime/figure/locks.h"

namespace troupe {
namespace {

/// Across the forehead, down in front of the ear, over it, and down to the nape.
float short_hairline(float bearing) {
  return 56 + 22 * ease_between(36, 62, bearing) + 34 * ease_between(62, 76, bearing) -
         17 * ease_between(83, 92, bearing) + 46 * ease_between(100, 160, bearing);
}

float soft_hairline(float bearing) {
  return 54 + 46 * ease_between(15, 85, bearing) + 38 * ease_between(95, 165, bearing);
}

/// A place on a parting that runs from above the left eye, at 0, to behind the crown, at 1.
ScalpPlace parting(float along) {
  const Vector2 on_map(std::lerp(17.0F, 3.0F, along * along), std::lerp(30.0F, -20.0F, along));
  return {degrees(std::atan2(on_map.x(), on_map.y())), on_map.norm(), 0.004F};
}

/// Locks that fall from a parting on the left, to a descent of `length`.
void comb_down(Hairdresser& hair, float length) {
  hair.add_cap([](float bearing) { return soft_hairline(bearing) - 7 * ease_between(80, 50, bearing); },
               0.006F);
  const float drop = radians(length - 90) * 0.105F;
  hair.add_ball({0, 0.03F - 0.45F * drop, -0.045F}, {0.088F, 0.02F + 0.5F * drop, 0.066F},
                shaded(hair.next_shade(), 0.6F), 8);
  const bool is_long = length > 190;
  if (!is_long) hair.cut_blunt();
  for (int i = 0; i < 11; ++i) {
    const float bearing = 80 + 20 * static_cast<float>(i);
    const float behind = 1 - std::abs(bearing - 180) / 100;
    const float from_side = bearing < 180 ? 1.0F : -1.0F;
    const ScalpPlace root = parting(behind);
    // Long hair passes behind the shoulders.
    const float end_bearing =
        is_long ? std::lerp(bearing, 180.0F, 0.42F) : bearing - 8 * from_side * (1 - behind);
    const float end = length + (i % 2 == 0 ? 0.0F : -2.0F);
    hair.add_lock(
        {0.031F,
         0.0090F,
         {root,
          {bearing - (bearing < 180 ? 6.0F : -14.0F) * (1 - behind),
           bearing < 180 ? 54.0F : 38.0F + 16 * behind, 0.012F},
          {bearing, 90, 0.013F},
          {std::lerp(bearing, end_bearing, 0.4F), std::lerp(90.0F, end, 0.56F), is_long ? 0.013F : 0.018F},
          {end_bearing, end - 11, is_long ? 0.012F : 0.008F},
          {end_bearing, end, is_long ? 0.006F : -0.010F}}});
  }
  // The fringe sweeps across to the right, and frames the face on both sides.
  hair.add_lock({0.023F,
                 0.0085F,
                 {{31, 48, 0.002F},
                  {-2, 56, 0.011F},
                  {-40, 73, 0.010F},
                  {-66, 104, 0.007F},
                  {-71, 140, 0.004F},
                  {-68, 162, -0.012F}}});
  hair.add_lock({0.027F,
                 0.0095F,
                 {{36, 40, 0.003F},
                  {-10, 41, 0.016F},
                  {-52, 62, 0.016F},
                  {-73, 98, 0.014F},
                  {-78, 132, 0.013F},
                  {-76, 161, -0.005F}}});
  hair.add_lock({0.021F,
                 0.0085F,
                 {{19, 44, 0.002F},
                  {44, 57, 0.011F},
                  {62, 84, 0.011F},
                  {70, 116, 0.009F},
                  {71, 144, 0.004F},
                  {68, 162, -0.012F}}});
}

/// Locks drawn back from the hairline to a tie.
void comb_back(Hairdresser& hair, float tie) {
  hair.add_cap(soft_hairline, 0.009F);
  for (const float side : {1.0F, -1.0F}) {
    const auto lock = [&](float width, std::vector<ScalpPlace> path) {
      for (ScalpPlace& place : path) place.bearing *= side;
      path.push_back({180, tie, 0.006F});
      hair.add_lock({width, 0.0065F, path});
    };
    lock(0.021F,
         {{-3, 50, 0.003F}, {32, 59, 0.009F}, {68, 78, 0.008F}, {108, 84, 0.009F}, {148, tie + 16, 0.010F}});
    lock(0.027F,
         {{-6, 39, 0.006F}, {44, 43, 0.012F}, {92, 60, 0.011F}, {140, std::lerp(66.0F, tie, 0.5F), 0.010F}});
    lock(0.027F, {{-9, 26, 0.007F}, {62, 26, 0.012F}, {132, 42, 0.011F}});
    lock(0.024F, {{-20, 10, 0.007F}, {150, 18, 0.011F}, {168, 38, 0.010F}});
    lock(0.025F, {{112, 100, 0}, {138, 92, 0.007F}, {162, std::lerp(90.0F, tie, 0.55F), 0.008F}});
    lock(0.025F, {{158, 124, -0.012F}, {166, 102, 0.007F}, {173, std::lerp(96.0F, tie, 0.55F), 0.008F}});
  }
}

/// A point `lift` over the tie, which is at a descent of `tie`, or on the nape under a hat.
Vector3 over_tie(const Hairdresser& hair, const Appearance& looks, float tie, float lift) {
  return hair.point({180, looks.hat != Hat::none ? 126 : tie, lift}, false);
}

/// Returns that point.
Vector3 tie_back(Hairdresser& hair, const Appearance& looks, float tie, float lift) {
  comb_back(hair, looks.hat != Hat::none ? 104 : tie);
  return over_tie(hair, looks, tie, lift);
}

constexpr float ponytail_tie = 66;

void add_ponytail(Hairdresser& hair, const Appearance& looks) {
  const Vector3 root = tie_back(hair, looks, ponytail_tie, 0.010F);
  hair.add_ball(root + Vector3(0, 0.003F, -0.005F), {0.021F, 0.021F, 0.012F}, cloth_finish(looks.top_colour),
                6);
  for (const float side : {0.0F, 1.0F, -1.0F}) {
    const float x = 0.014F * side;
    const float inward = 0.008F * std::abs(side);
    const std::array<Vector3, 5> path = {
        root + Vector3(0, -0.004F, 0.008F), root + Vector3(0.7F * x, 0.010F, -0.036F),
        root + Vector3(1.2F * x, -0.036F, inward - 0.060F), root + Vector3(x, -0.105F, inward - 0.046F),
        root + Vector3(0.4F * x, 3 * inward - 0.180F, -0.052F)};
    hair.add_tress(path, 0.021F, 0.018F, [](const Vector3&) { return Vector3::UnitX(); });
  }
}

void add_bun(Hairdresser& hair, const Appearance& looks) {
  constexpr float tie = 46;
  const Vector3 centre = tie_back(hair, looks, tie, 0.030F);
  hair.add_ball(centre, Vector3::Constant(0.036F), hair.next_shade(), 8);
  const Vector3 axis =
      looks.hat == Hat::none ? (centre - hair.point({180, tie, 0})).normalized() : Vector3(0, 0, -1);
  for (int i = 0; i < 6; ++i) {
    std::array<Vector3, 6> path;
    for (std::size_t step = 0; step < path.size(); ++step) {
      const float along = static_cast<float>(step) / 5;
      const Vector3 round =
          turn_about(axis, radians(60 * static_cast<float>(i) + 130 * along)) * Vector3::UnitX();
      const float descent = radians(std::lerp(150.0F, 5.0F, along));
      path[step] = centre + 0.034F * (std::cos(descent) * axis + std::sin(descent) * round);
    }
    hair.add_tress(path, 0.016F, 0.011F, [&](const Vector3& point) { return Vector3(point - centre); });
  }
}

void add_parted(Hairdresser& hair) {
  hair.add_cap(short_hairline, 0.011F);
  // clang-format off
  const std::array<Lock, 8> locks = {{
      {0.022F, 0.0110F, {{38, 54, 0.002F}, {14, 51, 0.014F}, {-20, 53, 0.016F}, {-50, 64, 0.011F}, {-70, 80, 0.005F}}},
      {0.028F, 0.0100F, {{44, 46, 0.004F}, {10, 38, 0.019F}, {-40, 43, 0.019F}, {-74, 60, 0.013F}, {-92, 80, 0.006F}}},
      {0.030F, 0.0090F, {{58, 38, 0.005F}, {14, 22, 0.018F}, {-66, 31, 0.017F}, {-98, 56, 0.013F}, {-112, 80, 0.007F}}},
      {0.030F, 0.0085F, {{84, 34, 0.005F}, {90, 8, 0.016F}, {-118, 30, 0.015F}, {-130, 58, 0.012F}, {-138, 88, 0.007F}}},
      {0.030F, 0.0075F, {{108, 32, 0.005F}, {160, 30, 0.013F}, {-168, 58, 0.011F}, {-166, 96, 0.005F}}},
      {0.028F, 0.0070F, {{105, 34, 0.005F}, {138, 52, 0.011F}, {156, 74, 0.010F}, {164, 100, 0.004F}}},
      {0.019F, 0.0065F, {{38, 53, 0.002F}, {62, 62, 0.010F}, {92, 74, 0.010F}, {122, 92, 0.005F}}},
      {0.023F, 0.0065F, {{52, 42, 0.005F}, {84, 50, 0.012F}, {116, 66, 0.011F}, {140, 92, 0.005F}}}}};
  // clang-format on
  for (const Lock& lock : locks) hair.add_lock(lock);
}

/// Short tufts that spread from a whorl behind the crown.
void add_cropped(Hairdresser& hair) {
  hair.add_cap(short_hairline, 0.008F);
  for (int i = -3; i <= 3; ++i) {
    const float bearing = 17 * static_cast<float>(i);
    const float end = 69 + 0.1F * std::abs(bearing) - (i % 2 == 0 ? 0.0F : 3.0F);
    hair.add_lock({0.021F,
                   0.0065F,
                   {{1.3F * bearing, 18, 0.004F}, {bearing + 4, 44, 0.011F}, {bearing - 5, end, 0.007F}}});
  }
  for (int i = 0; i < 10; ++i) {
    const float bearing = 36 * static_cast<float>(i) + 10;
    const float end = 48 + 50 * ease_between(20, 130, std::abs(std::remainder(bearing, 360.0F)));
    hair.add_lock(
        {0.030F, 0.007F, {{180, 14, 0.005F}, {bearing, 0.5F * end, 0.012F}, {bearing - 8, end, 0.007F}}});
  }
}

void add_curls(Hairdresser& hair) {
  hair.add_cap(short_hairline, 0.011F);
  constexpr int curls = 130;
  for (int i = 0; i < curls; ++i) {
    // The golden angle spreads them evenly.
    const float bearing = std::remainder(137.508F * static_cast<float>(i), 360.0F);
    const float descent = degrees(std::acos(1 - 1.7F * (static_cast<float>(i) + 0.5F) / curls));
    if (descent > std::min(short_hairline(std::abs(bearing)) - 1, std::abs(bearing) < 112 ? 88.0F : 135.0F))
      continue;
    const float size = (0.0215F + 0.003F * std::sin(7.0F * static_cast<float>(i))) *
                       (1 - 0.3F * ease_between(45, 110, descent));
    Finish finish = hair.next_shade();
    finish.gloss = 0.15F;
    hair.add_ball(hair.point({bearing, descent, 0.018F * ease_between(110, 10, descent)}, false),
                  Vector3::Constant(size), finish, 5.2F);
  }
}

void add_receding(Hairdresser& hair) {
  hair.add_cap(
      [](float bearing) { return std::lerp(60.0F, short_hairline(bearing), ease_between(56, 68, bearing)); },
      0.008F, 68);
  for (const float side : {1.0F, -1.0F}) {
    hair.add_lock({0.015F,
                   0.006F,
                   {{68 * side, 80, 0},
                    {92 * side, 80, 0.006F},
                    {125 * side, 88, 0.005F},
                    {160 * side, 104, -0.002F}}});
    hair.add_lock({0.015F,
                   0.005F,
                   {{76 * side, 70, -0.002F},
                    {112 * side, 70, 0.003F},
                    {148 * side, 77, 0.004F},
                    {180 * side, 92, 0.002F}}});
  }
}

}  // namespace

std::function<float(const Vector3&)> hair_looseness(const Sitter& sitter) {
  if (sitter.looks.hair != HairStyle::ponytail) {
    // It begins below the edge of any hat.
    return [](const Vector3& point) { return std::pow(std::max(-0.01F - point.y(), 0.0F) / 0.23F, 1.2F); };
  }
  return [&sitter, tie = over_tie(Hairdresser(sitter), sitter.looks, ponytail_tie, 0)](const Vector3& point) {
    const float scalp = sitter.shape.skull_point(pi, std::max(point.y(), -0.08F)).z();
    const float length = std::max((point - tie).norm() - 0.025F, 0.0F);
    return ease_between(0.020F, 0.028F, scalp - point.z()) * std::pow(length / 0.16F, 1.3F);
  };
}

Mesh hair_mesh(const Sitter& sitter) {
  if (sitter.looks.hat == Hat::headscarf) return hood_mesh(sitter);
  Hairdresser hair(sitter);
  switch (sitter.looks.hair) {
    case HairStyle::bald: break;
    case HairStyle::receding: add_receding(hair); break;
    case HairStyle::cropped: add_cropped(hair); break;
    case HairStyle::parted: add_parted(hair); break;
    case HairStyle::curly: add_curls(hair); break;
    case HairStyle::bob: comb_down(hair, 164); break;
    case HairStyle::flowing: comb_down(hair, 250); break;
    case HairStyle::ponytail: add_ponytail(hair, sitter.looks); break;
    case HairStyle::bun: add_bun(hair, sitter.looks); break;
  }
  return hatted(hair.result(), sitter);
}

}  // namespace troupe

#include "runtime/figure/anatomy.h"

#include "runtime/mesh/bones.h"

namespace troupe {
namespace {

Skin arm_skin(float along) {
  const Skin upper = skin_on(Joint::l_shoulder);
  const Skin lower = skin_on(TwistBone::forearm_top);
  const Skin end = skin_on(TwistBone::forearm_end);
  const std::array<SkinStop, 7> stops = {{{0.2F, skin_on(TwistBone::upper_arm_top)},
                                          {0.5F, skin_on(TwistBone::upper_arm_middle)},
                                          {0.86F, upper},
                                          {1.14F, lower},
                                          {1.5F, skin_on(TwistBone::forearm_middle)},
                                          {1.92F, end},
                                          {2.0F, blend(end, skin_on(Joint::l_wrist), 0.5F)}}};
  return skin_at(stops, along);
}

}  // namespace

float graded(std::initializer_list<std::pair<float, float>> stops, float position) {
  const std::pair<float, float>* before = stops.begin();
  if (position <= before->first) return before->second;
  for (const auto& stop : stops) {
    if (position <= stop.first) {
      return std::lerp(before->second, stop.second,
                       (position - before->first) / (stop.first - before->first));
    }
    before = &stop;
  }
  return before->second;
}

TrunkSlice slice_between(const TrunkSlice& lower, const TrunkSlice& upper, float along) {
  return {std::lerp(lower.height, upper.height, along), std::lerp(lower.half_width, upper.half_width, along),
          std::lerp(lower.front, upper.front, along), std::lerp(lower.back, upper.back, along)};
}

TrunkSlice grown(TrunkSlice slice, float outward, float upward) {
  return {slice.height + upward, slice.half_width + outward, slice.front + outward, slice.back - outward};
}

Loop add_trunk_row(Cage& cage, const Proportions& body, const TrunkSlice& slice, const Finish& finish) {
  // A little squarer than an ellipse, and larger by what smoothing takes away.
  constexpr std::array<std::array<float, 2>, 7> outline = {
      {{0, 1.02F}, {0.53F, 0.96F}, {0.92F, 0.56F}, {1.04F, 0}, {0.92F, -0.56F}, {0.53F, -0.98F}, {0, -1.0F}}};
  Loop row;
  for (const auto [x, z] : outline) {
    const Vector3 point(x * slice.half_width, slice.height, std::lerp(slice.back, slice.front, (z + 1) / 2));
    row.push_back(add_vertex(cage, {point, finish, trunk_skin(body, point)}));
  }
  return row;
}

Skin trunk_skin(const Proportions& body, const Vector3& point) {
  const auto height = [&](Joint joint) { return body.skeleton.centre[joint].y(); };
  const std::array<SkinStop, 6> spine = {
      {{height(Joint::root) + 0.03F * body.scale, skin_on(Joint::sacroiliac)},
       {height(Joint::vl3), skin_on(Joint::vl4)},
       {height(Joint::vt12), skin_on(Joint::vl1)},
       {height(Joint::vt9), skin_on(Joint::vt10)},
       {height(Joint::vt6), skin_on(Joint::vt6)},
       {height(Joint::vt2), skin_on(Joint::vt1)}}};
  const float above_hip = (point.y() - height(Joint::l_hip)) / body.scale;
  // The groin folds with the thigh sooner than the seat does.
  const float forward = ease_between(-0.09F, 0.06F, point.z() / body.scale);
  const float thigh =
      ease_between(std::lerp(0.05F, 0.09F, forward), std::lerp(-0.17F, -0.09F, forward), above_hip);
  return blend(skin_at(spine, point.y()), skin_on(Joint::l_hip), thigh);
}

Skin leg_skin(float along) {
  const std::array<SkinStop, 5> stops = {{{0, blend(skin_on(Joint::sacroiliac), skin_on(Joint::l_hip), 0.6F)},
                                          {0.4F, skin_on(Joint::l_hip)},
                                          {0.88F, skin_on(Joint::l_hip)},
                                          {1.12F, skin_on(Joint::l_knee)},
                                          {1.93F, skin_on(Joint::l_knee)}}};
  return blend(skin_at(stops, along), skin_on(Joint::l_ankle), ease_between(1.9F, 2.08F, along));
}

Neckline neckline_of(const Proportions& body) {
  const float radius = body.head_scale * (0.0425F + 0.005F * body.masculine + 0.005F * body.weight) *
                       (1 + 0.03F * body.youth) * std::sqrt(body.scale);
  return {body.scale * Vector3(0, 1.408F, -0.014F), radius * Vector3(0, -0.42F, 1.04F), {radius, 0, 0}};
}

Loop add_arm_ring(Cage& cage, const Proportions& body, float along, float ease, const Finish& finish,
                  int count, float first_angle) {
  const auto& centre = body.skeleton.centre;
  const Vector3& elbow = centre[Joint::l_elbow];
  Vector3 middle =
      elbow + std::abs(along - 1) * (centre[along < 1 ? Joint::l_shoulder : Joint::l_wrist] - elbow);
  // The shoulder slopes in toward the neck.
  middle.x() -= 0.008F * body.scale * ease_between(0.75F, 0, along);
  const float slim = graded({{1.3F, body.girth}, {2, body.hand}}, along);
  const float depth =
      graded({{0.15F, 0.041F}, {0.5F, 0.039F}, {1, 0.033F}, {1.3F, 0.035F}, {1.85F, 0.0245F}}, along);
  const float flatness = graded({{0, 0.93F}, {1.3F, 0.93F}, {2, 0.80F}}, along);
  Loop ring = add_ring(cage, {middle, finish, arm_skin(along)}, {0, 0, slim * depth + ease},
                       {slim * depth * flatness + ease, 0, 0}, count, first_angle);
  for (const VertexIndex i : ring)
    cage.vertices[i].position = on_modelled_arm(body.skeleton, cage.vertices[i].position);
  return ring;
}

float sleeve_end(Sleeves sleeves) {
  constexpr EnumArray<Sleeves, float, 3> ends = {{0.56F, 1.34F, 1.92F}};
  return ends[sleeves];
}

}  // namespace troupe

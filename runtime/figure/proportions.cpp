#include "runtime/figure/proportions.h"

#include <cmath>

namespace troupe {
namespace {

/// Heights and lengths of a woman of 1.70 m, in metres.
struct ReferenceBody {
  float height = 1.70F;
  float head = 0.262F;
  float hip = 0.89F;
  float shoulder = 1.335F;
  float upper_arm = 0.28F;
  float forearm = 0.245F;
  float arm_z = -0.015F;
};

constexpr ReferenceBody reference_body;

void place_leg(Proportions& body) {
  auto& centre = body.skeleton.centre;
  const float hip = body.scale * (reference_body.hip - 0.035F * body.youth - 0.01F * body.masculine);
  const float x = body.scale * (0.084F + 0.008F * body.weight + 0.003F * body.masculine);
  const float ankle = 0.075F * body.foot;
  centre[Joint::root] = {0, hip + 0.02F * body.scale, 0};
  centre[Joint::sacroiliac] = centre[Joint::root];
  centre[Joint::l_hip] = {x, hip, 0};
  centre[Joint::l_knee] = {x, std::lerp(ankle, hip, 0.505F), 0.004F * body.scale};
  centre[Joint::l_ankle] = {x, ankle, -0.012F * body.foot};
  centre[Joint::l_subtalar] = {x, ankle - 0.012F * body.foot, -0.012F * body.foot};
  centre[Joint::l_midtarsal] = {x, 0.035F * body.foot, 0.045F * body.foot};
  centre[Joint::l_metatarsal] = {x, 0.015F * body.foot, 0.108F * body.foot};
  body.skeleton.outline.heel = -0.070F * body.foot;
  body.skeleton.outline.toe = 0.180F * body.foot;
}

void place_spine(Proportions& body) {
  auto& centre = body.skeleton.centre;
  const auto lay = [&](Joint first, Joint last, const Vector3& from, const Vector3& to) {
    const std::size_t steps = index_of(last) - index_of(first);
    for (std::size_t i = 0; i <= steps; ++i) {
      centre[index_of(first) + i] = from + (to - from) * (static_cast<float>(i) / static_cast<float>(steps));
    }
  };
  const Vector3 loins(0, centre[Joint::l_hip].y() + 0.095F * body.scale, -0.025F * body.scale);
  const Vector3 nape = body.scale * Vector3(0, 1.385F, -0.025F);
  const Vector3 ribs(0, std::lerp(loins.y(), nape.y(), 0.38F), -0.035F * body.scale);
  lay(Joint::vl5, Joint::vt12, loins, ribs);
  lay(Joint::vt12, Joint::vt1, ribs, nape);
  lay(Joint::vt1, Joint::skullbase, nape, from_head(body, {0, -0.048F, -0.012F}));
}

void place_arm(Proportions& body) {
  auto& centre = body.skeleton.centre;
  const float x =
      body.scale * (0.171F + 0.018F * body.masculine + 0.022F * body.weight + 0.006F * body.youth);
  const float z = body.scale * reference_body.arm_z;
  const float reach = body.scale * (1 - 0.02F * body.youth);
  centre[Joint::l_sternoclavicular] = {0.25F * x, 1.355F * body.scale, z};
  centre[Joint::l_acromioclavicular] = {0.47F * x, 1.345F * body.scale, z};
  centre[Joint::l_shoulder] = {x, reference_body.shoulder * body.scale, z};
  centre[Joint::l_elbow] = centre[Joint::l_shoulder] - Vector3(0, reference_body.upper_arm * reach, 0);
  centre[Joint::l_wrist] = centre[Joint::l_elbow] - Vector3(0, reference_body.forearm * reach, 0);
}

void place_hand(Proportions& body) {
  struct Finger {
    Joint first;
    float z, knuckle, length;
  };
  constexpr std::array<Finger, 4> fingers = {{{Joint::l_index0, 0.0285F, 0.086F, 0.080F},
                                              {Joint::l_middle0, 0.0095F, 0.088F, 0.088F},
                                              {Joint::l_ring0, -0.0095F, 0.086F, 0.082F},
                                              {Joint::l_pinky0, -0.0280F, 0.080F, 0.068F}}};
  auto& centre = body.skeleton.centre;
  const auto at = [&](float down, float z) -> Vector3 {
    return centre[Joint::l_wrist] + body.hand * Vector3(0, -down, z);
  };
  for (const auto& [first, z, knuckle, length] : fingers) {
    centre[index_of(first)] = at(knuckle - 0.021F, z);
    centre[index_of(first) + 1] = at(knuckle, z);
    centre[index_of(first) + 2] = at(knuckle + 0.46F * length, z);
    centre[index_of(first) + 3] = at(knuckle + 0.73F * length, z);
  }
  centre[Joint::l_thumb1] = at(0.020F, 0.014F);
  centre[Joint::l_thumb2] = at(0.054F, 0.048F);
  centre[Joint::l_thumb3] = at(0.072F, 0.066F);
}

void place_head(Proportions& body) {
  using namespace head_marks;
  auto& centre = body.skeleton.centre;
  centre[Joint::l_eyeball_joint] = from_head(body, {eye_x, 0, eye_z});
  centre[Joint::l_eyelid_joint] = centre[Joint::l_eyeball_joint];
  centre[Joint::l_eyebrow_joint] = from_head(body, {eye_x, brow, eye_z});
  centre[Joint::temporomandibular] = from_head(body, {0, -0.025F, 0});
  Outline& outline = body.skeleton.outline;
  outline.head_centre = from_head(body, {0, (crown + chin) / 2, (front + back) / 2});
  outline.head_radii = body.head_scale * Vector3(half_width, (crown - chin) / 2, (front - back) / 2);
  outline.mouth = from_head(body, {0, lip_line, front + 0.004F});
}

void measure_trunk(Proportions& body) {
  const float hip = body.skeleton.centre[Joint::l_hip].y() / body.scale;
  const float man = body.masculine;
  const float woman = body.feminine;
  const float fat = body.weight;
  const auto slice = [&](float height, float half_width, float front, float back) {
    return TrunkSlice{height * body.scale, half_width * body.scale, front * body.scale, back * body.scale};
  };
  body.skeleton.outline.trunk = {{
      slice(hip, 0.156F + 0.004F * woman + 0.024F * fat, 0.088F + 0.028F * fat,
            -0.104F - 0.008F * woman - 0.016F * fat),
      slice(hip + 0.175F, 0.142F - 0.024F * woman + 0.036F * fat, 0.098F - 0.016F * woman + 0.056F * fat,
            -0.084F + 0.010F * woman - 0.016F * fat),
      slice(1.225F, 0.143F + 0.012F * man - 0.007F * woman + 0.024F * fat,
            0.094F + 0.012F * man + 0.022F * woman + 0.028F * fat, -0.090F - 0.010F * man - 0.014F * fat),
      slice(reference_body.shoulder, 0.143F + 0.016F * man + 0.020F * fat,
            0.060F + 0.012F * man + 0.012F * fat, -0.084F - 0.010F * man - 0.012F * fat),
  }};
}

}  // namespace

Proportions proportions_of(const Appearance& appearance) {
  constexpr EnumArray<AgeGroup, float, 4> youth = {{1, 0.35F, 0, 0}};
  constexpr EnumArray<Build, float, 3> weight = {{-0.35F, 0, 1}};
  Proportions body;
  body.youth = youth[appearance.age];
  (appearance.gender == Gender::male ? body.masculine : body.feminine) = 1 - body.youth;
  body.elderly = appearance.age == AgeGroup::elder ? 1 : 0;
  body.weight = weight[appearance.build] + 0.25F * body.elderly;

  body.face = face_form_of(appearance);

  // Heads differ much less than bodies do.
  const float head = reference_body.head * std::pow(appearance.height / reference_body.height, 0.3F);
  body.head_scale = head / (head_marks::crown - head_marks::chin);
  body.head_origin = {0, appearance.height - body.head_scale * head_marks::crown, 0};
  body.scale = (appearance.height - head) / (reference_body.height - reference_body.head);
  body.girth = body.scale * (1 + 0.10F * body.masculine + 0.12F * body.youth + 0.2F * body.weight);
  body.hand = body.scale * (1 + 0.07F * body.masculine + 0.08F * body.youth);
  body.foot = body.scale * (1 + 0.05F * body.masculine + 0.10F * body.youth);

  place_leg(body);
  place_spine(body);
  place_arm(body);
  place_hand(body);
  place_head(body);
  measure_trunk(body);
  auto& centre = body.skeleton.centre;
  for (const Joint joint : all_joints) {
    if (!name_of(joint).starts_with("l_")) continue;
    centre[on_side(Side::right, joint)] = centre[joint].cwiseProduct(Vector3(-1, 1, 1));
  }
  return body;
}

Skeleton skeleton_of(const Appearance& appearance) { return proportions_of(appearance).skeleton; }

}  // namespace troupe

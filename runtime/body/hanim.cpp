#include "runtime/body/skeleton.h"

namespace troupe {
namespace {

struct HanimCentre {
  Joint joint;
  std::array<float, 3> centre;
};

// The midline and the left side of H-Anim's example figure.
constexpr std::array<HanimCentre, 61> hanim_centres = {{
    {Joint::root, {0.0000F, 0.8240F, 0.0277F}},
    {Joint::sacroiliac, {0.0000F, 0.9149F, 0.0016F}},
    {Joint::l_hip, {0.0961F, 0.9124F, -0.0001F}},
    {Joint::l_knee, {0.1040F, 0.4867F, 0.0308F}},
    {Joint::l_ankle, {0.1101F, 0.0656F, -0.0736F}},
    {Joint::l_subtalar, {0.1086F, 0.0001F, -0.0368F}},
    {Joint::l_midtarsal, {0.1086F, 0.0001F, 0.0368F}},
    {Joint::l_metatarsal, {0.1086F, 0.0000F, 0.0762F}},
    {Joint::vl5, {0.0028F, 1.0568F, -0.0776F}},
    {Joint::vl4, {0.0035F, 1.0925F, -0.0787F}},
    {Joint::vl3, {0.0041F, 1.1276F, -0.0796F}},
    {Joint::vl2, {0.0045F, 1.1546F, -0.0800F}},
    {Joint::vl1, {0.0048F, 1.1912F, -0.0805F}},
    {Joint::vt12, {0.0051F, 1.2278F, -0.0808F}},
    {Joint::vt11, {0.0053F, 1.2679F, -0.0810F}},
    {Joint::vt10, {0.0056F, 1.2848F, -0.0822F}},
    {Joint::vt9, {0.0057F, 1.3126F, -0.0838F}},
    {Joint::vt8, {0.0057F, 1.3382F, -0.0845F}},
    {Joint::vt7, {0.0058F, 1.3625F, -0.0833F}},
    {Joint::vt6, {0.0059F, 1.3866F, -0.0800F}},
    {Joint::vt5, {0.0060F, 1.4102F, -0.0745F}},
    {Joint::vt4, {0.0061F, 1.4320F, -0.0675F}},
    {Joint::vt3, {0.0062F, 1.4583F, -0.0570F}},
    {Joint::vt2, {0.0063F, 1.4761F, -0.0484F}},
    {Joint::vt1, {0.0065F, 1.4951F, -0.0387F}},
    {Joint::vc7, {0.0066F, 1.5132F, -0.0301F}},
    {Joint::vc6, {0.0066F, 1.5357F, -0.0143F}},
    {Joint::vc5, {0.0066F, 1.5520F, -0.0082F}},
    {Joint::vc4, {0.0066F, 1.5662F, -0.0084F}},
    {Joint::vc3, {0.0066F, 1.5800F, -0.0103F}},
    {Joint::vc2, {0.0066F, 1.5928F, -0.0103F}},
    {Joint::vc1, {0.0066F, 1.6144F, -0.0034F}},
    {Joint::skullbase, {0.0044F, 1.6209F, 0.0236F}},
    {Joint::l_sternoclavicular, {0.0820F, 1.4488F, -0.0353F}},
    {Joint::l_acromioclavicular, {0.0962F, 1.4269F, -0.0424F}},
    {Joint::l_shoulder, {0.2029F, 1.4376F, -0.0387F}},
    {Joint::l_elbow, {0.2014F, 1.1357F, -0.0682F}},
    {Joint::l_wrist, {0.1984F, 0.8663F, -0.0583F}},
    {Joint::l_thumb1, {0.1924F, 0.8472F, -0.0534F}},
    {Joint::l_thumb2, {0.1951F, 0.8226F, 0.0246F}},
    {Joint::l_thumb3, {0.1955F, 0.8159F, 0.0464F}},
    {Joint::l_index0, {0.1983F, 0.8024F, -0.0280F}},
    {Joint::l_index1, {0.1983F, 0.7815F, -0.0280F}},
    {Joint::l_index2, {0.2017F, 0.7363F, -0.0248F}},
    {Joint::l_index3, {0.2028F, 0.7139F, -0.0236F}},
    {Joint::l_middle0, {0.1987F, 0.8029F, -0.0530F}},
    {Joint::l_middle1, {0.1987F, 0.7818F, -0.0530F}},
    {Joint::l_middle2, {0.2013F, 0.7273F, -0.0503F}},
    {Joint::l_middle3, {0.2026F, 0.7011F, -0.0494F}},
    {Joint::l_ring0, {0.1956F, 0.8019F, -0.0794F}},
    {Joint::l_ring1, {0.1956F, 0.7815F, -0.0794F}},
    {Joint::l_ring2, {0.1973F, 0.7287F, -0.0777F}},
    {Joint::l_ring3, {0.1983F, 0.7045F, -0.0767F}},
    {Joint::l_pinky0, {0.1925F, 0.8066F, -0.1036F}},
    {Joint::l_pinky1, {0.1925F, 0.7866F, -0.1036F}},
    {Joint::l_pinky2, {0.1938F, 0.7452F, -0.1024F}},
    {Joint::l_pinky3, {0.1948F, 0.7277F, -0.1017F}},
    {Joint::l_eyeball_joint, {0.0336F, 1.6332F, 0.0502F}},
    {Joint::l_eyelid_joint, {0.0336F, 1.6332F, 0.0502F}},
    {Joint::l_eyebrow_joint, {0.0336F, 1.6350F, 0.0506F}},
    {Joint::temporomandibular, {0.0000F, 1.6300F, 0.0150F}},
}};

}  // namespace

Skeleton hanim_skeleton() {
  Skeleton skeleton;
  for (const auto& [joint, centre] : hanim_centres) {
    skeleton.centre[on_side(Side::right, joint)] = {-centre[0], centre[1], centre[2]};
    skeleton.centre[joint] = {centre[0], centre[1], centre[2]};
  }
  skeleton.outline = {
      .trunk = {{{{0.90F, 0.175F, 0.09F, -0.13F},
                  {1.07F, 0.145F, 0.09F, -0.11F},
                  {1.31F, 0.165F, 0.11F, -0.12F},
                  {1.45F, 0.170F, 0.04F, -0.10F}}}},
      .head_centre = {0, 1.64F, 0.01F},
      .head_radii = {0.08F, 0.11F, 0.10F},
      .mouth = {0, 1.57F, 0.10F},
      .heel = -0.13F,
      .toe = 0.14F,
  };
  return skeleton;
}

}  // namespace troupe

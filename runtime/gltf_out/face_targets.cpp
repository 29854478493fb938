#include "runtime/gltf_out/face_targets.h"

#include "runtime/figure/face_limits.h"

namespace troupe {
namespace {

constexpr float beyond_reach = 1e9F;

/// A closing lid rides over the eyeball, and one straight shift would cut through it.
bool is_lid(std::optional<Fap> fap) { return fap >= Fap::close_t_l_eyelid && fap <= Fap::close_b_r_eyelid; }

}  // namespace

std::vector<FaceTarget> face_targets() {
  std::vector<FaceTarget> targets;
  for (const float sign : {1.0F, -1.0F}) {
    const std::string suffix = sign > 0 ? "" : "_negative";
    FacePose all{};
    for (const Fap fap : all_faps) {
      FacePose alone{};
      all[fap] = alone[fap] = sign * beyond_reach;
      const float reach = within_reach(alone)[fap];
      // The outer lip is merged into the inner, and what has no limit turns a bone.
      if (reach == 0 || reach == alone[fap]) continue;
      const std::string name(info_of(fap).name);
      const float start = is_lid(fap) && sign > 0 ? reach / 2 : 0;
      if (start != 0) targets.push_back({name + "_half", fap, 0, start});
      targets.push_back({name + suffix, fap, start, reach});
    }
    targets.push_back({"thin_lips" + suffix, std::nullopt, 0, lip_thinning(all)});
  }
  return targets;
}

void target_weights(std::span<const FaceTarget> targets, const FacePose& wanted,
                    std::vector<float>& weights) {
  const FacePose face = within_reach(wanted);
  const float thinning = lip_thinning(wanted);
  weights.clear();
  for (const FaceTarget& target : targets) {
    const float value = target.fap ? face[*target.fap] : thinning;
    weights.push_back(std::max(0.0F, 1 - std::abs((value - target.peak) / (target.peak - target.start))));
  }
}

std::vector<VertexShift> target_shifts(const FaceRig& rig, const FaceTarget& target) {
  const auto positions_at = [&](float value) {
    FacePose face{};
    if (target.fap) face[*target.fap] = value;
    std::vector<Vector3> positions;
    rig.displace(face, target.fap ? 0 : value, positions);
    return positions;
  };
  const Mesh& mesh = rig.face().mesh;
  const std::vector<Vector3> positions = positions_at(target.peak);
  // One point of a lip never goes all its way alone. It would fold the skin, so normals come from a part.
  const float part = is_lid(target.fap) ? 1 : 0.3F;
  std::vector<Vector3> normals;
  find_normals(positions_at(part * target.peak), mesh.triangles, normals);
  std::vector<VertexShift> shifts;
  for (VertexIndex i = 0; i < positions.size(); ++i) {
    const VertexShift shift{i, positions[i] - mesh.vertices[i].position,
                            (normals[i] - mesh.vertices[i].normal) / part};
    if (shift.position.norm() > 1e-5F || shift.normal.norm() > 0.02F) shifts.push_back(shift);
  }
  return shifts;
}

}  // namespace troupe

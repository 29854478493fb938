#include "runtime/gltf_out/face_targets.h"

#include "runtime/figure/face_limits.h"

namespace troupe {
namespace {

constexpr float beyond_reach = 1e9F;
constexpr float unfolded_part = 0.3F;

/// A closing lid rides over the eyeball, and one straight shift would cut through it.
bool is_lid(std::optional<Fap> fap) { return fap >= Fap::close_t_l_eyelid && fap <= Fap::close_b_r_eyelid; }

/// The normals are taken from `partly`, which has gone `part` of the way to `positions`.
std::vector<VertexShift> shifts_to(const Mesh& mesh, const std::vector<Vector3>& positions,
                                   const std::vector<Vector3>& partly, float part) {
  std::vector<Vector3> normals;
  find_normals(partly, mesh.triangles, normals);
  std::vector<VertexShift> shifts;
  for (VertexIndex i = 0; i < positions.size(); ++i) {
    const VertexShift shift{i, positions[i] - mesh.vertices[i].position,
                            (normals[i] - mesh.vertices[i].normal) / part};
    if (shift.position.norm() > 1e-5F || shift.normal.norm() > 0.02F) shifts.push_back(shift);
  }
  return shifts;
}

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
  // One point of a lip never goes all its way alone. It would fold the skin, so normals come from a part.
  const float part = is_lid(target.fap) ? 1 : unfolded_part;
  return shifts_to(rig.face().mesh, positions_at(target.peak), positions_at(part * target.peak), part);
}

std::vector<VertexShift> role_shifts(const FaceRig& rig, const FaceRole& role) {
  // The slot of the viseme parameter holds how hard the lips press.
  FacePose pressed{};
  pressed[Fap::lower_t_midlip] = pressed[Fap::raise_b_midlip] = beyond_reach;
  const float thinning = role.face[Fap::viseme] * lip_thinning(pressed) + lip_thinning(role.face);
  const auto positions_at = [&](float weight) {
    FacePose face{};
    add_scaled(face, role.face, weight);
    face[Fap::viseme] = 0;
    std::vector<Vector3> positions;
    rig.displace(face, weight * thinning, positions);
    return positions;
  };
  const Mesh& mesh = rig.face().mesh;
  std::vector<Vector3> positions = positions_at(1);
  if (role.kind != FaceRole::Kind::blink)
    return shifts_to(mesh, positions, positions_at(unfolded_part), unfolded_part);
  // ARKit has no shape for a lid that is halfway, so the shut lid stands out enough to clear the eyeball
  // there.
  const std::vector<Vector3> halfway = positions_at(0.5F);
  for (std::size_t i = 0; i < positions.size(); ++i)
    positions[i].z() = std::max(positions[i].z(), 2 * halfway[i].z() - mesh.vertices[i].position.z());
  return shifts_to(mesh, positions, positions, 1);
}

}  // namespace troupe

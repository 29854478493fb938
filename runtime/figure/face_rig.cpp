#include "runtime/figure/face_rig.h"

#include "runtime/figure/face_limits.h"
#include "runtime/figure/face_motion.h"

namespace troupe {

float size_of(FapUnit unit) {
  using namespace head_marks;
  switch (unit) {
    case FapUnit::iris_diameter: return (upper_lid - lower_lid) / 1024;
    case FapUnit::eye_separation: return 2 * eye_x / 1024;
    case FapUnit::eye_nose: return -nose_base / 1024;
    case FapUnit::mouth_nose: return (nose_base - lip_line) / 1024;
    case FapUnit::mouth_width: return 2 * mouth_half_width / 1024;
    case FapUnit::angle: return radians_per_fap_unit;
    case FapUnit::none: break;
  }
  return 0;
}

float lip_thinning(const FacePose& wanted) {
  const FacePose pose = within_reach(wanted);
  const float stretch = (pose[Fap::stretch_l_cornerlip] + pose[Fap::stretch_r_cornerlip]) / 1024;
  return std::min(0.4F * lip_pressure(wanted) + 0.6F * stretch, 0.55F);
}

FaceRig::FaceRig(Face face, const HeadShape& shape) : face_(std::move(face)) {
  for (VertexIndex vertex = 0; vertex < face_.sites.size(); ++vertex) {
    const FaceSite& site = face_.sites[vertex];
    const SiteMotion motion = motion_of(face_.mesh.vertices[vertex].position, site, shape);
    for (const Fap fap : all_faps) {
      if (motion[fap].squaredNorm() > 1e-8F)
        shifts_[fap].push_back({vertex, size_of(info_of(fap).unit) * motion[fap]});
    }
    if (site.on_eyeball > 0) lids_.push_back(vertex);
    if (site.lip_flesh != 0) lips_.push_back(vertex);
  }
}

void FaceRig::move(const FacePose& wanted, std::vector<Vector3>& positions) const {
  displace(within_reach(wanted), lip_thinning(wanted), positions);
}

void FaceRig::displace(const FacePose& pose, float thinning, std::vector<Vector3>& positions) const {
  const std::vector<Vertex>& rest = face_.mesh.vertices;
  positions.resize(rest.size());
  std::ranges::transform(rest, positions.begin(), &Vertex::position);
  for (const Fap fap : all_faps) {
    if (pose[fap] == 0) continue;
    for (const auto& [vertex, per_unit] : shifts_[fap]) positions[vertex] += pose[fap] * per_unit;
  }

  // Lids ride over the eyeball, not straight through it.
  for (const VertexIndex vertex : lids_) {
    const Vector3& from = rest[vertex].position;
    const float was_over = eyeball_depth(from.head<2>());
    const float now_over = eyeball_depth(positions[vertex].head<2>());
    const float sliding = face_.sites[vertex].on_eyeball * (now_over - was_over);
    const float clearing = now_over + std::min(from.z() - was_over, 0.0018F) - from.z();
    positions[vertex].z() += std::max(sliding, clearing);
  }

  for (const VertexIndex vertex : lips_) positions[vertex].y() -= thinning * face_.sites[vertex].lip_flesh;
}

}  // namespace troupe
